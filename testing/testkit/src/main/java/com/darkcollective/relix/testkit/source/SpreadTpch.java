package com.darkcollective.relix.testkit.source;

import java.io.IOException;
import java.io.InputStream;
import java.io.Reader;
import java.io.UncheckedIOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import java.util.TreeMap;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import org.postgresql.PGConnection;

/**
 * TPC-H in four places: a server, a DuckDB file, a SQLite file and Parquet files.
 *
 * @param server the JDBC URL of PostgreSQL, or of a DuckDB file in its place
 * @param folder where the files are
 */
public record SpreadTpch(TpchLayout layout, String server, Path folder) {
    private static final int ROWS_TO_AN_INSERT = 1_000;

    /** The CREATE TABLE statements. */
    public static String schema() {
        try (InputStream in = Objects.requireNonNull(SpreadTpch.class.getResourceAsStream("tpch-schema.sql"))) {
            return new String(in.readAllBytes(), StandardCharsets.UTF_8);
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    /** The URLs of the databases, by the name of the source. */
    public Map<String, String> databases() {
        return new TreeMap<>(Map.of("server", server, "duck", duckDb(), "lite", sqlite()));
    }

    /** The Parquet files, by the name of the table. */
    public Map<String, Path> files() {
        return new TreeMap<>(layout.inParquet().stream()
                .collect(Collectors.toMap(table -> table, table -> folder.resolve(table + ".parquet"))));
    }

    private String duckDb() {
        return "jdbc:duckdb:" + folder.resolve("duck.duckdb");
    }

    private String sqlite() {
        return "jdbc:sqlite:" + folder.resolve("lite.sqlite");
    }

    /** Makes the tables, and tells how many rows each of those in a database has. */
    public Map<String, Long> load() {
        try {
            Map<String, Long> sizes = new HashMap<>(load(server, layout.inServer(), "ANALYZE"));
            sizes.putAll(load(duckDb(), layout.inDuckDb(), "ANALYZE"));
            sizes.putAll(load(sqlite(), layout.inSqlite(), "ANALYZE"));
            for (Map.Entry<String, Path> file : files().entrySet()) {
                load(
                        "jdbc:duckdb:",
                        List.of(file.getKey()),
                        "COPY " + file.getKey() + " TO " + literal(file.getValue()));
            }
            return sizes;
        } catch (IOException | SQLException e) {
            throw new IllegalStateException("cannot load TPC-H", e);
        }
    }

    /** Makes a DuckDB file with all the tables, to judge answers by, and gives its URL. */
    public String loadWhole() {
        String url = "jdbc:duckdb:" + folder.resolve("whole.duckdb");
        try {
            load(url, TpcRows.TPCH.tables(), "ANALYZE");
            return url;
        } catch (IOException | SQLException e) {
            throw new IllegalStateException("cannot load TPC-H", e);
        }
    }

    /** The rows of the database tables that a query names, each table counted once. */
    public static long rowsNamed(String query, Map<String, Long> sizes) {
        return Pattern.compile("\\w+")
                .matcher(query.replaceAll("--.*|'[^']*'", " "))
                .results()
                .map(word -> word.group().toLowerCase(Locale.ROOT))
                .distinct()
                .mapToLong(word -> sizes.getOrDefault(word, 0L))
                .sum();
    }

    private Map<String, Long> load(String url, List<String> tables, String lastStep) throws IOException, SQLException {
        Map<String, Long> sizes = new HashMap<>();
        try (Connection connection = DriverManager.getConnection(url);
                Statement statement = connection.createStatement()) {
            for (String table : tables) {
                String schema = schema();
                int start = schema.indexOf("CREATE TABLE " + table + " ");
                statement.execute(schema.substring(start, schema.indexOf(';', start)));
                List<String> lines = lines(table);
                if (url.equals(sqlite())) {
                    insert(statement, table, lines);
                } else {
                    copy(statement, table, Files.write(folder.resolve(table + ".tbl"), lines));
                }
                sizes.put(table, (long) lines.size());
            }
            statement.execute(lastStep);
        }
        return sizes;
    }

    /** A bar stands between the values, which hold no bar and no quote. */
    private List<String> lines(String table) {
        return TpcRows.TPCH
                .of(table, layout.scale())
                .map(row -> String.join("|", row))
                .toList();
    }

    private static void insert(Statement statement, String table, List<String> lines) throws SQLException {
        statement.execute("BEGIN");
        for (int start = 0; start < lines.size(); start += ROWS_TO_AN_INSERT) {
            statement.execute(lines.subList(start, Math.min(lines.size(), start + ROWS_TO_AN_INSERT)).stream()
                    .map(line -> "('" + line.replace("|", "', '") + "')")
                    .collect(Collectors.joining(", ", "INSERT INTO " + table + " VALUES ", "")));
        }
        statement.execute("COMMIT");
    }

    private static void copy(Statement statement, String table, Path file) throws IOException, SQLException {
        if (statement.getConnection() instanceof PGConnection postgres) {
            try (Reader in = Files.newBufferedReader(file)) {
                postgres.getCopyAPI().copyIn("COPY " + table + " FROM STDIN (FORMAT csv, DELIMITER '|')", in);
            }
        } else {
            statement.execute("COPY " + table + " FROM " + literal(file)
                    + " (FORMAT csv, DELIMITER '|', HEADER false, AUTO_DETECT false)");
        }
        Files.delete(file);
    }

    private static String literal(Path file) {
        return "'" + file.toString().replace("'", "''") + "'";
    }
}
