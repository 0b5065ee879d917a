package com.darkcollective.relix.conformance.federation;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import com.darkcollective.relix.conformance.engine.Engines;
import com.darkcollective.relix.engine.Federation;
import com.darkcollective.relix.engine.Result;
import com.darkcollective.relix.engine.Source;
import com.darkcollective.relix.sql.SqlDialect;
import com.darkcollective.relix.testkit.source.Lender;
import com.darkcollective.relix.testkit.source.PgBouncer;
import java.io.IOException;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.SQLException;
import java.time.Duration;
import java.util.List;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** No setting of PostgreSQL changes an answer, and a connection goes back as it came. */
class PostgresSessionsTest {
    private static final String SETTINGS =
            "SELECT string_agg(name || '=' || setting, ' ' ORDER BY name) FROM pg_settings";

    private final Postgres postgres = new Postgres();

    @TempDir
    Path folder;

    @AfterEach
    void close() {
        postgres.close();
    }

    private static Source pool(Lender lender) {
        return Source.database("pool", SqlDialect.POSTGRESQL, lender.dataSource());
    }

    @Test
    void aDatabaseThatRoundsFloatsStillGivesEveryDigit() {
        try (Federation federation =
                postgres.after("""
                DO $$ BEGIN EXECUTE format('ALTER DATABASE %I SET extra_float_digits = 0', current_database()); END $$;
                CREATE TABLE t AS SELECT 1 AS k, unnest('{1234567, 1234568}'::real[]) AS r
                """, Postgres.sqliteBeside(folder, "CREATE TABLE one AS SELECT 1 AS k"))) {
            assertThat(Run.of(federation, "SELECT DISTINCT r FROM t JOIN one USING (k) ORDER BY r")
                            .values())
                    .containsExactly(1234567.0, 1234568.0);
        }
    }

    @Test
    void noSettingChangesAValue() throws SQLException {
        postgres.owner().execute("""
                CREATE TYPE mood AS ENUM ('sad');
                CREATE TABLE t AS SELECT 0.1::float8 + 0.2 AS f, 'ab'::bytea AS b, interval '-1 day 2 hours' AS i, 'sad'::mood AS m,
                  timestamptz '2024-01-01 12:00+00' AS z, '03/04/2024' AS d, '{NULL}' AS a, 'a\\b' AS s, NULL::int AS n;
                CREATE VIEW v AS SELECT f, b, i::text, z::text, d::date, a::text[], s, n, m FROM t""");
        String query = "SELECT *, n = NULL FROM v WHERE s = 'a\\b' AND m = 'sad'";
        try (Lender lender = new Lender(postgres.url());
                Federation federation = Federation.of(pool(lender))) {
            lender.execute("""
                    SET extra_float_digits = -3; SET bytea_output = escape; SET IntervalStyle = iso_8601;
                    SET TimeZone = 'Asia/Tokyo'; SET DateStyle = 'ISO, DMY'; SET array_nulls = off;
                    SET standard_conforming_strings = off; SET transform_null_equals = on; SET quote_all_identifiers = on""");
            String before = lender.value(SETTINGS);

            assertThat(Run.of(federation, query).rows())
                    .hasToString(
                            "[[0.30000000000000004, \\x6162, -1 days +02:00:00, 2024-01-01 12:00:00+00, 2024-03-04, {NULL}, a\\b, null, sad, null]]");
            assertThat(lender.value(SETTINGS)).isEqualTo(before);
            assertThat(lender.connection().getAutoCommit()).isTrue();
        }
    }

    @Test
    void anIdleConnectionWithoutAutoCommitGoesBackIdle() throws SQLException {
        postgres.owner().execute("CREATE TABLE t AS SELECT 1 AS n");
        try (Lender lender = new Lender(postgres.url());
                Federation federation = Federation.of(pool(lender))) {
            lender.connection().setAutoCommit(false);

            assertThat(Run.of(federation, "SELECT n FROM t").values()).containsExactly(1L);

            assertThat(lender.connection().getAutoCommit()).isFalse();
            // The driver allows this only between transactions.
            lender.connection().setTransactionIsolation(Connection.TRANSACTION_SERIALIZABLE);
        }
    }

