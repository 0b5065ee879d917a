package com.darkcollective.relix.jdbc.wrapper;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import com.darkcollective.relix.jdbc.RelixDriver;
import java.io.ByteArrayInputStream;
import java.io.StringReader;
import java.math.BigDecimal;
import java.sql.CallableStatement;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.PreparedStatement;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Savepoint;
import java.sql.Statement;
import java.sql.Timestamp;
import java.sql.Types;
import java.time.LocalDateTime;
import java.util.Calendar;
import java.util.List;
import java.util.TimeZone;
import java.util.concurrent.Executors;
import java.util.concurrent.ScheduledExecutorService;
import java.util.concurrent.TimeUnit;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.params.ParameterizedClass;
import org.junit.jupiter.params.provider.MethodSource;
import org.postgresql.PGConnection;
import org.postgresql.PGStatement;
import org.postgresql.jdbc.PgConnection;

/** Each scenario runs on the plain driver, through relix, with given rewrites, and with those found stale. */
@ParameterizedClass
@MethodSource("com.darkcollective.relix.jdbc.wrapper.Database#enabled")
class SameAsPlainDriverTest {
    private static final String ALL = "SELECT DISTINCT id, owner, cents FROM pay ORDER BY id";
    private static final String SOME =
            "SELECT DISTINCT id, owner FROM pay WHERE (id > ? OR 1 = 1) AND owner = ? AND id >= ? ORDER BY id";
    private static final String ECHO = "SELECT count(*) AS n, max(concat(CAST(? AS char(40)), '')) AS v FROM pay";

    private interface Scenario {
        void play(Connection connection, Transcript app) throws Exception;
    }

    private final Database database;
    private final ScriptedRouter router = new ScriptedRouter(false)
            .rewrite(ALL, "SELECT id, owner, cents FROM pay WHERE 1 = 1 ORDER BY 1")
            .rewrite(SOME, "SELECT id, owner FROM pay WHERE id >= ? AND owner = ? AND id >= ? ORDER BY id", 3, 2, 3)
            .rewrite(ECHO, "SELECT count(id) AS n, max(concat(CAST(? AS char(40)), '')) AS v FROM pay", 1);

    SameAsPlainDriverTest(Database database) {
        this.database = database;
    }

    private void same(int rewritten, Scenario scenario) throws Exception {
        List<String> plain = play(database.fill(DriverManager.getConnection(database.url())), scenario);
        String url = database.url().replace("jdbc:", "jdbc:relix:");
        assertThat(play(database.fill(DriverManager.getConnection(url)), scenario))
                .isEqualTo(plain);
        if (database == Database.SQLITE) {
            return; // It cannot describe a text that has not run, so no rewrite could be held to one.
        }
        assertThat(play(router.connect(database), scenario)).isEqualTo(plain);
        assertThat(router.served).as("rewrites that ran").isEqualTo(rewritten);
        router.stale = true;
        assertThat(play(router.connect(database), scenario)).isEqualTo(plain);
    }

    private static List<String> play(Connection connection, Scenario scenario) throws Exception {
        try (connection) {
            Transcript app = new Transcript();
            scenario.play(connection, app);
            return app.lines;
        }
    }

    private void onlyPostgres() {
        assumeTrue(database == Database.POSTGRESQL, "needs PostgreSQL");
    }

    private static PreparedStatement some(Connection connection) throws SQLException {
        PreparedStatement statement = connection.prepareStatement(SOME);
        statement.setInt(1, 99);
        statement.setString(2, "ada");
        statement.setLong(3, 1);
        return statement;
    }

    @Test
    void parametersThatMoveRepeatAndVanish() throws Exception {
        same(10, (connection, app) -> {
            PreparedStatement statement = some(connection);
            for (int least = 0; least < 8; least++) {
                statement.setInt(3, least % 4);
                app.sees(statement::executeQuery);
            }
            statement.setObject(3, new BigDecimal("1.5"));
            app.sees(statement::executeQuery);
            statement.setNull(2, Types.VARCHAR);
            app.sees(statement::executeQuery);
            app.sees(() -> statement.getParameterMetaData().getParameterCount());
            app.sees(() -> statement.getMetaData().getColumnLabel(2));
        });
    }

