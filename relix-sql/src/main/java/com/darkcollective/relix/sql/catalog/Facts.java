package com.darkcollective.relix.sql.catalog;

import com.darkcollective.relix.analysis.catalog.FactTable;
import com.darkcollective.relix.analysis.routine.Routines;
import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.nio.charset.StandardCharsets;
import java.util.Objects;

/** The tables of facts that are generated from the engines' catalogs. Each is read when a name is first looked up in it. */
public final class Facts {
    public static final Routines POSTGRESQL = new FactTable(() -> resource("postgresql.facts"));

    public static final Routines DUCKDB = new FactTable(() -> resource("duckdb.facts"));

    private Facts() {}

    /** The query that lists a PostgreSQL database's facts, in the columns {@code schema} and {@code line}. */
    public static String postgreSqlQuery() {
        return resource("postgresql-facts.sql");
    }

    static String resource(String name) {
        try (InputStream in = Objects.requireNonNull(Facts.class.getResourceAsStream(name), name)) {
            return new String(in.readAllBytes(), StandardCharsets.UTF_8);
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }
}
