package com.darkcollective.relix.ast.script;

import com.darkcollective.relix.ast.Name;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.OptionalLong;

/** What has been measured of a table. Any part may be missing or stale, so no answer depends on it. Immutable. */
public final class TableStatistics {
    /** Nothing has been measured. */
    public static final TableStatistics UNKNOWN = new TableStatistics(OptionalLong.empty(), Map.of());

    private final OptionalLong rows;
    private final Map<Name, ColumnStatistics> columns;

    TableStatistics(OptionalLong rows, Map<Name, ColumnStatistics> columns) {
        this.rows = rows;
        this.columns = Collections.unmodifiableMap(columns);
    }

    /** A count of rows, and nothing of the columns. */
    public static TableStatistics ofRows(long rows) {
        if (rows < 0) {
            throw new IllegalArgumentException("a table cannot have " + rows + " rows");
        }
        return new TableStatistics(OptionalLong.of(rows), Map.of());
    }

    /** A count of rows, if there is one, and some columns. */
    public static TableStatistics of(OptionalLong rows, Map<Name, ColumnStatistics> columns) {
        return new TableStatistics(
                rows.isPresent() ? ofRows(rows.getAsLong()).rows : rows, new LinkedHashMap<>(columns));
    }

    public TableStatistics withColumn(String column, ColumnStatistics statistics) {
        Map<Name, ColumnStatistics> all = new LinkedHashMap<>(columns);
        all.put(Name.of(column), statistics);
        return new TableStatistics(rows, all);
    }

    public OptionalLong rows() {
        return rows;
    }

    /** The columns that have been measured. Those of a table's statistics are under the names that it spells. */
    public Map<Name, ColumnStatistics> columns() {
        return columns;
    }
}
