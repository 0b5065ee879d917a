package com.darkcollective.relix.conformance.engine;

import java.io.IOException;
import java.io.Reader;
import java.io.UncheckedIOException;
import java.io.Writer;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.SQLException;
import java.util.List;
import java.util.stream.Collectors;
import org.postgresql.PGConnection;

/** Rows on their way into a table of DuckDB or PostgreSQL. They gather in a CSV file, which closing copies in. */
public final class BulkLoad implements AutoCloseable {
    private final JdbcEngine engine;
    private final String table;
    private final Path file;
    private final Writer out;

    public BulkLoad(JdbcEngine engine, String table) {
        this.engine = engine;
        this.table = table;
        try {
            this.file = Files.createTempFile("relix-rows", ".csv");
            this.out = Files.newBufferedWriter(file);
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    /** Adds a row, given as the text of each value. Only a NULL goes without quotes. */
    public void add(List<String> row) {
        try {
            out.write(row.stream()
                    .map(text -> text == null ? "" : '"' + text.replace("\"", "\"\"") + '"')
                    .collect(Collectors.joining(",", "", "\n")));
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    @Override
    public void close() {
        try {
            out.close();
            try {
                copy();
            } finally {
                Files.delete(file);
            }
        } catch (IOException | SQLException e) {
            throw new Engine.Failure("COPY " + table, e);
        }
    }

    private void copy() throws IOException, SQLException {
        if (engine.connection() instanceof PGConnection postgres) {
            try (Reader in = Files.newBufferedReader(file)) {
                postgres.getCopyAPI().copyIn("COPY " + table + " FROM STDIN (FORMAT csv)", in);
            }
        } else {
            engine.execute("COPY " + table + " FROM '" + file.toString().replace("'", "''")
                    + "' (FORMAT csv, HEADER false, AUTO_DETECT false, ALLOW_QUOTED_NULLS false)");
        }
    }
}
