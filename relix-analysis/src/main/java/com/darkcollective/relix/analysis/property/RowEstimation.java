package com.darkcollective.relix.analysis.property;

import com.darkcollective.relix.ast.RelNode;
import com.darkcollective.relix.ast.internal.RelOperator;
import com.darkcollective.relix.ast.relation.AggregationNode;
import com.darkcollective.relix.ast.relation.LimitNode;
import com.darkcollective.relix.ast.relation.RelationNode;
import com.darkcollective.relix.ast.relation.SelectionNode;
import com.darkcollective.relix.ast.relation.ValuesNode;
import java.util.OptionalLong;
import java.util.function.Function;

/** Derives the {@link RowEstimate} of each operator from those of its inputs. No answer depends on one. */
public final class RowEstimation extends Derivation<RowEstimate> {
    private static final double ROWS_TO_A_GROUP = 10;
    private static final long ROWS_OF_A_SET = 100;

    private final java.util.function.Predicate<RelNode> hasAtMostOneRow;
    private final Function<RelationNode, RowEstimate> scans;

    public RowEstimation(
            java.util.function.Predicate<RelNode> hasAtMostOneRow, Function<RelationNode, RowEstimate> scans) {
        this.hasAtMostOneRow = hasAtMostOneRow;
        this.scans = scans;
    }

    /** What the statistics of its table say of a scan. */
    public static RowEstimate measured(RelationNode scan) {
        OptionalLong rows = scan.table().statistics().rows();
        return rows.isPresent() ? RowEstimate.of(rows.getAsLong()) : RowEstimate.UNKNOWN;
    }

    @Override
    RowEstimate derive(RelNode node) {
        return switch (RelOperator.of(node)) {
            case RELATION -> scans.apply((RelationNode) node);
            case FUNCTION_SCAN -> RowEstimate.of(ROWS_OF_A_SET);
            case PROJECT_SET -> product(ofFirst(node), RowEstimate.of(ROWS_OF_A_SET));
            case VALUES -> RowEstimate.of(((ValuesNode) node).rowCount());
            // Its rows are counted at the WITH, which is as large as the larger of its inputs.
            case WITH_REFERENCE -> RowEstimate.of(1);
            case SELECTION ->
                ofFirst(node)
                        .scaled(hasAtMostOneRow.test(node) ? 0 : Selectivity.of(((SelectionNode) node).predicate()));
            case AGGREGATION -> ofFirst(node).scaled(((AggregationNode) node).isGlobal() ? 0 : 1 / ROWS_TO_A_GROUP);
            case DISTINCT_ON -> ofFirst(node).scaled(1 / ROWS_TO_A_GROUP);
            case LIMIT ->
                limited(ofFirst(node), ((LimitNode) node).constantCount().orElse(Long.MAX_VALUE));
            case VIEW,
                    RELATION_FUNCTION_CALL,
                    PROJECTION,
                    RENAME,
                    WINDOW,
                    SORT,
                    DISTINCT,
                    LIMIT_WITH_TIES,
                    LOCK,
                    SAMPLE,
                    BARRIER,
                    ANTI_JOIN,
                    DIFFERENCE,
                    DIFFERENCE_ALL -> ofFirst(node);
            case PRODUCT -> product(ofFirst(node), ofRight(node));
            case THETA_JOIN, NATURAL_JOIN -> manyToOne(ofFirst(node), ofRight(node));
            case SEMI_JOIN -> ofFirst(node).matching(ofRight(node));
            case UNION, UNION_ALL -> sum(ofFirst(node), ofRight(node));
            case LEFT_OUTER_JOIN,
                    RIGHT_OUTER_JOIN,
                    FULL_OUTER_JOIN,
                    LATERAL_JOIN,
                    COMPOSITION,
                    DIVISION,
                    OUTER_UNION,
                    SYMMETRIC_DIFFERENCE,
                    INTERSECTION,
                    INTERSECTION_ALL,
                    WITH,
                    RECURSION -> larger(ofFirst(node), ofRight(node));
        };
    }

    private static RowEstimate limited(RowEstimate input, long count) {
        return new RowEstimate(Math.min(input.rows(), (double) count), input.unfiltered());
    }

    private static RowEstimate product(RowEstimate left, RowEstimate right) {
        return new RowEstimate(left.rows() * right.rows(), Math.max(left.unfiltered(), right.unfiltered()));
    }

    /** Each row of the larger table is taken to refer to one of the smaller. */
    private static RowEstimate manyToOne(RowEstimate left, RowEstimate right) {
        double larger = Math.max(left.unfiltered(), right.unfiltered());
        return new RowEstimate(larger, larger)
                .scaled(left.rows() / left.unfiltered() * right.rows() / right.unfiltered());
    }

    private static RowEstimate sum(RowEstimate left, RowEstimate right) {
        return new RowEstimate(left.rows() + right.rows(), left.unfiltered() + right.unfiltered());
    }

    private static RowEstimate larger(RowEstimate left, RowEstimate right) {
        return new RowEstimate(Math.max(left.rows(), right.rows()), Math.max(left.unfiltered(), right.unfiltered()));
    }
}
