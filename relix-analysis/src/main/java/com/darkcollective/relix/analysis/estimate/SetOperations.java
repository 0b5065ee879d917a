package com.darkcollective.relix.analysis.estimate;

import com.darkcollective.relix.ast.Column;
import com.darkcollective.relix.ast.Kind;
import com.darkcollective.relix.ast.MaterializationMode;
import com.darkcollective.relix.ast.relation.SetOperationNode;
import java.util.List;

/** The estimates of operators that match two inputs' columns by position. */
final class SetOperations {
    /** Of the smaller input, anything from no row to each may be in the other too. */
    private static final double SHARED = 0.5;

    private SetOperations() {}

    static Estimate of(SetOperationNode node, Estimate left, Estimate right) {
        boolean isSet = node.mode() == MaterializationMode.SET;
        boolean isMeasured = left.isMeasured() && right.isMeasured();
        List<Column> heading = node.declaredColumns();
        if (node.kind() == Kind.OUTER_UNION) {
            return unknown(heading, left.rows() + right.rows(), isMeasured);
        }
        List<Column> ofLeft = node.left().heading();
        List<Column> ofRight = node.right().heading();
        Estimate first = isSet ? Groups.distinct(left, ofLeft) : left;
        Estimate second = isSet ? Groups.distinct(right, ofRight) : right;
        double shared = SHARED * Math.min(first.rows(), second.rows());
        return switch (node.kind()) {
            case INTERSECTION, INTERSECTION_ALL ->
                renamed(first, ofLeft, heading).resized(shared).measured(isMeasured);
            case DIFFERENCE, DIFFERENCE_ALL ->
                renamed(first, ofLeft, heading).resized(first.rows() - shared).measured(isMeasured);
            default -> {
                double rows = Figures.count(first.rows() + second.rows() - (isSet ? shared : 0));
                ColumnEstimates columns = ColumnEstimates.NONE;
                for (int i = 0; i < heading.size(); i++) {
                    double weight = first.rows() / (first.rows() + second.rows());
                    columns = columns.with(
                            heading.get(i), united(first.of(ofLeft.get(i)), second.of(ofRight.get(i)), weight, rows));
                }
                yield new Estimate(rows, left.unfiltered() + right.unfiltered(), isMeasured, columns);
            }
        };
    }

    /** Columns that are united tend to draw on one domain. Constants that tag the branches do not. */
    private static ColumnEstimate united(ColumnEstimate first, ColumnEstimate second, double weight, double rows) {
        double fewer = Math.min(first.values().distinct, second.values().distinct);
        double domain = Math.max(first.values().distinct, second.values().distinct) + (fewer == 1 ? 1 : 0);
        double nulls = Figures.share(weight * first.nulls() + (1 - weight) * second.nulls());
        return ColumnEstimate.of(domain, rows, nulls, first.isMeasured() && second.isMeasured())
                .recounted(Math.min(domain, first.distinct() + second.distinct()), rows);
    }

    /** A relation whose columns are those of another, by position, and which may be joined to that one. */
    static Estimate renamed(Estimate input, List<Column> from, List<Column> to) {
        ColumnEstimates columns = ColumnEstimates.NONE;
        for (int i = 0; i < to.size(); i++) {
            columns = columns.with(
                    to.get(i), from.size() == to.size() ? input.of(from.get(i)) : ColumnEstimate.unknown(input.rows()));
        }
        return input.with(columns);
    }

    static Estimate unknown(List<Column> heading, double rows, boolean isMeasured) {
        ColumnEstimates columns = ColumnEstimates.NONE;
        for (Column column : heading) {
            columns = columns.with(column, ColumnEstimate.unknown(Figures.count(rows)));
        }
        return new Estimate(rows, rows, isMeasured, columns);
    }
}
