package com.darkcollective.relix.analysis.reference;

import com.darkcollective.relix.ast.Column;
import com.darkcollective.relix.ast.Type;
import com.darkcollective.relix.ast.internal.Lists;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** Rows under a heading. */
final class Relation {
    private static final int SEARCHES_BEFORE_INDEXING = 16;

    private final List<Column> columns;
    private final List<Row> rows;
    private @Nullable Map<Column, Integer> positions;
    private int searches;

    Relation(List<Column> columns, List<Row> rows) {
        this.columns = columns;
        this.rows = rows;
    }

    List<Column> columns() {
        return columns;
    }

    List<Row> rows() {
        return rows;
    }

    List<Type> types() {
        return Lists.map(columns, Column::type);
    }

    /** Where a column is in the heading, or -1. */
    int positionOf(Column column) {
        if (positions == null) {
            // Each of a chain of joins has a wide heading, and reads little of it.
            if (searches++ < SEARCHES_BEFORE_INDEXING) {
                return columns.lastIndexOf(column);
            }
            positions = new HashMap<>();
            for (int i = 0; i < columns.size(); i++) {
                positions.put(columns.get(i), i);
            }
        }
        return positions.getOrDefault(column, -1);
    }

    Relation withRows(List<Row> others) {
        return new Relation(columns, others);
    }

    /** The same rows under other columns, matched by position. */
    Relation under(List<Column> others) {
        return new Relation(others, rows);
    }

    Relation keeping(List<Column> kept) {
        List<Integer> places = Lists.map(kept, this::positionOf);
        return new Relation(kept, Lists.map(rows, row -> row.pick(places)));
    }

    Relation filter(java.util.function.Predicate<Row> wanted) {
        List<Row> kept = new ArrayList<>();
        for (Row row : rows) {
            if (wanted.test(row)) {
                kept.add(row);
            }
        }
        return withRows(kept);
    }

    /** The first of each set of equal rows. */
    Relation distinct() {
        List<Type> types = types();
        Set<Row> seen = new HashSet<>();
        return filter(row -> seen.add(row.key(types)));
    }

    Relation unsorted() {
        return withRows(Lists.map(rows, row -> Row.of(row.values())));
    }
}
