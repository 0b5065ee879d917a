package com.darkcollective.relix.analysis.estimate;

import com.darkcollective.relix.ast.Column;
import com.darkcollective.relix.ast.Operand;
import com.darkcollective.relix.ast.RelNode;
import com.darkcollective.relix.ast.internal.Lists;
import com.darkcollective.relix.ast.relation.AggregationNode;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Objects;
import java.util.Set;
import java.util.stream.IntStream;

/** How many combinations of values a relation has, and so what grouping makes of it. */
final class Groups {
    /** How often a value of a column that has not been measured is taken to repeat. It errs toward many groups. */
    private static final double ROWS_TO_A_GROUP = 10;

    private Groups() {}

    static double of(Estimate input, List<? extends Operand> values) {
        List<Column> columns = new ArrayList<>();
        double computed = 1;
        for (Operand value : values) {
            Column column = input.columnOf(value);
            if (column != null) {
                columns.add(column);
            } else {
                computed *= valuesOf(input.of(value), true);
            }
        }
        return Math.min(input.rows(), computed * ofColumns(input, columns, true));
    }

    /** Equal columns count once, and those of one table have no more combinations than it has rows left. */
    static double ofColumns(Estimate input, List<Column> columns, boolean asGroups) {
        Set<Column> seen = new HashSet<>();
        IdentityHashMap<RelNode, List<ColumnEstimate>> byTable = new IdentityHashMap<>();
        List<List<ColumnEstimate>> tables = new ArrayList<>();
        double product = 1;
        for (Column column : columns) {
            ColumnEstimate estimate = input.of(column);
            Origin origin = estimate.origin();
            if (!seen.add(input.columns().representative(column))) {
                continue;
            }
            if (origin == null) {
                product *= valuesOf(estimate, asGroups);
            } else {
                List<ColumnEstimate> ofTable = byTable.computeIfAbsent(origin.node(), node -> new ArrayList<>());
                if (ofTable.isEmpty()) {
                    tables.add(ofTable);
                }
                ofTable.add(estimate);
            }
        }
        for (List<ColumnEstimate> table : tables) {
            product *= ofOneTable(table, asGroups);
        }
        return Figures.count(Math.min(input.rows(), product));
    }

    private static double ofOneTable(List<ColumnEstimate> columns, boolean asGroups) {
        List<Origin> origins = Lists.map(columns, column -> Objects.requireNonNull(column.origin()));
        double product = 1;
        double most = 1;
        double rows = origins.get(0).rows();
        for (int i = 0; i < columns.size(); i++) {
            ColumnEstimate column = columns.get(i);
            if (Origin.includeKey(List.of(origins.get(i)))) {
                return column.distinct();
            }
            product *= valuesOf(column, asGroups);
            most = Math.max(most, valuesOf(column, asGroups));
            rows = Math.min(rows, origins.get(i).rows() * column.since().survival());
        }
        return Origin.includeKey(origins) ? Math.max(most, rows) : Math.max(most, Math.min(product, rows));
    }

    private static double valuesOf(ColumnEstimate column, boolean asGroups) {
        if (!asGroups) {
            return column.distinct();
        }
        return column.isMeasured()
                ? column.distinct() + (column.nulls() > 0 && column.nulls() < 1 ? 1 : 0)
                : Figures.count(Math.min(column.distinct(), column.domain() / ROWS_TO_A_GROUP));
    }

    private static List<Operand> keysOf(AggregationNode node) {
        return IntStream.range(0, node.expressions().size())
                .filter(node::isKey)
                .mapToObj(node.expressions()::get)
                .toList();
    }

    static Estimate grouped(AggregationNode node, Estimate input) {
        List<Operand> items = node.expressions();
        List<Operand> keys = keysOf(node);
        double rows = node.groupingSets().isEmpty() ? of(input, keys) : 0;
        for (List<Integer> set : node.groupingSets()) {
            rows += of(input, Lists.map(set, items::get));
        }
        rows = Figures.count(rows);
        double possible = 1;
        for (Operand key : keys) {
            possible = Math.min(input.unfiltered(), possible * input.of(key).domain());
        }
        ColumnEstimates columns = ColumnEstimates.NONE;
        for (int i = 0; i < items.size(); i++) {
            Column column = node.declaredColumns().get(i);
            ColumnEstimate estimate = ColumnEstimate.unknown(rows);
            if (node.isKey(i)) {
                estimate = asKey(input.of(items.get(i)), keys.size() == 1, rows);
            }
            columns = columns.with(column, estimate.from(new Origin(node, Math.max(rows, possible), column)));
        }
        return new Estimate(rows, input.unfiltered(), input.isMeasured(), columns);
    }

    /** One row for each combination of some columns, which keep all their values. */
    static Estimate distinct(Estimate input, List<Column> heading) {
        double rows = ofColumns(input, heading, true);
        ColumnEstimates columns = ColumnEstimates.NONE;
        for (Column column : heading) {
            columns = columns.with(column, asKey(input.of(column), heading.size() == 1, rows));
        }
        return new Estimate(rows, input.unfiltered(), input.isMeasured(), columns);
    }

    /** Each value of a key that stands alone now comes once, however common it was. */
    private static ColumnEstimate asKey(ColumnEstimate column, boolean isAlone, double rows) {
        return (isAlone ? column.withoutValues(true) : column).recounted(column.distinct(), rows);
    }
}
