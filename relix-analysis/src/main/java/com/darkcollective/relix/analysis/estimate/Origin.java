package com.darkcollective.relix.analysis.estimate;

import com.darkcollective.relix.ast.Column;
import com.darkcollective.relix.ast.RelNode;
import com.darkcollective.relix.ast.internal.KeyPositions;
import com.darkcollective.relix.ast.internal.Lists;
import com.darkcollective.relix.ast.relation.AggregationNode;
import com.darkcollective.relix.ast.relation.RelationNode;
import com.darkcollective.relix.ast.script.ForeignKey;
import com.darkcollective.relix.ast.script.Table;
import java.util.List;
import java.util.Set;
import java.util.stream.IntStream;

/**
 * The column of a table, of a grouping or of a WITH query, whose values a column hands on.
 *
 * @param node what defines it
 * @param rows how many rows that has, before any filter
 */
record Origin(RelNode node, double rows, Column column) {
    /** Whether some columns of one node include a key of it. */
    static boolean includeKey(List<Origin> columns) {
        RelNode node = columns.get(0).node;
        if (node instanceof RelationNode scan) {
            List<Integer> positions = Lists.map(columns, each -> scan.table().positionOf(each.column.name()));
            return Lists.any(scan.table().uniqueKeys(), positions::containsAll);
        }
        if (!(node instanceof AggregationNode grouping)) {
            return false;
        }
        Set<Column> given = Set.copyOf(Lists.map(columns, Origin::column));
        return IntStream.range(0, grouping.declaredColumns().size())
                .allMatch(i -> !grouping.isKey(i)
                        || given.contains(grouping.declaredColumns().get(i)));
    }

    /** Whether a foreign key says that each value of this column is one of the other's. */
    boolean refersTo(Origin other) {
        if (!(node instanceof RelationNode scan && other.node instanceof RelationNode target)) {
            return false;
        }
        Table referenced = target.table();
        for (ForeignKey key : scan.table().foreignKeys()) {
            int part = Lists.map(key.columns(), scan.table()::positionOf)
                    .indexOf(scan.table().positionOf(column.name()));
            if (part >= 0
                    && key.referencedTable().name().matches(referenced.name().name())) {
                List<Integer> partners = KeyPositions.referenced(key, referenced);
                if (part < partners.size() && partners.get(part) == referenced.positionOf(other.column.name())) {
                    return true;
                }
            }
        }
        return false;
    }
}