    @Test
    void relixsOwnRewritesAreAmongThoseCompared() throws Exception {
        onlyPostgres();
        try (Connection connection =
                database.fill(DriverManager.getConnection(database.url().replace("jdbc:", "jdbc:relix:")))) {
            long before = RelixDriver.counters().get("rewritten");
            some(connection).executeQuery();
            connection.createStatement().executeQuery(ALL);
            assertThat(RelixDriver.counters()).containsEntry("rewritten", before + 2);
        }
    }

    @Test
    void theDescriptionFollowsTheTypesThatAreBound() throws Exception {
        onlyPostgres();
        router.rewrite("SELECT ? AS v", "SELECT ? AS v WHERE TRUE", 1);
        same(3, (connection, app) -> {
            PreparedStatement statement = connection.prepareStatement("SELECT ? AS v");
            for (Object value :
                    List.of(Timestamp.valueOf("2020-01-02 03:04:05"), LocalDateTime.of(2020, 1, 2, 3, 4), 1)) {
                statement.setObject(1, value);
                app.sees(statement::executeQuery);
            }
        });
    }

    @Test
    void aStreamIsReadOnceByTheDriver() throws Exception {
        same(1, (connection, app) -> {
            PreparedStatement statement = connection.prepareStatement(ECHO);
            app.does(() -> statement.setCharacterStream(1, new StringReader("adam"), 3));
            app.sees(statement::executeQuery);
            app.does(() -> statement.setBinaryStream(1, new ByteArrayInputStream(new byte[] {65, 66}), 2));
            app.sees(statement::executeQuery);
            statement.setString(1, "bob");
            app.sees(statement::executeQuery);
        });
    }

    @Test
    void valuesThatChangeAfterTheyAreSet() throws Exception {
        same(3, (connection, app) -> {
            PreparedStatement statement = connection.prepareStatement(ECHO);
            byte[] bytes = {65, 66};
            statement.setBytes(1, bytes);
            app.sees(statement::executeQuery);
            bytes[0] = 67;
            app.sees(statement::executeQuery);
            Timestamp moment = Timestamp.valueOf("2020-01-02 03:04:05");
            statement.setTimestamp(1, moment);
            app.sees(statement::executeQuery);
            moment.setNanos(5000);
            app.sees(statement::executeQuery);
            Calendar zone = Calendar.getInstance(TimeZone.getTimeZone("Asia/Tokyo"));
            statement.setTimestamp(1, moment, zone);
            app.sees(statement::executeQuery);
            zone.setTimeZone(TimeZone.getTimeZone("America/Lima"));
            app.sees(statement::executeQuery);
        });
    }

    @Test
    void aStatementDescribesItsLastResult() throws Exception {
        same(1, (connection, app) -> {
            PreparedStatement statement = connection.prepareStatement(ECHO);
            statement.setString(1, "a");
            statement.executeQuery().next();
            app.sees(() -> statement.getMetaData().getColumnTypeName(1));
        });
    }

    @Test
    void aDroppedParameterMustStillBeSet() throws Exception {
        same(0, (connection, app) -> {
            PreparedStatement statement = connection.prepareStatement(SOME);
            statement.setString(2, "ada");
            statement.setInt(3, 1);
            app.sees(statement::executeQuery);
        });
    }

    @Test
    void resultsAndCountsFollowTheLastExecution() throws Exception {
        // DuckDB gives the result of execute() only once, so there that one is left as written.
        boolean postgres = database == Database.POSTGRESQL;
        same(postgres ? 3 : 2, (connection, app) -> {
            Statement statement = connection.createStatement();
            ResultSet first = statement.executeQuery("SELECT 1 AS one");
            app.sees(() -> statement.execute(postgres ? ALL : ALL + ", owner"));
            app.sees(first::isClosed);
            app.sees(statement::getUpdateCount);
            app.sees(statement::getResultSet);
            app.sees(statement::getMoreResults);
            app.sees(statement::getUpdateCount);
            ResultSet second = statement.executeQuery(ALL);
            app.sees(() -> statement.executeUpdate("UPDATE pay SET cents = 1 WHERE owner = 'ada'"));
            app.sees(second::isClosed);
            app.sees(statement::getUpdateCount);
            ResultSet third = statement.executeQuery(ALL);
            statement.close();
            app.sees(third::isClosed);
            app.sees(() -> statement.executeQuery(ALL));
            app.sees(statement::getWarnings);
        });
    }

