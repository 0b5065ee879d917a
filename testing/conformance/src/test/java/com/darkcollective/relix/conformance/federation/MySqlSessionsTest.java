package com.darkcollective.relix.conformance.federation;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.darkcollective.relix.engine.Federation;
import com.darkcollective.relix.engine.Result;
import com.darkcollective.relix.engine.Source;
import com.darkcollective.relix.engine.SourceException;
import com.darkcollective.relix.sql.SqlDialect;
import com.darkcollective.relix.testkit.source.Lender;
import com.darkcollective.relix.testkit.source.MySqlServer;
import java.sql.SQLException;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.concurrent.TimeUnit;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

/** Sessions on MySQL and MariaDB: their settings, and how they end. */
@Timeout(value = 2, unit = TimeUnit.MINUTES, threadMode = Timeout.ThreadMode.SEPARATE_THREAD)
class MySqlSessionsTest {
    private static final String NUMBERS = """
            CREATE TABLE n (i int);
            INSERT INTO n WITH RECURSIVE r (i) AS (SELECT 1 UNION ALL SELECT i + 1 FROM r WHERE i < 100) SELECT i FROM r;
            CREATE ALGORITHM = MERGE VIEW endless AS SELECT CONCAT(REPEAT('x', 1000), a.i) AS i FROM n a, n b, n c, n d""";

    @ParameterizedTest
    @EnumSource
    void aBorrowedConnectionGoesBackAsItCame(MySqlServer server) throws SQLException {
        try (MySqlDatabase db = new MySqlDatabase(server, """
                CREATE TABLE t (c char(3), at timestamp NULL); INSERT INTO t VALUES ('a', '2024-01-01'), ('b', NULL)""");
                Lender lender = new Lender(db.url);
                Federation borrower = Federation.of(Source.database("db", SqlDialect.MYSQL, lender.dataSource()))) {
            lender.execute("SET sql_mode = 'ANSI,PAD_CHAR_TO_FULL_LENGTH', time_zone = '+05:30', sql_select_limit = 1");
            String settings = "SELECT CONCAT(@@sql_mode, @@time_zone, @@sql_select_limit, @@autocommit)";
            String before = lender.value(settings);
            assertThat(Run.of(borrower, "SELECT c FROM t ORDER BY c").values()).containsExactly("a", "b");
            assertThat(Run.of(borrower, "SELECT max(at) FROM t").values())
                    .containsExactly(Instant.parse("2024-01-01T00:00:00Z"));
            lender.execute("START TRANSACTION", "INSERT INTO t (c) VALUES ('c')");
            assertThat(Run.of(borrower, "SELECT count(*) FROM t").values()).containsExactly(3L);
            assertThat(lender.value("SELECT count(*) FROM t")).isEqualTo("3");
            lender.execute("ROLLBACK");
            assertThat(db.values("SELECT count(*) FROM t")).containsExactly(2L);
            assertThat(lender.value(settings)).isEqualTo(before);
        }
    }

    @ParameterizedTest
    @EnumSource
    void notEvenAViewCanWrite(MySqlServer server) {
        try (MySqlDatabase db = new MySqlDatabase(server, "CREATE TABLE log (i int)")) {
            db.admin.execute("CREATE FUNCTION logged() RETURNS int BEGIN INSERT INTO log VALUES (1); RETURN 1; END");
            db.execute("CREATE VIEW v AS SELECT logged() AS i");
            assertThatThrownBy(() -> db.run("SELECT i FROM v")).isInstanceOf(SourceException.class);
            assertThat(db.admin.query("SELECT i FROM v")).hasSize(1);
            assertThat(db.admin.query("SELECT i FROM log")).hasSize(1);
        }
    }

    @ParameterizedTest
    @EnumSource
    void rowsStreamAndAStatementEndsWithItsReader(MySqlServer server) throws InterruptedException {
        try (MySqlDatabase db = new MySqlDatabase(server, NUMBERS);
                Federation hasty = Federation.of(Source.jdbc("db", db.url).withTimeout(Duration.ofSeconds(1)))) {
            try (Result result =
                    Run.plan(db.federation, "SELECT i FROM endless").run()) {
                assertThat(result.next()).isTrue();
            }
            assertThat(db.values("SELECT count(*) FROM n")).containsExactly(100L);
            try (Result result =
                    Run.plan(db.federation, "SELECT i FROM endless").run()) {
                assertThat(result.next()).isTrue();
                db.federation.cancel();
                assertThatThrownBy(result::next).hasMessageContaining("cancelled");
            }
            assertThatThrownBy(() -> Run.of(hasty, "SELECT max(i) FROM endless"))
                    .hasMessage("source db: timed out after 1.0 s");
            while (!db.admin
                    .query(
                            "SELECT id FROM information_schema.processlist WHERE db = DATABASE() AND info LIKE '%endless%' AND id <> CONNECTION_ID()")
                    .isEmpty()) {
                Thread.sleep(20);
            }
        }
    }

    @ParameterizedTest
    @EnumSource
    void eitherSchemeConnectsAndNoPasswordIsShown(MySqlServer server) {
        try (MySqlDatabase db = new MySqlDatabase(server, "CREATE TABLE t (i int); INSERT INTO t VALUES (1)")) {
            String place = "127.0.0.1:" + server.port() + "/" + db.name();
            for (String url : List.of(
                    "jdbc:mysql://" + place + "?user=root&sslMode=DISABLED&serverTimezone=UTC",
                    "jdbc:mysql://root@" + place + "?useSSL=false")) {
                try (Federation federation = Federation.of(Source.jdbc("db", url))) {
                    assertThat(Run.of(federation, "SELECT i FROM t").values()).containsExactly(1L);
                }
            }
            for (String url : List.of(
                    db.url + "&password=hunter2",
                    "jdbc:mysql://root:hunter2@" + place + "?sslMode=disable",
                    "jdbc:mariadb:/" + place + "?trustStorePassword=hunter2")) {
                try (Federation federation = Federation.of(Source.jdbc("db", url))) {
                    assertThatThrownBy(() -> Run.of(federation, "SELECT i FROM t"))
                            .isInstanceOf(SourceException.class)
                            .hasMessageStartingWith("source db: ")
                            .hasMessageNotContaining("hunter2");
                }
            }
        }
    }
}
