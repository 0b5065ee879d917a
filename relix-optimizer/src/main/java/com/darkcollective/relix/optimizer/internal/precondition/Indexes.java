package com.darkcollective.relix.optimizer.internal.precondition;

import com.darkcollective.relix.analysis.columns.FreeColumns;
import com.darkcollective.relix.analysis.function.builtin.Aggregates;
import com.darkcollective.relix.ast.Column;
import com.darkcollective.relix.ast.Kind;
import com.darkcollective.relix.ast.Operand;
import com.darkcollective.relix.ast.RelNode;
import com.darkcollective.relix.ast.SortKey;
import com.darkcollective.relix.ast.Trees;
import com.darkcollective.relix.ast.internal.Lists;
import com.darkcollective.relix.ast.operand.AggregateCall;
import com.darkcollective.relix.ast.operand.AttributeOperand;
import com.darkcollective.relix.ast.relation.RelationNode;
import com.darkcollective.relix.ast.script.Index;
import com.darkcollective.relix.ast.script.Table;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** What is known of the ways into a table. An index that is not declared may still be there. */
public final class Indexes {
    private Indexes() {}

    /** False only if a part of a query that holds a scan is sure to read the whole table. */
    public static boolean mayServe(RelationNode scan, RelNode reader) {
        return !scan.table().listsEveryIndex() || indexedColumn(scan, reader) != null;
    }

    /** Whether a key or a declared index holds a column of the scan. */
    public static boolean hold(RelationNode scan, Column column) {
        return indexed(scan.table()).contains(scan.table().positionOf(column.name()));
    }

    /** A column of the scan that a condition, a MIN or a MAX of {@code reader} may use, and that an index or a key holds. */
    public static @Nullable Column indexedColumn(RelationNode scan, RelNode reader) {
        Table table = scan.table();
        Set<Integer> indexed = indexed(table);
        Set<Column> read = new HashSet<>();
        for (RelNode node : Trees.operators(reader)) {
            if (node != reader || node.kind() != Kind.PROJECTION) {
                node.expressions().stream()
                        .filter(Indexes::mayUseAnIndex)
                        .forEach(value -> FreeColumns.forEach(value, read::add));
            }
        }
        return scan.declaredColumns().stream()
                .filter(column -> read.contains(column) && indexed.contains(table.positionOf(column.name())))
                .findFirst()
                .orElse(null);
    }

    private static Set<Integer> indexed(Table table) {
        Set<Integer> indexed = new HashSet<>();
        table.uniqueKeys().forEach(indexed::addAll);
        for (Index index : table.indexes()) {
            List<Operand> parts = new ArrayList<>(Lists.map(index.keys(), SortKey::value));
            if (index.condition() != null) {
                parts.add(index.condition());
            }
            parts.stream()
                    .flatMap(part -> Trees.nodes(part).stream())
                    .filter(AttributeOperand.class::isInstance)
                    .forEach(read -> indexed.add(
                            table.positionOf(((AttributeOperand) read).column().name())));
        }
        return indexed;
    }

    private static boolean mayUseAnIndex(Operand expression) {
        return !(expression instanceof AggregateCall call) || call.is(Aggregates.MIN) || call.is(Aggregates.MAX);
    }
}
