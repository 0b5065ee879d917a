package com.darkcollective.relix.conformance.engine;

import com.darkcollective.relix.sql.SqlDialect;
import com.darkcollective.relix.testkit.source.MySqlServer;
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

    private static final Map<MySqlServer, JdbcEngine> MY_SQL = new EnumMap<>(MySqlServer.class);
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
            case MYSQL -> mySql(MySqlServer.MYSQL);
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

    /** The engine of one of the two servers of a dialect. If this run lacks it, the test is skipped. */
    public static synchronized JdbcEngine mySql(MySqlServer server) {
        require(server);
        return MY_SQL.computeIfAbsent(server, Engines::newMySql);
    }

    /** Skips the test if this run lacks the server. */
    public static void require(MySqlServer server) {
        Assumptions.assumeTrue(
                hasPostgres() || enabled().contains(SqlDialect.MYSQL), server + " runs only under -Pengines");
        Assumptions.assumeTrue(server.isInstalled(), server.absence());
    }

    /** A connection that no other test shares, in the modes that change most. The caller closes it. */
    public static JdbcEngine newMySql(MySqlServer server) {
        return new JdbcEngine(
                SqlDialect.MYSQL,
                server.newDatabase() + "&tinyInt1isBit=false",
                "SET time_zone = '+00:00'",
                "SET sql_mode = 'ANSI,ONLY_FULL_GROUP_BY,NO_BACKSLASH_ESCAPES,HIGH_NOT_PRECEDENCE,TRADITIONAL'");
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
