package com.darkcollective.relix.engine.jdbc;

import static com.darkcollective.relix.engine.jdbc.MySqlVendor.backquoted;

import com.darkcollective.relix.ast.Name;
import com.darkcollective.relix.ast.Type;
import com.darkcollective.relix.ast.script.ColumnStatistics;
import com.darkcollective.relix.ast.script.TableColumn;
import com.darkcollective.relix.ast.script.TableStatistics;
import java.math.BigDecimal;
import java.math.RoundingMode;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.nio.charset.StandardCharsets;
import java.util.ArrayList;
import java.util.Base64;
import java.util.HashMap;
import java.util.HexFormat;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.OptionalLong;

/** The figures of one table of MySQL or MariaDB: what its indexes tell, and over that, what ANALYZE has stored. */
final class MySqlStatistics {
    /** MySQL's buckets are [value, share so far], or [least, greatest, share so far, distinct values]. */
    private static final String BUCKETS = """
            SELECT column_name, histogram ->> '$."null-values"', a, b, c, d
            FROM (SELECT column_name, CAST(histogram AS CHAR) AS histogram FROM information_schema.column_statistics
              WHERE schema_name = ? AND table_name = ? LIMIT 4096) AS materialized, JSON_TABLE(histogram, '$.buckets[*]' COLUMNS (
              place FOR ORDINALITY, a TEXT PATH '$[0]', b TEXT PATH '$[1]', c TEXT PATH '$[2]', d TEXT PATH '$[3]')) bucket
            ORDER BY column_name, place""";

    /** MariaDB keeps them in a table that few users may read. */
    private static final String MAY_READ_COLUMN_STATS = """
            SELECT COUNT(*) > 0 AND COUNT(*) = SUM(privileges LIKE '%select%') AND SUM(column_name = 'histogram')
            FROM information_schema.columns WHERE table_schema = 'mysql' AND table_name = 'column_stats'""";

    private static final String COLUMN_STATS = """
            SELECT column_name, nulls_ratio, avg_frequency, min_value, max_value,
              IF(hist_type = 'DOUBLE_PREC_HB', HEX(histogram), NULL), opening, size, ndv
            FROM mysql.column_stats LEFT JOIN JSON_TABLE(
              IF(hist_type = 'JSON_HB', CONVERT(histogram USING utf8mb4), '{}'), '$.histogram_hb[*]' COLUMNS (
                place FOR ORDINALITY, opening TEXT CHARACTER SET utf8mb4 PATH '$.start', size DOUBLE PATH '$.size', ndv BIGINT PATH '$.ndv')) bucket ON TRUE
            WHERE db_name = ? AND table_name = ? ORDER BY column_name, place""";

    /** Up to so many rows are counted, since the server's own figure lags behind a table that has just been filled. */
    private static final int COUNTED_ROWS = 1_000;

    private final MySqlFacts table;
    private final Link link;
    private final Map<Name, Type> types = new HashMap<>();
    private final Map<Name, ColumnStatistics> columns = new LinkedHashMap<>();

    MySqlStatistics(MySqlFacts table, List<TableColumn> readable) {
        this.table = table;
        this.link = table.link();
        readable.forEach(column -> types.put(column.name(), column.type()));
    }

    /** From the server's estimate of the rows, and the parts of each index. */
    TableStatistics of(String estimate, List<List<List<String>>> indexes) {
        long counted = Long.parseLong(link.lookUpValue(
                "SELECT COUNT(*) FROM (SELECT 1 FROM " + table.relation() + " LIMIT " + COUNTED_ROWS + ") AS head"));
        long rows =
                counted < COUNTED_ROWS || estimate.isEmpty() ? counted : Math.max(counted, Long.parseLong(estimate));
        indexes.forEach(parts -> addIndexed(parts.get(0), rows));
        if (!link.lookUpValue("SELECT 0 /*M! + 1*/").equals("1")) {
            TableDescription.grouped(table.about(BUCKETS)).forEach(this::addBuckets);
        } else if (link.lookUpValue(MAY_READ_COLUMN_STATS).equals("1")) {
            TableDescription.grouped(table.about(COLUMN_STATS)).forEach(buckets -> addColumnStats(buckets, rows));
        }
        return TableStatistics.of(OptionalLong.of(rows), columns);
    }

