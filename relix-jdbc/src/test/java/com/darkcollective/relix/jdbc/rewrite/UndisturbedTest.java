package com.darkcollective.relix.jdbc.rewrite;

import static org.assertj.core.api.Assertions.assertThat;

import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.SQLException;
import java.sql.Savepoint;
import java.sql.Statement;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Look-ups leave the application's session and transaction as the real driver would. */
class UndisturbedTest extends OnPostgres {
    private static final String STATE = """
            SELECT name, setting FROM pg_settings
            UNION ALL SELECT relation::regclass::text, mode FROM pg_locks WHERE pid = pg_backend_pid() AND relation < 16384""";

    @Test
    void settingsLocksWritesAndSavepointsStay() throws SQLException {
        app.begin(Connection.TRANSACTION_READ_COMMITTED);
        app.run("SET LOCAL TimeZone = 'Asia/Tokyo'; SET LOCAL lock_timeout = 1234; INSERT INTO item VALUES (3, 'c')");
        List<String> before = app.direct(STATE);
        Savepoint own = app.connection.setSavepoint();
        app.run("INSERT INTO item VALUES (4, 'd')");
        assertThat(app.rewritten(DISTINCT)).hasSize(4);
        assertThat(app.direct(STATE)).isEqualTo(before);
        app.connection.rollback(own);
        app.run("INSERT INTO item VALUES (5, 'e')");
        assertThat(other.direct("SELECT id FROM item")).containsExactly("1", "2");
        app.connection.commit();
        assertThat(other.direct("SELECT id FROM item")).containsExactly("1", "2", "3", "5");
    }

    @Test
    void noTransactionIsLeftOpen() throws SQLException {
        String pid = app.direct("SELECT pg_backend_pid()").get(0);
        List<String> before = app.direct(STATE);
        app.rewritten(DISTINCT);
        assertThat(app.direct(STATE)).isEqualTo(before);
        assertThat(app.connection.getAutoCommit()).isTrue();
        assertThat(other.direct("SELECT state FROM pg_stat_activity WHERE pid = " + pid))
                .containsExactly("idle");
    }

    @Test
    void aTransactionBegunInSqlIsJoined() throws SQLException {
        app.run("BEGIN");
        app.run("INSERT INTO item VALUES (3, 'c')");
        assertThat(app.rewritten(DISTINCT)).hasSize(3);
        app.run("ROLLBACK");
        assertThat(app.rewritten(DISTINCT)).hasSize(2);
    }

    @Test
    void aLookUpThatIsDeniedAbortsNothing() throws SQLException {
        other.run("GRANT SELECT, INSERT ON item TO PUBLIC; REVOKE SELECT ON pg_enum FROM PUBLIC");
        try {
            app.run("SET ROLE %s_reader".formatted(schema));
            app.begin(Connection.TRANSACTION_READ_COMMITTED);
            app.run("INSERT INTO item VALUES (3, 'c')");
            assertThat(app.same(DISTINCT)).hasSize(3);
            assertThat(app.reason).isEqualTo(Reason.FAILED);
            app.connection.commit();
            assertThat(other.direct(DISTINCT)).hasSize(3);
        } finally {
            other.run("GRANT SELECT ON pg_enum TO PUBLIC");
        }
    }

    @Test
    void itIsTheApplicationsQueryThatWaitsForALock() throws SQLException {
        other.run("BEGIN; LOCK item");
        app.run("SET statement_timeout = '1s'");
        assertThat(stateOf(() -> app.query(DISTINCT))).isEqualTo("57014");
        assertThat(app.reason).isEqualTo(Reason.FAILED);
    }

    @Test
    void anErrorIsTheOriginalsAndAborts() throws SQLException {
        app.begin(Connection.TRANSACTION_READ_COMMITTED);
        String query = "SELECT DISTINCT id, 1 / (id - ?) FROM item";
        app.rewritten(query, 7);
        assertThat(stateOf(() -> app.query(query, 1))).isEqualTo("22012");
        assertThat(app.reason).isEqualTo(Reason.FAILED);
        assertThat(stateOf(() -> app.query(query, 7))).isEqualTo("25P02");
        app.connection.rollback();
        app.rewritten(query, 7);
    }

    @Test
    void aSessionThatTheServerEndedSaysSo() throws SQLException {
        app.rewritten(DISTINCT);
        other.run("SELECT pg_terminate_backend(%s, 5000)"
                .formatted(app.direct("SELECT pg_backend_pid()").get(0)));
        assertThat(stateOf(() -> app.query(DISTINCT))).isEqualTo("57P01");
    }

    @Test
    void aCancelledRewriteIsNotRunAgain() throws SQLException {
        app.rewritten(DISTINCT);
        other.run("BEGIN; LOCK item");
        app.begin(Connection.TRANSACTION_READ_COMMITTED);
        app.run("SET statement_timeout = '500ms'");
        assertThat(stateOf(() -> app.query(DISTINCT))).isEqualTo("57014");
        assertThat(app.reason).isNull();
        assertThat(stateOf(() -> app.direct("SELECT 1"))).isEqualTo("25P02");
    }

    @Test
    void aCancellationThatNeverReachedTheServerAborts() throws SQLException {
        app.begin(Connection.TRANSACTION_READ_COMMITTED);
        app.justBefore = () -> {
            throw new SQLException("cancelled", "57014");
        };
        assertThat(stateOf(() -> app.query(DISTINCT))).isEqualTo("57014");
        assertThat(stateOf(() -> app.direct("SELECT 1"))).isEqualTo("25P02");
    }

    @Test
    void aWarningAboutTheTextIsNotLost() throws SQLException {
        try (Connection relix = DriverManager.getConnection(url.replace("jdbc:", "jdbc:relix:"));
                Statement statement = relix.createStatement()) {
            statement.execute("SELECT DISTINCT id AS " + "a".repeat(70) + " FROM item");
            assertThat((Throwable) statement.getWarnings()).hasMessageContaining("will be truncated");
        }
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "autosave=always&cleanupSavepoints=true",
                "autosave=conservative",
                "preferQueryMode=simple",
                "prepareThreshold=-1",
                "defaultRowFetchSize=1",
                "readOnly=true&readOnlyMode=always",
                "stringtype=unspecified"
            })
    void theDriversOptionsMakeNoDifference(String options) throws SQLException {
        try (Client client = new Client(url + "&" + options)) {
            client.rewritten(DISTINCT);
            client.begin(Connection.TRANSACTION_READ_COMMITTED);
            client.rewritten(DISTINCT + " WHERE name <> ?", "b");
            client.rewritten(DISTINCT);
            client.connection.commit();
        }
    }
}
