package com.darkcollective.relix.optimizer.internal.prune;

import static com.darkcollective.relix.ast.internal.InputFact.POSITIONAL;
import static com.darkcollective.relix.ast.internal.InputFact.READS_WHOLE_ROWS;
import static com.darkcollective.relix.optimizer.OptimizationCode.JOIN_006;
import static com.darkcollective.relix.optimizer.OptimizationCode.PROJ_004;

import com.darkcollective.relix.analysis.JoinSides;
import com.darkcollective.relix.analysis.PropertyDeriver;
import com.darkcollective.relix.analysis.SchemaAnnotations;
import com.darkcollective.relix.ast.Column;
import com.darkcollective.relix.ast.Kind;
import com.darkcollective.relix.ast.KindSet;
import com.darkcollective.relix.ast.MaterializationMode;
import com.darkcollective.relix.ast.Operand;
import com.darkcollective.relix.ast.RelNode;
import com.darkcollective.relix.ast.Subquery;
import com.darkcollective.relix.ast.internal.FixedList;
import com.darkcollective.relix.ast.internal.Groupings;
import com.darkcollective.relix.ast.internal.Lists;
import com.darkcollective.relix.ast.internal.RelOperator;
import com.darkcollective.relix.ast.internal.Subqueries;
import com.darkcollective.relix.ast.operand.AggregateCall;
import com.darkcollective.relix.ast.operand.AttributeOperand;
import com.darkcollective.relix.ast.predicate.ExistsPredicate;
import com.darkcollective.relix.ast.relation.AggregationNode;
import com.darkcollective.relix.ast.relation.BarrierNode;
import com.darkcollective.relix.ast.relation.BinaryNode;
import com.darkcollective.relix.ast.relation.ComputingNode;
import com.darkcollective.relix.ast.relation.ConditionalJoinNode;
import com.darkcollective.relix.ast.relation.ProjectionNode;
import com.darkcollective.relix.ast.relation.RecursionNode;
import com.darkcollective.relix.ast.relation.RenameNode;
import com.darkcollective.relix.ast.relation.UnaryNode;
import com.darkcollective.relix.ast.relation.UnionAllNode;
import com.darkcollective.relix.ast.relation.ValuesNode;
import com.darkcollective.relix.ast.relation.WindowNode;
import com.darkcollective.relix.ast.relation.WithNode;
import com.darkcollective.relix.ast.relation.WithReferenceNode;
import com.darkcollective.relix.optimizer.internal.trace.Brief;
import com.darkcollective.relix.optimizer.internal.trace.Trace;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.EnumSet;
import java.util.HashMap;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;

/** PROJ-004 and JOIN-006, from the top down. Identities are unique, so one set says for the whole plan what is read. */
public final class Pruner {
    private static final int SMALL = 1_000;

    /** How often a recursive step is tried with more columns, before it is given all. */
    private static final int MOST_TRIALS = 8;

    private final SchemaAnnotations schemas;
    private final PropertyDeriver properties;
    private final Trace trace;
    private final boolean narrows;
    private final boolean dropsJoins;
    private final BitSet read;
    private final java.util.function.Predicate<Column> isRead = this::isRead;

    /** The positions that are read of each WITH query or recursion in scope. */
    private final Map<String, BitSet> withs = new HashMap<>();

    private final IdentityHashMap<RelNode, BitSet> references = new IdentityHashMap<>(2);

    public Pruner(SchemaAnnotations schemas, boolean dropsJoins, Trace trace) {
        this.dropsJoins = dropsJoins;
        this.schemas = schemas;
        this.properties = schemas.properties();
        this.read = new BitSet(schemas.columns().count());
        this.trace = trace;
        this.narrows = trace.isOn(PROJ_004);
    }

    public RelNode narrow(RelNode plan) {
        RelNode pruned = whole(plan);
        return references.isEmpty() ? pruned : narrowReferences(pruned);
    }

    private RelNode whole(RelNode relation) {
        noteAll(relation.heading());
        return prune(relation);
    }

    private RelNode prune(RelNode node) {
        return switch (node.kind()) {
            case RELATION, VALUES, PROJECTION, WINDOW, AGGREGATION -> inInputs(reading(narrowed(node)));
            case RENAME -> rename((RenameNode) node);
            case UNION_ALL -> unionAll((UnionAllNode) node);
            case LEFT_OUTER_JOIN, RIGHT_OUTER_JOIN -> outerJoin((ConditionalJoinNode) node);
            case WITH -> with((WithNode) node);
            case WITH_REFERENCE -> reference((WithReferenceNode) node);
            case RECURSION -> recursion((RecursionNode) node);
            default ->
                RelOperator.onLeft(node, READS_WHOLE_ROWS) || RelOperator.onLeft(node, POSITIONAL)
                        ? reading(node).mapChildren(this::whole)
                        : inInputs(reading(node));
        };
    }

