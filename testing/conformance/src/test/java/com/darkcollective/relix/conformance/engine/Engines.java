package com.darkcollective.relix.conformance.engine;

import com.darkcollective.relix.sql.SqlDialect;
import com.darkcollective.relix.testkit.source.PostgresServer;
import java.util.Arrays;
import java.util.EnumMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import org.junit.jupiter.api.Assumptions;

/** The engines of this run: DuckDB and SQLite, and under {@code -Pengines} the others. Each starts at its first use. */
public final class Engines {
    private static final Map<SqlDialect, Engine> STARTED = new EnumMap<>(SqlDialect.class);

    private static PostgresServer postgres;

    private Engines() {}

    public static List<SqlDialect> enabled() {
        return Arrays.stream(
                        System.getProperty("relix.engines", "duckdb,sqlite").split(",", -1))
                .map(name -> SqlDialect.valueOf(name.toUpperCase(Locale.ROOT)))
                .toList();
    }

    /** The engine of a dialect. If this run lacks it, the test is skipped. */
    public static synchronized Engine of(SqlDialect dialect) {
        Assumptions.assumeTrue(enabled().contains(dialect), dialect + " runs only under -Pengines");
        return STARTED.computeIfAbsent(dialect, Engines::start);
    }

    public static boolean hasPostgres() {
        return enabled().contains(SqlDialect.POSTGRESQL);
    }

    /** The server that the tests share. If this run lacks it, the test is skipped. */
    public static synchronized PostgresServer postgres() {
        Assumptions.assumeTrue(hasPostgres(), "POSTGRESQL runs only under -Pengines");
        if (postgres == null) {
            postgres = PostgresServer.start();
        }
        return postgres;
    }

    private static Engine start(SqlDialect dialect) {
        return switch (dialect) {
            case DUCKDB -> newDuckDb();
            case SQLITE -> new JdbcEngine(dialect, "jdbc:sqlite::memory:");
            case POSTGRESQL -> newPostgres(postgres().url());
            case SPARK -> startSpark();
        };
    }

    /** An empty DuckDB that no other test shares. The caller closes it. */
    public static JdbcEngine newDuckDb() {
        return new JdbcEngine(
                SqlDialect.DUCKDB,
                "jdbc:duckdb:",
                "SET autoinstall_known_extensions = false",
                "SET threads = 1",
                "SET TimeZone = 'UTC'");
    }

    /** A connection that no other test shares. The caller closes it. */
    public static JdbcEngine newPostgres(String url) {
        return new JdbcEngine(SqlDialect.POSTGRESQL, url, "SET TimeZone = 'UTC'", "SET jit = off");
    }

    /** By name, since the class is compiled only where Spark is on the class path. */
    private static Engine startSpark() {
        try {
            return Class.forName(Engines.class.getPackageName() + ".SparkEngine")
                    .asSubclass(Engine.class)
                    .getDeclaredConstructor()
                    .newInstance();
        } catch (ReflectiveOperationException e) {
            throw new IllegalStateException("Spark did not start", e);
        }
    }
}