    /** The first column of an index has a count of its values, and its ends can be read at once. */
    private void addIndexed(List<String> part, long rows) {
        Name name = Name.of(part.get(1));
        Type type = types.get(name);
        if (type == null || columns.containsKey(name) || !part.get(7).isEmpty() || rows == 0) {
            return;
        }
        ColumnStatistics column = ColumnStatistics.UNKNOWN;
        if (part.get(6).matches("[1-9]\\d*")) {
            column = column.withDistinct(Math.min(rows, Long.parseLong(part.get(6))));
        }
        if (part.get(3).equals("btree") && part.get(5).equals("1") && hasValues(type) && !type.isText()) {
            Distribution ends = new Distribution(type);
            ends.addBuckets(
                    link.lookUp("SELECT CONCAT(MIN(%1$s)), CONCAT(MAX(%1$s)) FROM %2$s"
                                    .formatted(backquoted(name.text()), table.relation()))
                            .get(0),
                    1);
            column = column.withHistogram(ends.histogram());
        }
        if (!column.equals(ColumnStatistics.UNKNOWN)) {
            columns.put(name, column);
        }
    }

    private static boolean hasValues(Type type) {
        return !type.isOpaque() && !String.valueOf(type.declaration()).startsWith("bit");
    }

    private void addBuckets(List<List<String>> buckets) {
        Name name = Name.of(buckets.get(0).get(0));
        Type type = types.get(name);
        if (type == null) {
            return;
        }
        Distribution values = new Distribution(type);
        double before = 0;
        long distinct = 0;
        for (List<String> bucket : buckets) {
            boolean single = bucket.get(4).isEmpty();
            double upToHere = Double.parseDouble(bucket.get(single ? 3 : 4));
            distinct += single ? 1 : Long.parseLong(bucket.get(5));
            // The value of an ENUM or a SET is given as its number, where text is encoded.
            if (hasValues(type) && type.isText() == bucket.get(2).startsWith("base64:")) {
                if (single || bucket.get(2).equals(bucket.get(3))) {
                    values.addCommon(decoded(bucket.get(2)), upToHere - before);
                } else {
                    values.addBuckets(List.of(decoded(bucket.get(2)), decoded(bucket.get(3))), upToHere - before);
                }
            }
            before = upToHere;
        }
        put(name, Double.parseDouble(buckets.get(0).get(1)), distinct, values);
    }

    /** Text is given as {@code base64:type254:…}. */
    private static String decoded(String value) {
        return value.startsWith("base64:")
                ? new String(
                        Base64.getMimeDecoder().decode(value.substring(value.lastIndexOf(':') + 1)),
                        StandardCharsets.UTF_8)
                : value;
    }

    /** MariaDB's buckets have a first value and a share of the rows that are not NULL. */
    private void addColumnStats(List<List<String>> buckets, long rows) {
        List<String> whole = buckets.get(0);
        Name name = Name.of(whole.get(0));
        Type type = types.get(name);
        if (type == null || whole.get(1).isEmpty() || whole.get(2).isEmpty()) {
            return;
        }
        double nulls = Double.parseDouble(whole.get(1));
        Distribution values = new Distribution(type);
        if (hasValues(type) && !whole.get(7).isEmpty()) {
            Map<String, Double> common = new LinkedHashMap<>();
            for (int i = 0; i < buckets.size(); i++) {
                List<String> bucket = buckets.get(i);
                double share = Double.parseDouble(bucket.get(7)) * (1 - nulls);
                if (bucket.get(8).equals("1")) {
                    common.merge(bucket.get(6), share, Double::sum);
                } else {
                    String end = i + 1 < buckets.size() ? buckets.get(i + 1).get(6) : whole.get(4);
                    values.addBuckets(List.of(bucket.get(6), end), share);
                }
            }
            common.forEach(values::addCommon);
        } else if (hasValues(type) && !whole.get(4).isEmpty()) {
            values.addBuckets(bounds(whole.get(3), whole.get(4), type.isNumeric() ? whole.get(5) : ""), 1);
        }
        put(
                name,
                nulls,
                Math.round((double) rows * (1 - nulls) / Math.max(1, Double.parseDouble(whole.get(2)))),
                values);
    }

    /** Its older histogram has two bytes for each bound: how far that is from the least value to the greatest. */
    private static List<String> bounds(String least, String greatest, String histogram) {
        List<String> bounds = new ArrayList<>(List.of(least));
        ByteBuffer positions =
                ByteBuffer.wrap(HexFormat.of().parseHex(histogram)).order(ByteOrder.LITTLE_ENDIAN);
        while (positions.remaining() >= Character.BYTES) {
            BigDecimal from = new BigDecimal(least);
            BigDecimal range = new BigDecimal(greatest).subtract(from);
            BigDecimal position = BigDecimal.valueOf(positions.getChar() / (double) Character.MAX_VALUE);
            bounds.add(from.add(range.multiply(position))
                    .setScale(range.scale(), RoundingMode.HALF_UP)
                    .toPlainString());
        }
        bounds.add(greatest);
        return bounds;
    }

    private void put(Name name, double nulls, long distinct, Distribution values) {
        columns.put(
                name,
                ColumnStatistics.UNKNOWN
                        .withNulls(Math.min(1, nulls))
                        .withDistinct(distinct)
                        .withCommon(values.common())
                        .withHistogram(values.histogram()));
    }
}
