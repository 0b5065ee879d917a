package com.darkcollective.relix.conformance.federation;

import com.darkcollective.relix.conformance.engine.Engines;
import com.darkcollective.relix.conformance.engine.JdbcEngine;
import com.darkcollective.relix.engine.Federation;
import com.darkcollective.relix.engine.Source;
import com.darkcollective.relix.sql.SqlDialect;
import com.darkcollective.relix.testkit.source.PostgresServer;
import java.nio.file.Path;
import java.util.stream.Stream;

/** A new PostgreSQL database, as the source {@code warehouse}. Without -Pengines, a test that makes one is skipped. */
final class Postgres implements AutoCloseable {
    static final String NAME = "warehouse";

    private final String url;
    private final JdbcEngine owner;

    Postgres() {
        this(Engines.postgres());
    }

    Postgres(PostgresServer server) {
        this.url = server.newDatabase();
        this.owner = new JdbcEngine(SqlDialect.POSTGRESQL, url);
    }

    String url() {
        return url;
    }

    /** A session that may write. */
    JdbcEngine owner() {
        return owner;
    }

    Source source() {
        return Source.jdbc(NAME, url);
    }

    /** Runs a script, and opens the database beside any other sources. */
    Federation after(String script, Source... others) {
        owner.execute(script);
        return Federation.of(
                Stream.concat(Stream.of(source()), Stream.of(others)).toList());
    }

    /** The source {@code lite}: a SQLite file that a script makes. */
    static Source sqliteBeside(Path folder, String... statements) {
        String url = "jdbc:sqlite:" + folder.resolve("beside.sqlite");
        new JdbcEngine(SqlDialect.SQLITE, url, statements).close();
        return Source.jdbc("lite", url);
    }

    @Override
    public void close() {
        owner.close();
    }
}
