package com.darkcollective.relix.optimizer.internal.eliminate;

import com.darkcollective.relix.analysis.columns.FreeColumns;
import com.darkcollective.relix.analysis.property.JoinRegion;
import com.darkcollective.relix.ast.Column;
import com.darkcollective.relix.ast.Kind;
import com.darkcollective.relix.ast.Operand;
import com.darkcollective.relix.ast.Predicate;
import com.darkcollective.relix.ast.Predicates;
import com.darkcollective.relix.ast.RelNode;
import com.darkcollective.relix.ast.internal.Lists;
import com.darkcollective.relix.ast.operand.AttributeOperand;
import com.darkcollective.relix.ast.relation.ProjectionNode;
import com.darkcollective.relix.optimizer.internal.precondition.Gates;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/**
 * JOIN-009 and JOIN-010 in a region of inner joins and filters, whatever their order. Dropping a parent may leave its
 * child unread, so that is tried next: a snowflake melts from its tips. The joins that stay keep their shape.
 */
final class InnerJoins {
    /** An operator of the region, over the inputs from {@code first} up to {@code end}, or one input. */
    private static final class Part {
        RelNode node;
        final @Nullable Part above;
        final List<Part> parts = new ArrayList<>(2);
        final List<Use> conjuncts = new ArrayList<>();
        final int first;
        int end;

        final Set<Use> readers = new LinkedHashSet<>();

        @Nullable
        PlainScan parent;

        boolean dropped;

        Part(RelNode node, @Nullable Part above, int first) {
            this.node = node;
            this.above = above;
            this.first = first;
        }
    }

    /** A conjunct, or the value of a column that is read above the region. */
    private static final class Use {
        Operand value;
        final boolean isConjunct;

        final boolean isSought;

        Use(Operand value, boolean isConjunct, boolean isSought) {
            this.isSought = isSought;
            this.value = value;
            this.isConjunct = isConjunct;
        }
    }

    private final ReferenceFinder references;
    private final List<Part> inputs = new ArrayList<>();
    private final Map<Column, Part> owners = new HashMap<>();
    private final Map<Column, Use> outputs = new HashMap<>();
    private final Set<Part> untried = new LinkedHashSet<>();

    /** It is taken to own every column that no other input does, which saves listing its heading. */
    private @Nullable Part largest;

    private boolean widened;

    private InnerJoins(ReferenceFinder references) {
        this.references = references;
    }

    static boolean belongs(RelNode node) {
        return node.kind() == Kind.SELECTION || node.kind() == Kind.THETA_JOIN || node.kind() == Kind.PRODUCT;
    }

    /** The result has the columns that are read, in their order, and may lack the others. */
    static RelNode reduce(RelNode top, Reads reads, ReferenceFinder references) {
        InnerJoins region = new InnerJoins(references);
        Part root = region.takeApart(top, null);
        return region.inputs.size() > 1 && region.index(root, reads) && region.dropParents()
                ? region.assemble(root, reads)
                : top;
    }

    private Part takeApart(RelNode node, @Nullable Part above) {
        Part part = new Part(node, above, inputs.size());
        if (belongs(node)) {
            node.children().forEach(input -> part.parts.add(takeApart(input, part)));
        } else {
            inputs.add(part);
        }
        part.end = inputs.size();
        return part;
    }

    private boolean index(Part root, Reads reads) {
        for (Part input : inputs) {
            input.parent = references.parentIn(input.node);
            if (input.parent != null) {
                untried.add(input);
            } else if (largest == null || input.node.size() > largest.node.size()) {
                largest = input;
            }
        }
        if (untried.isEmpty()) {
            return false;
        }
        for (Part input : inputs) {
            for (Column column : input == largest ? List.<Column>of() : input.node.heading()) {
                owners.put(column, input);
                if (input.parent != null && reads.has(column)) {
                    outputs.put(
                            column,
                            note(new Use(
                                    new AttributeOperand(column, root.node.location()), false, reads.seeks(column))));
                }
            }
        }
        indexConjuncts(root);
        return true;
    }

    private void indexConjuncts(Part part) {
        part.parts.forEach(this::indexConjuncts);
        for (Operand condition : part.parts.isEmpty() ? List.<Operand>of() : part.node.expressions()) {
            Predicates.conjuncts(Predicates.of(condition))
                    .forEach(each -> part.conjuncts.add(note(new Use(each, true, true))));
        }
    }

    private Use note(Use use) {
        forEachInput(use, input -> input.readers.add(use));
        return use;
    }

    private void forEachInput(Use use, Consumer<Part> action) {
        FreeColumns.forEach(use.value, column -> {
            Part owner = owners.get(column);
            if (owner != null) {
                action.accept(owner);
            }
        });
    }

    private boolean dropParents() {
        // The first input is tried last, so that the copies of a table all fold into it, and not each into the next.
        if (untried.remove(inputs.get(0))) {
            untried.add(inputs.get(0));
        }
        boolean any = false;
        while (!untried.isEmpty()) {
            Part input = untried.iterator().next();
            untried.remove(input);
            any |= input.parent != null && !input.dropped && drop(input, input.parent);
        }
        return any;
    }

