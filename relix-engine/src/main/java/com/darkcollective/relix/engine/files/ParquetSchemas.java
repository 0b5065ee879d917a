package com.darkcollective.relix.engine.files;

import com.darkcollective.relix.ast.Name;
import com.darkcollective.relix.engine.jdbc.Link;
import java.util.HashMap;
import java.util.Iterator;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** What the parts of a table declare, where DuckDB would silently read something else. */
final class ParquetSchemas {
    /** Spark writes the INT96 that may hold nanoseconds, but never more than microseconds into it. */
    private static final String ELEMENTS = """
            SELECT file_name, name, coalesce(num_children, 0), duckdb_type, CASE
              WHEN precision > 38 THEN 'decimals of more than 38 digits, which DuckDB cannot read'
              WHEN logical_type LIKE '%%UTC=1%%NanoSeconds%%' OR type = 'INT96' AND file_name NOT IN (
                SELECT file_name FROM parquet_kv_metadata(%1$s) WHERE key::VARCHAR LIKE 'org.apache.spark.%%')
              THEN 'nanoseconds in a form that DuckDB cuts to microseconds; write it in microseconds, or accept that in a view of a DuckDB source'
              END
            FROM parquet_schema(%1$s)
            ORDER BY file_name, column_id""";

    private record Declared(String file, String type) {}

    private final Map<String, Declared> first = new HashMap<>();
    private final Map<String, Integer> partsWith = new HashMap<>();
    private final Map<String, String> problems = new HashMap<>();

    /** Each part lists its root, and then its fields, depth first. */
    ParquetSchemas(Link duckDb, String files) {
        Iterator<List<String>> elements =
                duckDb.lookUp(ELEMENTS.formatted(files)).iterator();
        while (elements.hasNext()) {
            for (int left = Integer.parseInt(elements.next().get(2)); left > 0; left--) {
                addColumn(elements);
            }
        }
    }

    private void addColumn(Iterator<List<String>> elements) {
        String column = null;
        for (int left = 1; left > 0; left--) {
            List<String> element = elements.next();
            if (column == null) {
                column = Name.of(element.get(1)).folded();
                partsWith.merge(column, 1, Integer::sum);
                compare(column, new Declared(element.get(0), element.get(3)));
            }
            if (!element.get(4).isEmpty()) {
                problems.putIfAbsent(column, "has, in '" + element.get(0) + "', " + element.get(4));
            }
            left += Integer.parseInt(element.get(2));
        }
    }

    private void compare(String column, Declared declared) {
        if (declared.type().contains("NULL")) {
            return;
        }
        Declared other = first.computeIfAbsent(column, any -> declared);
        if (!family(other.type()).equals(family(declared.type()))) {
            problems.putIfAbsent(
                    column,
                    "is %s in '%s', but %s in '%s'"
                            .formatted(shown(other), other.file(), shown(declared), declared.file()));
        }
    }

    private static String shown(Declared declared) {
        return declared.type().isEmpty() ? "nested" : declared.type();
    }

    /** Within a family, the widest type holds every value. */
    private static String family(String type) {
        return type.replaceFirst("^U?(TINYINT|SMALLINT|INTEGER|BIGINT)$", "INTEGER")
                .replaceFirst("^DECIMAL\\(\\d+", "DECIMAL(")
                .replaceFirst("^FLOAT$", "DOUBLE")
                .replaceFirst("^TIMESTAMP_\\w+$", "TIMESTAMP");
    }

    int partsWith(Name column) {
        return partsWith.getOrDefault(column.folded(), 0);
    }

    /** Why a column cannot be read, or null. */
    @Nullable
    String problem(Name column) {
        return problems.get(column.folded());
    }
}
