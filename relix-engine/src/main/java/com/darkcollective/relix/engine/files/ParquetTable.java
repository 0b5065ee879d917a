package com.darkcollective.relix.engine.files;

import com.darkcollective.relix.ast.Name;
import com.darkcollective.relix.ast.RelationName;
import com.darkcollective.relix.ast.Type;
import com.darkcollective.relix.ast.script.Table;
import com.darkcollective.relix.ast.script.TableColumn;
import com.darkcollective.relix.ast.script.TableStatistics;
import com.darkcollective.relix.ast.source.SourceLocation;
import com.darkcollective.relix.engine.jdbc.DuckDbVendor;
import com.darkcollective.relix.engine.jdbc.Link;
import com.darkcollective.relix.engine.jdbc.SqlText;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeSet;
import java.util.stream.Collectors;

/**
 * Describes Parquet parts as one table. They are matched by column name, and a folder like {@code year=2024} gives a
 * column to the parts that lack it. DuckDB's own partitioning is off: it takes folders from above the table, and lets
 * them hide a file's columns.
 */
final class ParquetTable {
    private static final List<String> NULLS = List.of("", "NULL", "__HIVE_DEFAULT_PARTITION__");

    private static final String DATE = "\\d{4}-\\d\\d-\\d\\d";
    private static final Map<Type, String> FORMS = Map.of(
            Type.BIGINT,
            "0|-?[1-9]\\d{0,17}",
            Type.DATE,
            DATE,
            Type.TIMESTAMP,
            DATE + "( |%20|T)\\d\\d((:|%3A)\\d\\d){2}(\\.\\d{1,6})?");

    private final Link duckDb;
    private final Path root;
    private final List<Path> parts;
    private final String files;

    /** The values of each key, in the names of the folders below the root. */
    private final Map<String, Set<String>> partitions = new LinkedHashMap<>();

    private final List<TableColumn> columns = new ArrayList<>();
    private final List<String> items = new ArrayList<>();

    ParquetTable(Link duckDb, Path root, List<Path> parts) {
        this.duckDb = duckDb;
        this.root = root;
        this.parts = parts;
        // DuckDB takes a path as a pattern.
        this.files = parts.stream()
                .map(part -> SqlText.literal(part.toString().replaceAll("[*?\\[]", "[$0]")))
                .collect(Collectors.joining(", ", "[", "]"));
        for (Path part : parts) {
            Path below = root.relativize(part);
            for (int i = 0; i < below.getNameCount() - 1; i++) {
                String[] pair = below.getName(i).toString().split("=", 2);
                if (pair.length == 2 && !pair[0].isEmpty()) {
                    partitions.computeIfAbsent(pair[0], key -> new TreeSet<>()).add(pair[1]);
                }
            }
        }
    }

    FileTable.Parquet describe(String source, RelationName known) {
        String scan = scan("");
        ParquetSchemas schemas = new ParquetSchemas(duckDb, files);
        List<List<String>> stored = duckDb.lookUp("DESCRIBE FROM " + scan);
        // Only under its usual name does a filter on it keep DuckDB from opening a part.
        String path = schemas.partsWith(Name.of("filename")) == 0 ? "filename" : "the name of the part";
        for (List<String> row : stored) {
            Name name = Name.of(row.get(0));
            String key = partitions.keySet().stream()
                    .filter(each -> name.matches(Name.of(each)))
                    .findFirst()
                    .orElse(null);
            String problem = schemas.problem(name);
            String value = SqlText.quoted(name.text());
            if (problem != null) {
                value = refusal(name, problem) + "::" + row.get(1);
            } else if (key != null && schemas.partsWith(name) < parts.size()) {
                value = "coalesce(" + value + ", " + inFolderName(key, path) + "::" + row.get(1) + ")";
            }
            add(
                    name,
                    problem == null
                            ? DuckDbVendor.typeOfColumn(duckDb, scan, row.get(0), row.get(1))
                            : DuckDbVendor.type(row.get(1)),
                    value);
        }
        partitions.forEach((key, values) -> {
            if (schemas.partsWith(Name.of(key)) == 0) {
                addPartition(key, values, path);
            }
        });
        String from = partitions.isEmpty() ? scan : scan(", filename = " + SqlText.literal(path));
        long rows = Long.parseLong(duckDb.lookUpValue("SELECT count(*) FROM " + scan));
        return new FileTable.Parquet(
                source,
                new Table(known, columns, SourceLocation.NONE).withStatistics(TableStatistics.ofRows(rows)),
                "(SELECT " + String.join(", ", items) + " FROM " + from + ")");
    }

    private String scan(String options) {
        return "read_parquet(" + files + ", union_by_name = true, hive_partitioning = false" + options + ")";
    }

    private void add(Name name, Type type, String value) {
        columns.add(new TableColumn(name, type, true));
        items.add(value + " AS c" + items.size());
    }

    private String inFolderName(String key, String path) {
        String above = root.toString();
        String text = "regexp_extract(substr(%s, %d), %s, 1)"
                .formatted(
                        SqlText.quoted(path),
                        above.codePointCount(0, above.length()) + 1,
                        SqlText.literal("[/\\\\]\\Q" + key + "\\E=([^/\\\\]*)[/\\\\]"));
        for (String absent : NULLS) {
            text = "nullif(" + text + ", " + SqlText.literal(absent) + ")";
        }
        return "url_decode(" + text + ")";
    }

    /** Digits are a code if any have a leading zero. Another stray among numbers or dates must not make them text. */
    private void addPartition(String key, Set<String> values, String path) {
        Name name = Name.of(key);
        List<String> present =
                values.stream().filter(value -> !NULLS.contains(value)).toList();
        for (Map.Entry<Type, String> form : FORMS.entrySet()) {
            List<String> strays = present.stream()
                    .filter(value -> !value.matches(form.getValue()))
                    .toList();
            if (strays.size() * 2 < present.size() && strays.stream().noneMatch(value -> value.matches("\\d+"))) {
                add(
                        name,
                        form.getKey(),
                        strays.isEmpty()
                                ? inFolderName(key, path)
                                : refusal(
                                        name,
                                        "is " + form.getKey() + ", but not in the folder '" + key + "=" + strays.get(0)
                                                + "'; for NULL, name it " + key + "=NULL"));
                return;
            }
        }
        add(name, Type.STRING, inFolderName(key, path));
    }

    /** DuckDB evaluates this only if a query reads the column. */
    private static String refusal(Name column, String problem) {
        return "error(" + SqlText.literal("column " + column + " " + problem) + ")";
    }
}
