package com.darkcollective.relix.engine.jdbc;

import com.darkcollective.relix.ast.Name;
import com.darkcollective.relix.ast.Type;
import com.darkcollective.relix.ast.internal.Lists;
import com.darkcollective.relix.ast.script.ColumnStatistics;
import com.darkcollective.relix.ast.script.ForeignKey;
import com.darkcollective.relix.ast.script.Index;
import com.darkcollective.relix.ast.script.TableStatistics;
import com.darkcollective.relix.engine.catalog.Store;
import com.darkcollective.relix.sql.InputDialect;
import java.util.Arrays;
import java.util.HexFormat;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.OptionalLong;

/** The indexes, foreign keys and statistics of one table, from SQLite's catalog and from what ANALYZE has left. */
record SqliteFacts(Link link, Store.Entry entry) {
    /** An index in another collation cannot find what a plain comparison asks for. An expression has no name. */
    private static final String INDEXES = """
            SELECT i.name, i."unique", i.partial, i.origin, c.name, c."desc", upper(c.coll) = 'BINARY',
              (SELECT sql FROM sqlite_master WHERE type = 'index' AND name = i.name)
            FROM pragma_index_list(?1) i, pragma_index_xinfo(i.name) c WHERE c."key" ORDER BY i.seq DESC, seqno""";

    /** Each whole index that starts with a column: the rows, and how many of them share a value of that column. */
    private static final String COUNTS = """
            SELECT s.stat, c.name, s.idx
            FROM sqlite_stat1 s
              LEFT JOIN pragma_index_list(?1) i ON i.name = s.idx OR i.origin = 'pk' AND s.idx = s.tbl
              LEFT JOIN pragma_index_xinfo(i.name) c ON c.seqno = 0 AND upper(c.coll) = 'BINARY' AND NOT c."desc"
            WHERE s.tbl = ?1 AND i.partial IS NOT 1 AND s.stat GLOB '[0-9]*'""";

    private static final String SAMPLES =
            "SELECT hex(sample), CAST(neq AS INTEGER), CAST(nlt AS INTEGER) FROM sqlite_stat4 WHERE tbl = ? AND idx = ? GROUP BY 3 ORDER BY 3";

    private static final int FIRST_ROWS = 1_000;

    private String name() {
        return entry.name().text();
    }

    /** A view or a virtual table has no page of its own. */
    boolean isStored() {
        return has(name());
    }

    private boolean has(String table) {
        return !link.lookUp("SELECT 1 FROM sqlite_master WHERE type = 'table' AND name = ? AND rootpage > 0", table)
                .isEmpty();
    }

    void addIndexes(TableDescription table) {
        table.indexDialect = InputDialect.DUCKDB;
        for (List<List<String>> parts : TableDescription.grouped(link.lookUp(INDEXES, name()))) {
            List<String> index = parts.get(0);
            List<List<String>> usable =
                    parts.stream().takeWhile(part -> part.get(6).equals("1")).toList();
            List<Name> columns = Lists.map(usable, part -> Name.of(part.get(4)));
            if (usable.isEmpty() || (!index.get(3).equals("c") && table.keys.contains(columns))) {
                continue;
            }
            if (index.get(2).equals("1") || columns.contains(Name.of(""))) {
                table.indexStatements.add(index.get(7));
            } else {
                table.indexes.add(Index.on(Lists.map(
                                usable,
                                part -> TableDescription.nullsLeast(
                                        part.get(4), part.get(5).equals("1"))))
                        .withName(Name.of(index.get(0)))
                        .withUnique(index.get(1).equals("1") && usable.size() == parts.size()));
            }
        }
    }

    /** SQLite checks them only for a connection that asks it to. One that names no columns refers to the primary key. */
    void addForeignKeys(TableDescription table) {
        for (List<List<String>> pairs : TableDescription.grouped(link.lookUp(
                "SELECT id, \"table\", \"from\", \"to\" FROM pragma_foreign_key_list(?) ORDER BY id DESC, seq",
                name()))) {
            List<Name> theirs =
                    pairs.get(0).get(3).isEmpty() ? List.of() : Lists.map(pairs, pair -> Name.of(pair.get(3)));
            table.references.add(new TableDescription.Reference(
                    new Store.Entry(entry.schema(), Name.of(pairs.get(0).get(1)), true),
                    parent -> ForeignKey.of(Lists.map(pairs, pair -> Name.of(pair.get(2))), parent, theirs)
                            .withEnforced(false)));
        }
    }