    private boolean drop(Part input, PlainScan parent) {
        List<Use> uses = List.copyOf(input.readers);
        List<Operand> values = parent.restated(Lists.map(uses, use -> use.value));
        if (values == null) {
            return false;
        }
        List<Operand> conjuncts = new ArrayList<>();
        for (int i = 0; i < uses.size(); i++) {
            if (uses.get(i).isConjunct) {
                conjuncts.add(values.get(i));
            }
        }
        List<KeyReference> candidates = references.to(parent, conjuncts);
        candidates.sort(Comparator.comparingInt(each -> Objects.requireNonNullElse(childOf(each), input).first));
        for (KeyReference reference : candidates) {
            Part child = childOf(reference);
            if (child == null
                    || child == input
                    || !Lists.all(reference.partners(), column -> owners.getOrDefault(column, largest) == child)) {
                continue;
            }
            List<Operand> moved = Lists.zip(
                    values,
                    uses,
                    (value, use) ->
                            reference.restsOn(value) ? Predicates.TRUE : reference.overChild(value, use.isSought));
            values.forEach(value -> reference.close(references.scope.budget().revisit(value)));
            List<Predicate> filters = reference.rest(parent.filters);
            RelNode rows = reference.supplying(child.node, true);
            // Below the join at which the two meet, a conjunct would see rows that the parent kept from it.
            List<Part> below = new ArrayList<>();
            Part meeting = input;
            for (;
                    child.first < meeting.first || child.first >= meeting.end;
                    meeting = Objects.requireNonNull(meeting.above)) {
                meeting.conjuncts.forEach(use -> reference.close(Gates.pure(use.value)));
                below.add(meeting);
            }
            if (reference.fires()) {
                input.dropped = true;
                List<Use> lifted = new ArrayList<>();
                for (Part part : below) {
                    part.conjuncts.removeIf(use -> input.readers.contains(use) && lifted.add(use));
                }
                meeting.conjuncts.addAll(0, lifted);
                widen(child, rows);
                Lists.concat(reference.nullTests(rows), filters)
                        .forEach(test -> child.conjuncts.add(note(new Use(test, true, true))));
                for (int i = 0; i < uses.size(); i++) {
                    replace(uses.get(i), moved.get(i));
                }
                return true;
            }
        }
        return false;
    }

    private @Nullable Part childOf(KeyReference reference) {
        return owners.getOrDefault(reference.partners().get(0), largest);
    }

    private void widen(Part child, RelNode rows) {
        if (rows != child.node) {
            widened = true;
            child.node = rows;
            child.parent = references.parentIn(rows);
            rows.heading().forEach(column -> owners.put(column, child));
        }
    }

    private void replace(Use use, Operand value) {
        forEachInput(use, input -> {
            input.readers.remove(use);
            untried.add(input);
        });
        use.value = value;
        note(use);
    }

    private RelNode assemble(Part root, Reads reads) {
        RelNode joined = Objects.requireNonNull(assemble(root, new ArrayList<>()));
        Map<Column, Operand> values = new HashMap<>();
        outputs.forEach((column, use) -> {
            if (!(use.value instanceof AttributeOperand same && same.column() == column)) {
                values.put(column, use.value);
            }
        });
        return values.isEmpty() && !widened ? joined : inPlaceOf(root.node, joined, values, reads);
    }

    /** The columns of {@code original} that are read, from an input that has those which are given no value. */
    static RelNode inPlaceOf(RelNode original, RelNode input, Map<Column, Operand> values, Reads reads) {
        List<Column> columns = original.heading().stream().filter(reads::has).toList();
        return new ProjectionNode(
                Lists.map(
                        columns,
                        column -> values.getOrDefault(column, new AttributeOperand(column, original.location()))),
                columns,
                input,
                original.location());
    }

    /** Null if every input beneath has gone. Its conjuncts, which read none, then wait among the {@code orphans}. */
    private @Nullable RelNode assemble(Part part, List<Predicate> orphans) {
        List<Predicate> conjuncts = new ArrayList<>();
        List<RelNode> sides = new ArrayList<>(part.parts.isEmpty() && !part.dropped ? List.of(part.node) : List.of());
        for (Part each : part.parts) {
            RelNode side = assemble(each, conjuncts);
            if (side != null) {
                sides.add(side);
            }
        }
        for (Use use : part.conjuncts) {
            if (use.value != Predicates.TRUE) {
                conjuncts.add(Predicates.of(use.value));
            }
        }
        if (sides.isEmpty()) {
            orphans.addAll(conjuncts);
            return null;
        }
        return sides.size() == 2
                ? JoinRegion.join(sides.get(0), conjuncts, sides.get(1), part.node.location())
                : JoinRegion.filtered(sides.get(0), conjuncts);
    }
}