    @Test
    void settingsHoldForARewrite() throws Exception {
        same(2, (connection, app) -> {
            PreparedStatement statement = some(connection);
            statement.setMaxRows(1);
            app.sees(statement::executeQuery);
            statement.setMaxRows(0);
            app.sees(statement::executeQuery);
        });
    }

    @Test
    void closeOnCompletion() throws Exception {
        same(1, (connection, app) -> {
            PreparedStatement statement = some(connection);
            app.does(statement::closeOnCompletion);
            statement.executeQuery().close();
            app.sees(statement::isClosed);
        });
    }

    @Test
    void everyObjectLeadsBackToTheOneThatMadeIt() throws Exception {
        same(1, (connection, app) -> {
            PreparedStatement statement = some(connection);
            ResultSet rows = statement.executeQuery();
            app.sees(() -> rows.getStatement().equals(statement));
            app.sees(() -> statement.getConnection().equals(connection));
            app.sees(() -> connection.getMetaData().getConnection().equals(connection));
            app.sees(() -> connection.unwrap(Connection.class).equals(connection));
            app.sees(() -> connection.isWrapperFor(String.class));
            app.sees(() -> connection.getMetaData().getDriverName());
            app.sees(() -> connection.getMetaData().getURL().startsWith("jdbc:relix"));
        });
    }

    @Test
    void batchesKeysAndTransactions() throws Exception {
        same(2, (connection, app) -> {
            connection.setAutoCommit(false);
            PreparedStatement insert = connection.prepareStatement("INSERT INTO pay VALUES (?, 'dee', 1)");
            for (int id = 5; id < 8; id++) {
                insert.setInt(1, id);
                insert.addBatch();
            }
            app.sees(insert::executeBatch);
            Statement statement = connection.createStatement();
            statement.addBatch("DELETE FROM pay WHERE id = 1");
            statement.addBatch("UPDATE pay SET cents = 0");
            app.sees(statement::executeBatch);
            app.sees(() -> statement.executeQuery(ALL));
            app.sees(() -> statement.execute("INSERT INTO pay VALUES (9, 'eve', 9)", Statement.RETURN_GENERATED_KEYS));
            app.sees(statement::getGeneratedKeys);
            connection.rollback();
            app.sees(() -> connection.createStatement().executeQuery(ALL));
        });
    }

    @Test
    void errors() throws Exception {
        router.rewrite("SELECT nothing FROM pay", "SELECT id AS nothing FROM pay");
        same(0, (connection, app) -> {
            app.sees(() -> connection.createStatement().executeQuery("SELECT nothing FROM pay"));
            app.sees(() -> connection.createStatement().execute("SELEC 1"));
            app.sees(() -> connection.createStatement().executeUpdate("INSERT INTO pay VALUES (1, 'x', 1)"));
            app.sees(() -> connection.prepareStatement("SELECT * FROM nowhere").executeQuery());
        });
    }

    @Test
    void aRewriteWithOtherColumnsIsNotUsed() throws Exception {
        router.rewrite("SELECT id AS a FROM pay", "SELECT id AS b FROM pay")
                .rewrite("SELECT id AS c FROM pay", "SELECT CAST(id AS char) AS c FROM pay");
        same(0, (connection, app) -> {
            app.sees(() -> connection.createStatement().executeQuery("SELECT id AS a FROM pay"));
            app.sees(
                    () -> connection.prepareStatement("SELECT id AS c FROM pay").executeQuery());
        });
    }

    @Test
    void aResultNamesTheTablesOfTheOriginal() throws Exception {
        router.rewrite("SELECT id FROM pay", "SELECT id + 0 AS id FROM pay");
        same(2, (connection, app) -> {
            app.sees(() -> connection.createStatement().executeQuery("SELECT id FROM pay"));
            app.sees(() -> connection.prepareStatement("SELECT id FROM pay").executeQuery());
        });
    }

