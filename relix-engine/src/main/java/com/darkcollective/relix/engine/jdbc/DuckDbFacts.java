package com.darkcollective.relix.engine.jdbc;

import com.darkcollective.relix.ast.Name;
import com.darkcollective.relix.ast.Type;
import com.darkcollective.relix.ast.internal.Lists;
import com.darkcollective.relix.ast.script.ColumnStatistics;
import com.darkcollective.relix.ast.script.ForeignKey;
import com.darkcollective.relix.ast.script.TableColumn;
import com.darkcollective.relix.ast.script.TableStatistics;
import com.darkcollective.relix.engine.catalog.Store;
import com.darkcollective.relix.sql.InputDialect;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.OptionalLong;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** The indexes, foreign keys and statistics of one table, from DuckDB's catalog. */
record DuckDbFacts(Link link, Store.Entry entry) {
    private static final String HERE =
            " WHERE database_name = current_database() AND schema_name = ? AND table_name = ?";

    private static final Pattern RANGE = Pattern.compile("\\[Min: ([^,\\]]+), Max: ([^,\\]]+)]");
    private static final Pattern COUNTS =
            Pattern.compile("\\[Has Null: (\\w+), Has No Null: (\\w+)](?:\\[Approx Unique: (\\d{1,18})])?$");

    /** The rows of a catalog's table function that are about this table. */
    List<List<String>> lookUp(String select, String andThen) {
        return link.lookUp(
                select + HERE + andThen,
                Objects.requireNonNull(entry.schema()),
                entry.name().text());
    }

    /** Empty for a view, since counting it could cost as much as the query. */
    OptionalLong rows() {
        return lookUp("SELECT estimated_size FROM duckdb_tables()", "").stream()
                .mapToLong(row -> Long.parseLong(row.get(0)))
                .findFirst();
    }

    void addIndexes(TableDescription table) {
        table.indexDialect = InputDialect.DUCKDB;
        lookUp("SELECT sql FROM duckdb_indexes()", " ORDER BY index_oid")
                .forEach(row -> table.indexStatements.add(row.get(0)));
    }

    /** The parent is in the same schema. */
    void addForeignKeys(TableDescription table) {
        for (List<List<String>> pairs : TableDescription.grouped(lookUp(
                "SELECT constraint_index, referenced_table, unnest(constraint_column_names), unnest(referenced_column_names) FROM duckdb_constraints()",
                " AND constraint_type = 'FOREIGN KEY'"))) {
            table.references.add(new TableDescription.Reference(
                    new Store.Entry(entry.schema(), Name.of(pairs.get(0).get(1)), entry.isDefault()),
                    parent -> ForeignKey.of(
                            Lists.map(pairs, pair -> Name.of(pair.get(2))),
                            parent,
                            Lists.map(pairs, pair -> Name.of(pair.get(3))))));
        }
    }

    /** DuckDB keeps each column's range and a sketch of its distinct values, which {@code stats} gives beside any one row. */
    TableStatistics statistics(String relation, long rows, List<TableColumn> columns) {
        Map<Name, ColumnStatistics> measured = new LinkedHashMap<>();
        for (List<String> summaries : link.lookUp("SELECT stats(COLUMNS(*)) FROM " + relation + " LIMIT 1")) {
            for (int i = 0; i < columns.size(); i++) {
                Matcher counts = COUNTS.matcher(summaries.get(i));
                if (counts.find()) {
                    measured.put(
                            columns.get(i).name(),
                            column(
                                    counts,
                                    RANGE.matcher(summaries.get(i)),
                                    columns.get(i).type(),
                                    rows));
                }
            }
        }
        return TableStatistics.of(OptionalLong.of(rows), measured);
    }

    /** Of a string it keeps only the first bytes, which are no bound. */
    private static ColumnStatistics column(Matcher counts, Matcher range, Type type, long rows) {
        if (!Boolean.parseBoolean(counts.group(2))) {
            return ColumnStatistics.UNKNOWN.withNulls(1);
        }
        ColumnStatistics column = Boolean.parseBoolean(counts.group(1))
                ? ColumnStatistics.UNKNOWN
                : ColumnStatistics.UNKNOWN.withNulls(0);
        Distribution values = new Distribution(type);
        if (!type.isText() && range.lookingAt()) {
            values.addBuckets(List.of(range.group(1), range.group(2)), 1);
        }
        List<Object> bounds = values.histogram();
        long distinct = counts.group(3) == null ? 0 : Math.min(rows, Long.parseLong(counts.group(3)));
        if (bounds.size() == 2 && bounds.get(0) instanceof Long least && bounds.get(1) instanceof Long greatest) {
            distinct = (long) Math.min((double) distinct, (double) greatest - (double) least + 1);
        }
        return (distinct == 0 ? column : column.withDistinct(distinct)).withHistogram(bounds);
    }
}