    /** The right goes first, since a lateral's reads the left. */
    private RelNode inInputs(RelNode node) {
        if (node instanceof BinaryNode binary) {
            RelNode right = prune(binary.right());
            return binary.withInputs(prune(binary.left()), right);
        }
        if (node instanceof UnaryNode unary) {
            RelNode input = prune(unary.input());
            return node instanceof WindowNode && node.declaredColumns().isEmpty() ? input : unary.withInput(input);
        }
        return node;
    }

    /** Notes what the node's expressions read, and prunes their subqueries. */
    private RelNode reading(RelNode node) {
        if (Subqueries.standIn(node)) {
            return node.mapExpressions(this::reading);
        }
        noteReads(node.expressions());
        return node;
    }

    private Operand reading(Operand expression) {
        if (!expression.containsAny(KindSet.SUBQUERIES)) {
            noteReads(FixedList.of(expression));
            return expression;
        }
        Operand current = expression.mapOperands(this::reading);
        if (!(current instanceof Subquery subquery)) {
            return current;
        }
        return subquery.withRelation(
                current instanceof ExistsPredicate ? prune(subquery.relation()) : whole(subquery.relation()));
    }

    /** For expressions with no subquery. */
    private void noteReads(List<Operand> expressions) {
        for (int i = 0; i < expressions.size(); i++) {
            Operand expression = expressions.get(i);
            if (expression instanceof AttributeOperand attribute) {
                note(attribute.column());
            } else if (expression.contains(Kind.ATTRIBUTE)) {
                noteReads(expression.operands());
            }
        }
    }

    private void noteAll(List<Column> columns) {
        for (int i = 0; i < columns.size(); i++) {
            note(columns.get(i));
        }
    }

    private boolean areAllRead(List<Column> columns) {
        for (int i = 0; i < columns.size(); i++) {
            if (!isRead(columns.get(i))) {
                return false;
            }
        }
        return true;
    }

    private void note(Column column) {
        read.set(column.id());
    }

    private boolean isRead(Column column) {
        return read.get(column.id());
    }

    /** The positions of the columns that the node must keep. */
    private BitSet needed(RelNode node) {
        List<Column> columns = node.declaredColumns();
        BitSet needed = new BitSet(columns.size());
        for (int i = 0; i < columns.size(); i++) {
            if (isRead(columns.get(i)) || !narrows || (node instanceof AggregationNode grouping && grouping.isKey(i))) {
                needed.set(i);
            }
        }
        return needed;
    }

    private RelNode narrowed(RelNode node) {
        if (areAllRead(node.declaredColumns())) {
            return node;
        }
        BitSet kept = needed(node);
        if (kept.cardinality() == node.declaredColumns().size()) {
            return node;
        }
        List<Column> columns = pick(node.declaredColumns(), kept);
        fired(node, columns);
        if (node instanceof ValuesNode values) {
            return node.with(
                    IntStream.range(0, values.rowCount())
                            .boxed()
                            .flatMap(row -> pick(values.row(row), kept).stream())
                            .toList(),
                    columns);
        }
        if (node instanceof AggregationNode grouping) {
            List<Operand> items = Lists.map(
                    pick(node.expressions(), kept),
                    item -> item instanceof AggregateCall call && Groupings.isGrouping(call)
                            ? call.withKeys(Groupings.renumbered(call.keys(), kept))
                            : item);
            return new AggregationNode(
                    items,
                    columns,
                    Groupings.renumbered(grouping.groupingSets(), kept),
                    grouping.input(),
                    node.location());
        }
        if (node instanceof RenameNode rename) {
            return new ProjectionNode(pick(node.expressions(), kept), columns, rename.input(), node.location());
        }
        return node.with(node instanceof ComputingNode ? pick(node.expressions(), kept) : node.expressions(), columns);
    }

    private void fired(RelNode node, List<Column> columns) {
        trace.fired(
                PROJ_004,
                node,
                () -> "narrowed " + Brief.of(node) + " to " + columns.size() + " of its "
                        + node.heading().size() + " columns");
    }

    /** A ρ lists its input's whole heading. If that has more than is needed above, it becomes a π. */
    private RelNode rename(RenameNode rename) {
        ComputingNode pruned = (ComputingNode) inInputs(reading(narrowed(rename)));
        boolean listsAll = pruned instanceof ProjectionNode
                && !pruned.declaredColumns().isEmpty()
                && pruned.input().heading().size() == pruned.declaredColumns().size();
        return listsAll
                ? new RenameNode(
                        rename.qualifier(),
                        pruned.expressions(),
                        pruned.declaredColumns(),
                        pruned.input(),
                        rename.location())
                : pruned;
    }

    private RelNode unionAll(UnionAllNode union) {
        BitSet kept = needed(union);
        RelNode pruned = union.mapChildren(branch -> exactly(kept, branch));
        if (kept.cardinality() == union.declaredColumns().size()) {
            return pruned;
        }
        List<Column> columns = pick(union.declaredColumns(), kept);
        fired(union, columns);
        return pruned.with(FixedList.of(), columns);
    }

