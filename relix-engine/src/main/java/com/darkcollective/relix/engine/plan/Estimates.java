package com.darkcollective.relix.engine.plan;

import com.darkcollective.relix.analysis.PropertyDeriver;
import com.darkcollective.relix.ast.Operand;
import com.darkcollective.relix.ast.RelNode;
import com.darkcollective.relix.ast.internal.Lists;
import com.darkcollective.relix.ast.internal.Parts;
import com.darkcollective.relix.ast.predicate.ComparisonPredicate;
import com.darkcollective.relix.ast.predicate.InPredicate;
import com.darkcollective.relix.ast.predicate.LikePredicate;
import com.darkcollective.relix.ast.predicate.NullPredicate;
import com.darkcollective.relix.ast.relation.AggregationNode;
import com.darkcollective.relix.ast.relation.LimitNode;
import com.darkcollective.relix.ast.relation.RelationNode;
import com.darkcollective.relix.ast.relation.SelectionNode;
import com.darkcollective.relix.ast.relation.ValuesNode;
import java.util.List;
import java.util.function.Function;

/** Rough sizes, from the row counts of tables and the customary selectivities. They order fetches, and no answer depends on them. */
final class Estimates {
    private static final double EQUALITY = 0.1;
    private static final double OTHER_TEST = 0.3;
    private static final double ROWS_TO_A_GROUP = 10;

    private final Function<RelationNode, Size> tables;
    private final PropertyDeriver properties = new PropertyDeriver();

    Estimates(Function<RelationNode, Size> tables) {
        this.tables = tables;
    }

    /** How many rows, and how many there would be with no filter. */
    record Size(double rows, double unfiltered) {
        static Size of(long rows) {
            return new Size(Math.max(1, rows), Math.max(1, rows));
        }

        Size scaled(double share) {
            return new Size(Math.max(1, rows * share), unfiltered);
        }
    }

    Size of(RelNode node) {
        if (node instanceof RelationNode scan) {
            return tables.apply(scan);
        }
        List<Size> inputs = Lists.map(Parts.inputs(node), this::of);
        if (inputs.isEmpty()) {
            return Size.of(node instanceof ValuesNode values ? values.rowCount() : 1);
        }
        Size first = inputs.get(0);
        Size last = inputs.get(inputs.size() - 1);
        double larger = Math.max(first.unfiltered(), last.unfiltered());
        return switch (node.kind()) {
            case SELECTION ->
                first.scaled(properties.hasAtMostOneRow(node) ? 0 : share(((SelectionNode) node).predicate()));
            case AGGREGATION -> first.scaled(((AggregationNode) node).isGlobal() ? 0 : 1 / ROWS_TO_A_GROUP);
            case LIMIT ->
                new Size(
                        Math.min(first.rows(), (double)
                                ((LimitNode) node).constantCount().orElse(Long.MAX_VALUE)),
                        larger);
            case PRODUCT -> new Size(first.rows() * last.rows(), larger);
            // Each row of the larger table is taken to refer to one of the smaller.
            case THETA_JOIN, NATURAL_JOIN ->
                new Size(larger, larger).scaled(first.rows() / first.unfiltered() * last.rows() / last.unfiltered());
            case SEMI_JOIN -> first.scaled(Math.min(1, last.rows() / Math.min(first.unfiltered(), last.unfiltered())));
            case ANTI_JOIN, DIFFERENCE, DIFFERENCE_ALL -> first;
            case UNION, UNION_ALL -> new Size(first.rows() + last.rows(), first.unfiltered() + last.unfiltered());
            default -> new Size(Math.max(first.rows(), last.rows()), larger);
        };
    }

    private static double share(Operand test) {
        return switch (test.kind()) {
            case AND -> test.operands().stream().mapToDouble(Estimates::share).reduce(1, (a, b) -> a * b);
            case OR ->
                Math.min(
                        1,
                        test.operands().stream().mapToDouble(Estimates::share).sum());
            case NOT -> 1 - share(test.operands().get(0));
            case COMPARISON ->
                switch (((ComparisonPredicate) test).operator()) {
                    case EQUAL, NOT_DISTINCT -> EQUALITY;
                    case NOT_EQUAL, DISTINCT -> 1 - EQUALITY;
                    default -> OTHER_TEST;
                };
            case IN ->
                ((InPredicate) test).isNegated()
                        ? 1 - EQUALITY
                        : Math.min(OTHER_TEST, EQUALITY * (test.operands().size() - 1));
            case LIKE -> ((LikePredicate) test).isNegated() ? 1 - EQUALITY : EQUALITY;
            case NULL_TEST -> ((NullPredicate) test).isNegated() ? 1 - EQUALITY : EQUALITY;
            default -> OTHER_TEST;
        };
    }
}