    /** ANALYZE measures only the columns that start an index. */
    TableStatistics statistics(Map<Name, Type> types) {
        OptionalLong rows = OptionalLong.empty();
        Map<Name, ColumnStatistics> columns = new LinkedHashMap<>();
        for (List<String> index : has("sqlite_stat1") ? link.lookUp(COUNTS, name()) : List.<List<String>>of()) {
            long[] counts = Arrays.stream(index.get(0).split(" ", -1))
                    .takeWhile(word -> word.matches("\\d{1,18}"))
                    .mapToLong(Long::parseLong)
                    .toArray();
            rows = counts.length == 0 ? rows : OptionalLong.of(counts[0]);
            Name column = Name.of(index.get(1));
            if (counts.length > 1 && counts[0] > 0 && !index.get(1).isEmpty()) {
                ColumnStatistics counted = ColumnStatistics.UNKNOWN.withDistinct(Math.max(
                        1, Math.round((double) counts[0] / (double) Math.max(1, counts[1]))));
                Type type = types.get(column);
                columns.put(
                        column, type == null ? counted : withValues(counted, type, column, index.get(2), counts[0]));
            }
        }
        return TableStatistics.of(rows, columns);
    }

    /** The ends of the index bound its values. Each sample says how many rows hold its value, and how many come before. */
    private ColumnStatistics withValues(ColumnStatistics counted, Type type, Name column, String index, long rows) {
        List<String> ends = link.lookUp("SELECT " + end(column, "ASC") + ", " + end(column, "DESC"))
                .get(0);
        Distribution values = new Distribution(type);
        ColumnStatistics all = counted;
        String last = ends.get(0);
        double passed = 0;
        for (List<String> sample :
                has("sqlite_stat4") ? link.lookUp(SAMPLES, name(), index) : List.<List<String>>of()) {
            String value = SqliteRecord.firstValue(HexFormat.of().parseHex(sample.get(0)));
            double share = Math.max(0, Math.min(1, Double.parseDouble(sample.get(1)) / (double) rows));
            double before = Double.parseDouble(sample.get(2)) / (double) rows;
            if (value == null) {
                all = before == 0 ? all.withNulls(share) : all;
            } else {
                values.addBuckets(List.of(last, value), Math.max(0, before - passed));
                if (share * (double) counted.distinct().orElseThrow() > 2) {
                    values.addCommon(value, share);
                } else {
                    values.add(value, share);
                }
                last = value;
            }
            passed = before + share;
        }
        values.addBuckets(List.of(last, ends.get(1)), Math.max(0, 1 - passed));
        return all.withHistogram(values.histogram()).withCommon(values.common());
    }

    private String end(Name column, String direction) {
        return "(SELECT %1$s FROM %2$s WHERE %1$s IS NOT NULL ORDER BY %1$s COLLATE BINARY %3$s LIMIT 1)"
                .formatted(SqlText.quoted(column.text()), SqlText.quoted(name()), direction);
    }

    /** The count of a small table. That of a larger one is guessed from how far apart its first rowids are, and its last. */
    OptionalLong guessRows() {
        String table = SqlText.quoted(name());
        long first = Long.parseLong(
                link.lookUpValue("SELECT count(*) FROM (SELECT 1 FROM %s LIMIT %d)".formatted(table, FIRST_ROWS)));
        if (first < FIRST_ROWS) {
            return OptionalLong.of(first);
        }
        if (link.lookUp("SELECT 1 FROM pragma_table_list(?) WHERE NOT wr", name())
                .isEmpty()) {
            return OptionalLong.empty();
        }
        return OptionalLong.of(Long.parseLong(link.lookUpValue("""
                SELECT CAST(round(1 + (count(*) - 1.0) * ((SELECT max(_rowid_) FROM %1$s) - min(r)) / (max(r) - min(r))) AS INTEGER)
                FROM (SELECT _rowid_ r FROM %1$s ORDER BY 1 LIMIT %2$d)""".formatted(table, FIRST_ROWS))));
    }
}