    /** A relation with just the columns at some positions. */
    private RelNode exactly(BitSet positions, RelNode relation) {
        if (relation instanceof BarrierNode barrier) {
            return barrier.withInput(exactly(positions, barrier.input()));
        }
        List<Column> wanted = pick(relation.heading(), positions);
        noteAll(wanted);
        RelNode pruned = prune(relation);
        return pruned.heading().size() == wanted.size() ? pruned : ProjectionNode.keeping(wanted, pruned);
    }

    private RelNode outerJoin(ConditionalJoinNode join) {
        JoinSides.Side side = join.padsRight() ? JoinSides.Side.RIGHT : JoinSides.Side.LEFT;
        RelNode optional = join.padsRight() ? join.right() : join.left();
        // To list the heading of a large input costs more than to ask for its keys, which are cached.
        boolean plainlyRead = optional.size() < SMALL && Lists.any(optional.heading(), isRead);
        if (!dropsJoins
                || plainlyRead
                || optional.contains(Kind.LOCK)
                || !properties.matchesAtMostOnce(join, side)
                || Lists.any(optional.heading(), isRead)) {
            return inInputs(reading(join));
        }
        trace.fired(
                JOIN_006,
                join,
                () -> "dropped " + Brief.of(join) + " " + Brief.of(optional)
                        + ": it is on a key, and nothing reads it");
        return prune(join.padsRight() ? join.left() : join.right());
    }

    private RelNode with(WithNode with) {
        BitSet positions = new BitSet();
        int earlier = references.size();
        BitSet hidden = withs.put(with.name().folded(), positions);
        RelNode body = prune(with.body());
        withs.compute(with.name().folded(), (name, closed) -> hidden);
        if (narrows && references.size() == earlier) {
            trace.fired(PROJ_004, with, () -> "dropped the WITH query " + with.name() + ", which nothing reads");
            return body;
        }
        if (!narrows) {
            return with.withInputs(whole(with.definition()), body);
        }
        if (positions.cardinality() < with.definition().heading().size()) {
            trace.fired(PROJ_004, with, () -> "narrowed the WITH query " + with.name() + " to what its reads need");
        }
        return with.withInputs(exactly(positions, with.definition()), body);
    }

    private RelNode reference(WithReferenceNode reference) {
        BitSet positions = withs.get(reference.name().folded());
        if (positions != null && narrows) {
            positions.or(needed(reference));
            references.put(reference, positions);
        }
        return reference;
    }

    private RelNode recursion(RecursionNode recursion) {
        BitSet kept = carried(recursion);
        RelNode seed = exactly(kept, recursion.seed());
        RelNode pruned = recursion.withInputs(seed, step(recursion, kept, (BitSet) kept.clone()));
        if (kept.cardinality() == recursion.declaredColumns().size()) {
            return pruned;
        }
        List<Column> columns = pick(recursion.declaredColumns(), kept);
        fired(recursion, columns);
        return pruned.with(FixedList.of(), columns);
    }

    /** The step with just some positions. Those that it reads of the rows before are added to {@code wanted}. */
    private RelNode step(RecursionNode recursion, BitSet positions, BitSet wanted) {
        BitSet hidden = withs.put(recursion.name().folded(), wanted);
        RelNode step = exactly(positions, recursion.step());
        withs.compute(recursion.name().folded(), (name, closed) -> hidden);
        return step;
    }

    /** The positions that are read above a recursion, and those that its step needs to compute them. A set needs all. */
    private BitSet carried(RecursionNode recursion) {
        int width = recursion.declaredColumns().size();
        BitSet kept = needed(recursion);
        boolean narrowable =
                recursion.mode() != MaterializationMode.SET && !recursion.step().contains(Kind.RECURSION);
        for (int round = 0; narrowable && round < MOST_TRIALS && kept.cardinality() < width; round++) {
            BitSet wanted = (BitSet) kept.clone();
            Trace unheard = new Trace(EnumSet.of(PROJ_004), trace.phase(), new ArrayList<>());
            new Pruner(schemas, false, unheard).step(recursion, kept, wanted);
            if (wanted.isEmpty()) {
                wanted.set(0);
            } else if (wanted.equals(kept)) {
                return kept;
            }
            kept = wanted;
        }
        kept.set(0, width);
        return kept;
    }

    /** All reads of a WITH query share its columns, so they are narrowed once every one has been seen. */
    private RelNode narrowReferences(RelNode node) {
        BitSet positions = references.get(node);
        if (positions != null) {
            return positions.cardinality() == node.declaredColumns().size()
                    ? node
                    : node.with(FixedList.of(), pick(node.declaredColumns(), positions));
        }
        return node.contains(Kind.WITH_REFERENCE)
                ? Subqueries.rewrite(node.mapChildren(this::narrowReferences), this::narrowReferences)
                : node;
    }

    private static <T> List<T> pick(List<T> items, BitSet positions) {
        @SuppressWarnings("unchecked") // The array is only copied into a list.
        T[] picked = (T[]) new Object[positions.cardinality()];
        for (int i = positions.nextSetBit(0), count = 0; i >= 0; i = positions.nextSetBit(i + 1)) {
            picked[count++] = items.get(i);
        }
        return FixedList.over(picked);
    }
}
