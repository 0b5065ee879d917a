package com.darkcollective.relix.optimizer.internal.materialize;

import com.darkcollective.relix.analysis.JoinSides;
import com.darkcollective.relix.analysis.PropertyDeriver;
import com.darkcollective.relix.analysis.columns.Substitution;
import com.darkcollective.relix.ast.Column;
import com.darkcollective.relix.ast.Kind;
import com.darkcollective.relix.ast.KindSet;
import com.darkcollective.relix.ast.Name;
import com.darkcollective.relix.ast.Operand;
import com.darkcollective.relix.ast.Predicate;
import com.darkcollective.relix.ast.Predicates;
import com.darkcollective.relix.ast.RelNode;
import com.darkcollective.relix.ast.RelationName;
import com.darkcollective.relix.ast.internal.Lists;
import com.darkcollective.relix.ast.internal.Projections;
import com.darkcollective.relix.ast.internal.Subqueries;
import com.darkcollective.relix.ast.operand.AttributeOperand;
import com.darkcollective.relix.ast.relation.ComputingNode;
import com.darkcollective.relix.ast.relation.ConditionalJoinNode;
import com.darkcollective.relix.ast.relation.RelationNode;
import com.darkcollective.relix.ast.relation.ScanOptions;
import com.darkcollective.relix.ast.relation.UnaryNode;
import com.darkcollective.relix.ast.script.Table;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * A select-project-join block, flat: some values of the rows of a product that meet some conjuncts. Both are in terms of the
 * inputs' own columns.
 *
 * @param conjuncts in an order in which each comes after all that kept rows from it
 */
record Block(List<Input> inputs, List<Predicate> conjuncts, List<Operand> values) {
    /** Nested definitions can double an expression at each level. */
    private static final int LARGEST_EXPRESSION = 2_000;

    /** A factor of the product or, with a {@code lookup}, the right of a left join that finds at most one row by it. */
    record Input(RelNode node, List<Predicate> lookup) {
        boolean isInner() {
            return lookup.isEmpty();
        }

        /** Null unless it gives all the rows of a table, and the same to every reader. */
        @Nullable
        RelationNode scan() {
            return node instanceof RelationNode scan
                            && scan.options().equals(ScanOptions.NONE)
                            && scan.systemColumn() == null
                            && scan.table().definition() == null
                            && !scan.table().hasRowSecurity()
                    ? scan
                    : null;
        }

        @Nullable
        RelationName name() {
            RelationNode scan = scan();
            return scan == null ? null : scan.table().name();
        }

        /** The column of a scan that has this name in its table. */
        @Nullable
        Column column(Name name) {
            Table table = ((RelationNode) node).table();
            int position = table.positionOf(name);
            for (Column column : node.declaredColumns()) {
                if (table.positionOf(column.name()) == position) {
                    return column;
                }
            }
            return null;
        }
    }

    /** Whether an operator is one of those that a block takes in. */
    static boolean takesIn(RelNode node, PropertyDeriver properties) {
        return switch (node.kind()) {
            case SELECTION, PRODUCT, THETA_JOIN, RENAME -> true;
            case PROJECTION -> !Subqueries.standIn(node);
            case LEFT_OUTER_JOIN -> {
                ConditionalJoinNode join = (ConditionalJoinNode) node;
                yield isRenamedScan(join.right())
                        && isPlain(join.condition())
                        && properties.matchesAtMostOnce(join, JoinSides.Side.RIGHT);
            }
            default -> false;
        };
    }

    private static boolean isRenamedScan(RelNode node) {
        return node instanceof RelationNode
                || (Projections.isProjection(node)
                        && Lists.all(node.expressions(), AttributeOperand.class::isInstance)
                        && isRenamedScan(((UnaryNode) node).input()));
    }

    /** Whether a conjunct may be tested anywhere, and of any row. */
    static boolean isPlain(Operand conjunct) {
        return conjunct.isPure() && !conjunct.containsAny(KindSet.SUBQUERIES);
    }

    /** The block that computes some values over a relation, or null. Its operators are added to {@code taken}. */
    static @Nullable Block of(RelNode relation, List<Operand> values, PropertyDeriver properties, Set<RelNode> taken) {
        Flattening flat = new Flattening(properties, taken);
        flat.add(relation);
        List<Operand> inlined = Lists.map(values, flat::inlined);
        return flat.fits ? new Block(flat.inputs, flat.conjuncts, inlined) : null;
    }

    private static final class Flattening {
        final List<Input> inputs = new ArrayList<>();
        final List<Predicate> conjuncts = new ArrayList<>();
        boolean fits = true;
        private final Map<Column, Operand> definitions = new HashMap<>();
        private final PropertyDeriver properties;
        private final Set<RelNode> taken;

        Flattening(PropertyDeriver properties, Set<RelNode> taken) {
            this.properties = properties;
            this.taken = taken;
        }

        void add(RelNode node) {
            if (!takesIn(node, properties)) {
                taken.addAll(node instanceof RelationNode ? List.of(node) : List.of());
                inputs.add(new Input(node, List.of()));
                return;
            }
            taken.add(node);
            node.children().forEach(this::add);
            List<Operand> expressions = Lists.map(node.expressions(), this::inlined);
            for (int i = 0; i < expressions.size(); i++) {
                Operand expression = expressions.get(i);
                if (node instanceof ComputingNode) {
                    definitions.put(node.declaredColumns().get(i), expression);
                } else if (node.kind() == Kind.LEFT_OUTER_JOIN) {
                    fits &= isPlain(expression);
                    inputs.add(new Input(inputs.remove(inputs.size() - 1).node, conjunctsOf(expression)));
                } else {
                    conjuncts.addAll(conjunctsOf(expression));
                }
            }
        }

        private static List<Predicate> conjunctsOf(Operand condition) {
            return Predicates.conjuncts(Predicates.of(condition));
        }

        Operand inlined(Operand expression) {
            Operand inlined = Substitution.of(definitions).in(expression);
            fits &= inlined.size() <= Math.max(LARGEST_EXPRESSION, expression.size());
            return fits ? inlined : expression;
        }
    }

    Block with(Substitution columns) {
        return new Block(
                Lists.map(inputs, input -> new Input(input.node, Lists.map(input.lookup, columns::in))),
                Lists.map(conjuncts, columns::in),
                Lists.map(values, columns::in));
    }

    /** The conjuncts, and the conditions of the lookups. */
    List<Predicate> conditions() {
        List<Predicate> all = new ArrayList<>(conjuncts);
        inputs.forEach(input -> all.addAll(input.lookup));
        return all;
    }

    /** The columns that are declared NOT NULL, and that no lookup pads. */
    Set<Column> notNull() {
        Set<Column> found = new HashSet<>();
        for (Input input : inputs) {
            RelationNode scan = input.scan();
            if (scan != null && input.isInner()) {
                for (Column column : scan.declaredColumns()) {
                    if (!Objects.requireNonNull(scan.table().column(column.name()))
                            .nullable()) {
                        found.add(column);
                    }
                }
            }
        }
        return found;
    }
}