    @Test
    void cursorsScrollAndFetchInParts() throws Exception {
        onlyPostgres();
        same(2, (connection, app) -> {
            connection.setAutoCommit(false);
            Statement parts = connection.createStatement();
            parts.setFetchSize(1);
            ResultSet open = parts.executeQuery(ALL);
            Savepoint point = connection.setSavepoint();
            app.sees(() -> connection.createStatement().executeQuery("SELECT count(*) FROM pg_cursors"));
            connection.rollback(point);
            app.sees(() -> open);
            ResultSet rows = connection
                    .prepareStatement(ALL, ResultSet.TYPE_SCROLL_INSENSITIVE, ResultSet.CONCUR_READ_ONLY)
                    .executeQuery();
            app.sees(() -> rows.absolute(-2));
            app.sees(() -> rows);
        });
    }

    @Test
    void updatableResultsCallsAndWarnings() throws Exception {
        onlyPostgres();
        router.rewrite("SELECT loud() AS n", "SELECT loud() + 0 AS n");
        same(1, (connection, app) -> {
            ResultSet rows = connection
                    .createStatement(ResultSet.TYPE_FORWARD_ONLY, ResultSet.CONCUR_UPDATABLE)
                    .executeQuery(ALL);
            rows.next();
            rows.updateInt("cents", 11);
            rows.updateRow();
            Statement statement = connection.createStatement();
            app.sees(() -> statement.executeQuery("SELECT sum(cents) FROM pay"));
            statement.execute(
                    "CREATE FUNCTION loud() RETURNS int LANGUAGE plpgsql AS 'BEGIN RAISE NOTICE ''hi''; RETURN 7; END'");
            app.sees(() -> statement.executeQuery("SELECT loud() AS n"));
            app.sees(() -> statement.getWarnings().getMessage()
                    + statement.getWarnings().getNextWarning());
            CallableStatement call = connection.prepareCall("{? = call loud()}");
            call.registerOutParameter(1, Types.INTEGER);
            app.sees(call::execute);
            app.sees(() -> call.getObject(1));
            app.sees(() -> call.getConnection().equals(connection));
        });
    }

    @Test
    void theDriversOwnInterfaces() throws Exception {
        onlyPostgres();
        same(1, (connection, app) -> {
            app.sees(() -> ((PGConnection) connection).escapeIdentifier("a b"));
            app.sees(() -> connection.unwrap(PGConnection.class) instanceof PgConnection);
            PreparedStatement statement = some(connection);
            ((PGStatement) statement).setPrepareThreshold(1);
            app.sees(statement::executeQuery);
            ((PreparedStatement) statement.unwrap(PGStatement.class)).setString(2, "bob");
            app.sees(statement::executeQuery);
        });
    }

    @Test
    void aDriverThatDescribesByRunningIsGivenNoRewrite() throws Exception {
        onlyPostgres();
        try (Connection connection = router.connect(database, database.url() + "&preferQueryMode=simple")) {
            assertThat(some(connection).executeQuery().next()).isTrue();
            assertThat(router.served).isZero();
        }
    }

    @Test
    @Timeout(60)
    void aRewriteThatIsStoppedIsNotRunAgain() throws Exception {
        String endless =
                "WITH RECURSIVE r(n) AS (SELECT 1 UNION ALL SELECT n FROM r WHERE n > 0) SELECT max(n) AS n FROM r";
        ScheduledExecutorService timer = Executors.newSingleThreadScheduledExecutor();
        try (Connection connection =
                        router.rewrite("SELECT max(1) AS n", endless).connect(database);
                PreparedStatement statement = connection.prepareStatement("SELECT max(1) AS n")) {
            var cancel = timer.scheduleAtFixedRate(
                    () -> new Transcript().does(statement::cancel), 300, 300, TimeUnit.MILLISECONDS);
            assertThatThrownBy(statement::executeQuery).hasMessageFindingMatch("(?i)interrupt|user request");
            cancel.cancel(false);
            if (database == Database.POSTGRESQL) {
                statement.setQueryTimeout(1);
                assertThatThrownBy(statement::executeQuery).hasFieldOrPropertyWithValue("SQLState", "57014");
            }
        } finally {
            timer.shutdown();
        }
    }
}