    @ParameterizedTest
    @ValueSource(booleans = {true, false})
    void anOpenTransactionOutlastsAnAnswerAFailureAndAnEarlyClose(boolean autoCommit) throws SQLException {
        postgres.owner().execute("CREATE TABLE t (n int)");
        try (Lender lender = new Lender(postgres.url())) {
            lender.connection().setAutoCommit(autoCommit);
            lender.execute(
                    autoCommit ? "BEGIN" : "SELECT 1",
                    "SET LOCAL TimeZone = 'Asia/Tokyo'",
                    "INSERT INTO t VALUES (0), (1)");
            String before = lender.value(SETTINGS);

            try (Federation federation = Federation.of(pool(lender))) {
                assertThat(Run.of(federation, "SELECT count(*) FROM t").values())
                        .containsExactly(2L);
                assertThatThrownBy(() -> Run.of(federation, "SELECT 1 / n FROM t"))
                        .hasMessageContaining("division by zero");
                Result unfinished = Run.plan(federation, "SELECT n FROM t").run();
                assertThat(unfinished.next()).isTrue();
            }

            assertThat(lender.value(SETTINGS)).isEqualTo(before);
            lender.execute("INSERT INTO t VALUES (2)");
            assertThat(lender.value("SELECT count(*) FROM t")).isEqualTo("3");
            lender.execute("ROLLBACK");
            assertThat(lender.value("SELECT count(*) FROM t")).isEqualTo("0");
        }
    }

    @Test
    void anOpenTransactionOutlastsATimeout() throws SQLException {
        postgres.owner().execute("CREATE TABLE t (n int); CREATE VIEW asleep AS SELECT 1 AS n FROM pg_sleep(600)");
        try (Lender lender = new Lender(postgres.url());
                Federation federation = Federation.of(pool(lender).withTimeout(Duration.ofSeconds(1)))) {
            lender.connection().setAutoCommit(false);
            lender.execute("INSERT INTO t VALUES (1)");
            assertThatThrownBy(() -> Run.of(federation, "SELECT n FROM asleep")).hasMessageContaining("timed out");
            assertThat(lender.value("SELECT count(*) FROM t")).isEqualTo("1");
        }
    }

    @Test
    void nothingIsLeftInASessionThatPgBouncerShares() throws IOException, SQLException {
        assumeTrue(PgBouncer.isInstalled(), "PgBouncer is not installed");
        postgres.owner().execute("""
                CREATE TYPE e AS ENUM ('x');
                CREATE TABLE t (n int, a e, b e, c e, d e, f e, g e);
                INSERT INTO t SELECT n, 'x', 'x', 'x', 'x', 'x', 'x' FROM generate_series(1, 5000) n""");
        try (PgBouncer bouncer = new PgBouncer(Engines.postgres(), folder);
                Lender lender = new Lender(bouncer.url(postgres.url()))) {
            Source direct = Source.jdbc("url", bouncer.url(postgres.url()));
            for (Source source : List.of(direct, pool(lender), direct)) {
                try (Federation federation = Federation.of(source)) {
                    assertThat(Run.of(federation, "SELECT * FROM t").rows()).hasSize(5000);
                }
            }
            assertThat(lender.value("SELECT count(*) FROM pg_prepared_statements"))
                    .isEqualTo("0");
        }
    }

    @Test
    void moneyIsReadInTheDatabasesOwnLocale() throws SQLException {
        postgres.owner().execute("CREATE VIEW v AS SELECT current_setting('lc_monetary') AS locale");
        try (Lender lender = new Lender(postgres.url());
                Federation federation = Federation.of(pool(lender))) {
            String own = lender.value("SHOW lc_monetary");
            lender.execute("SET lc_monetary = ''");
            assertThat(Run.of(federation, "SELECT locale FROM v").values()).containsExactly(own);
            assertThat(lender.value("SHOW lc_monetary")).isEmpty();
        }
    }
}
