package com.darkcollective.relix.jdbc.rewrite;

import static java.sql.Connection.TRANSACTION_NONE;
import static java.sql.Connection.TRANSACTION_READ_COMMITTED;
import static java.sql.Connection.TRANSACTION_REPEATABLE_READ;
import static java.sql.Connection.TRANSACTION_SERIALIZABLE;
import static org.assertj.core.api.Assertions.assertThat;

import com.darkcollective.relix.jdbc.RelixDriver;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.PreparedStatement;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.FutureTask;
import java.util.concurrent.Semaphore;
import java.util.concurrent.TimeUnit;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.Arguments;
import org.junit.jupiter.params.provider.MethodSource;
import org.junit.jupiter.params.provider.ValueSource;

/** Each change makes a rewrite wrong, which the test proves by running it. The application still gets the right rows. */
class StaleFactsTest extends OnPostgres {
    private static final String DROP_KEY =
            "ALTER TABLE item DROP CONSTRAINT item_pkey CASCADE; INSERT INTO item VALUES (1, 'a')";

    private record Change(String name, String setUp, String query, String change) {
        @Override
        public String toString() {
            return name;
        }
    }

    private static final List<Change> CHANGES = List.of(
            new Change("a key is dropped", "", DISTINCT, DROP_KEY),
            new Change("a column is added", "", "SELECT DISTINCT * FROM item", "ALTER TABLE item ADD n int DEFAULT 7"),
            new Change("a column is dropped", "", "SELECT DISTINCT * FROM item", "ALTER TABLE item DROP name"),
            new Change(
                    "NOT NULL is dropped",
                    "CREATE TABLE code (c int NOT NULL UNIQUE)",
                    "SELECT DISTINCT c FROM code",
                    "ALTER TABLE code ALTER c DROP NOT NULL; INSERT INTO code VALUES (NULL), (NULL)"),
            new Change(
                    "a CHECK is dropped",
                    "ALTER TABLE item ADD CONSTRAINT small CHECK (id < 10)",
                    "SELECT count(*) FROM item WHERE id > 20",
                    "ALTER TABLE item DROP CONSTRAINT small; INSERT INTO item VALUES (30, 'c')"),
            new Change(
                    "a table gets an heir",
                    "CREATE TABLE heir (id int NOT NULL, name text NOT NULL); INSERT INTO heir VALUES (1, 'a')",
                    DISTINCT,
                    "ALTER TABLE heir INHERIT item"),
            new Change(
                    "a table is replaced",
                    "CREATE TABLE next AS SELECT 5 AS id, 'e'::text AS name FROM item",
                    DISTINCT,
                    "ALTER TABLE item RENAME TO old; ALTER TABLE next RENAME TO item"),
            new Change(
                    "a view is replaced",
                    "CREATE VIEW v AS SELECT a.id, b.name FROM item a JOIN item b ON a.id = b.id",
                    "SELECT id, name FROM v",
                    "CREATE OR REPLACE VIEW v AS SELECT id + 1 AS id, name FROM item"),
            new Change(
                    "a key under a view is dropped",
                    "CREATE VIEW v AS SELECT a.id, b.name FROM item a JOIN item b ON a.id = b.id",
                    "SELECT id, name FROM v",
                    DROP_KEY));

    static Stream<Arguments> changes() {
        return CHANGES.stream()
                .flatMap(change -> Stream.of(TRANSACTION_NONE, TRANSACTION_READ_COMMITTED)
                        .map(isolation -> Arguments.of(change, isolation)));
    }

    private Rewrite warm(Change change, int isolation) throws SQLException {
        other.run(change.setUp());
        if (isolation != TRANSACTION_NONE) {
            app.begin(isolation);
        }
        app.rewritten(change.query());
        if (isolation != TRANSACTION_NONE) {
            app.connection.commit();
            app.direct("SELECT 1");
        }
        return app.rewrite;
    }

    private void assertIsWrong(Rewrite stale, List<String> right) {
        try {
            assertThat(app.direct(stale.sql())).isNotEqualTo(right);
        } catch (SQLException e) {
            assertThat(e.getSQLState()).isEqualTo("42703");
        }
    }

    @ParameterizedTest
    @MethodSource("changes")
    void byThisConnection(Change change, int isolation) throws SQLException {
        Rewrite stale = warm(change, isolation);
        app.run(change.change());
        assertIsWrong(stale, app.same(change.query()));
    }

    @ParameterizedTest
    @MethodSource("changes")
    void byAnotherBetweenTwoRuns(Change change, int isolation) throws SQLException {
        Rewrite stale = warm(change, isolation);
        other.run(change.change());
        app.same(change.query());
        if (isolation != TRANSACTION_NONE) {
            app.connection.commit();
        }
        assertIsWrong(stale, app.same(change.query()));
    }

    @ParameterizedTest
    @MethodSource("changes")
    void byAnotherAfterTheFirstCheck(Change change, int isolation) throws SQLException {
        warm(change, isolation);
        app.justBefore = () -> other.run(change.change());
        app.same(change.query());
        assertThat(app.discarded).isEqualTo(1);
    }

    @Test
    void aKeyThatIsBackByTheSecondCheck() throws SQLException {
        app.rewritten(DISTINCT);
        app.justBefore = () -> other.run(DROP_KEY);
        app.justAfter = () -> other.run(
                "DELETE FROM item WHERE ctid = (SELECT max(ctid) FROM item); ALTER TABLE item ADD PRIMARY KEY (id)");
        assertThat(app.rewritten(DISTINCT)).containsExactly("1|a", "2|b");
    }

    @Test
    void aKeyThatIsRolledBackIsNeverAnothersOrItsOwn() throws SQLException {
        String query = "SELECT DISTINCT label FROM tag";
        app.begin(TRANSACTION_READ_COMMITTED);
        app.run("ALTER TABLE tag ADD PRIMARY KEY (label)");
        app.rewritten(query);
        app.connection.rollback();
        other.run("INSERT INTO tag VALUES (1, 'x'), (2, 'x')");
        assertThat(other.query(query)).containsExactly("x");
        assertThat(app.query(query)).containsExactly("x");
    }

    @Test
    void aKeyThatIsNewerThanTheSnapshot() throws SQLException {
        String query = "SELECT DISTINCT label FROM tag";
        other.run("INSERT INTO tag VALUES (1, 'x'), (2, 'x')");
        app.begin(TRANSACTION_REPEATABLE_READ);
        app.direct("SELECT 1");
        other.run("DELETE FROM tag WHERE item = 2; ALTER TABLE tag ADD PRIMARY KEY (label)");
        other.rewritten(query);
        assertThat(app.query(query)).containsExactly("x");
    }

    @Test
    void aSnapshotThatShowsOneKeyTwice() throws SQLException {
        app.rewritten(DISTINCT);
        app.begin(TRANSACTION_REPEATABLE_READ);
        app.direct("SELECT 1");
        other.run("DELETE FROM item WHERE id = 1");
        app.run("INSERT INTO item VALUES (1, 'a')");
        assertThat(app.direct("SELECT id FROM item")).containsExactly("1", "1", "2");
        assertThat(app.query(DISTINCT)).containsExactly("1|a", "2|b");
    }

    @Test
    void aPartitionThatIsNewerThanTheSnapshot() throws SQLException {
        String query = "SELECT DISTINCT id FROM whole";
        other.run("""
                CREATE TABLE whole (id int PRIMARY KEY) PARTITION BY LIST (id);
                CREATE TABLE one PARTITION OF whole FOR VALUES IN (1);
                CREATE TABLE two (id int NOT NULL); INSERT INTO two VALUES (2), (2)""");
        app.rewritten(query);
        app.begin(TRANSACTION_REPEATABLE_READ);
        app.direct("SELECT 1");
        other.run("DELETE FROM two; ALTER TABLE whole ATTACH PARTITION two FOR VALUES IN (2)");
        assertThat(app.direct("TABLE whole")).containsExactly("2", "2");
        assertThat(app.query(query)).containsExactly("2");
    }

    @Test
    void onePreparedStatementOfTheDriverAcrossAChange() throws SQLException {
        try (Connection relix = DriverManager.getConnection(url.replace("jdbc:", "jdbc:relix:"));
                PreparedStatement statement = relix.prepareStatement(DISTINCT + " WHERE id < ? ORDER BY id")) {
            relix.setAutoCommit(false);
            statement.setFetchSize(1);
            statement.setInt(1, 9);
            long before = RelixDriver.counters().get("rewritten");
            assertThat(names(statement)).containsExactly("a", "b");
            assertThat(RelixDriver.counters().get("rewritten")).isGreaterThan(before);
            relix.commit();
            other.run(DROP_KEY + ", (3, 'c')");
            assertThat(names(statement)).containsExactly("a", "b", "c");
        }
    }

    private static List<String> names(PreparedStatement statement) throws SQLException {
        List<String> names = new ArrayList<>();
        try (ResultSet rows = statement.executeQuery()) {
            while (rows.next()) {
                names.add(rows.getString("name"));
            }
        }
        return names;
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "SET search_path = %s_b",
                "SELECT set_config('search_path', '%s_b', false)",
                "CREATE TEMPORARY TABLE item AS TABLE %s_b.item",
                "CREATE SCHEMA %1$s_reader AUTHORIZATION %1$s_reader; ALTER TABLE %1$s_b.item SET SCHEMA %1$s_reader; SET ROLE %1$s_reader"
            })
    void aNameComesToMeanAnotherTable(String change) throws SQLException {
        other.run("""
                CREATE SCHEMA %1$s_b; CREATE TABLE %1$s_b.item AS SELECT 9 AS id, 'z'::text AS name FROM item;
                GRANT SELECT ON item, %1$s_b.item TO PUBLIC""".formatted(schema));
        app.run("SET search_path = \"$user\", " + schema);
        app.rewritten(DISTINCT);
        app.run(change.formatted(schema));
        assertThat(app.query(DISTINCT)).containsExactly("9|z");
    }

    @ParameterizedTest
    @ValueSource(ints = {TRANSACTION_READ_COMMITTED, TRANSACTION_REPEATABLE_READ})
    void anotherMakesANamesakeEarlierOnThePath(int isolation) throws SQLException {
        other.run("CREATE SCHEMA %s_b".formatted(schema));
        app.run("SET search_path = %1$s_b, %1$s".formatted(schema));
        app.rewritten(DISTINCT);
        app.begin(isolation);
        app.direct("SELECT 1");
        other.run("CREATE TABLE %s_b.item (id int, name text)".formatted(schema));
        assertThat(app.same(DISTINCT)).isEmpty();
    }

    @ParameterizedTest
    @ValueSource(ints = {TRANSACTION_READ_COMMITTED, TRANSACTION_REPEATABLE_READ})
    void aDroppedJoinHidesNoDenial(int isolation) throws SQLException {
        String query = "SELECT DISTINCT i.name FROM item i LEFT JOIN tag t ON t.item = i.id";
        other.run("GRANT SELECT ON item, tag TO %s_reader".formatted(schema));
        app.run("SET ROLE %s_reader".formatted(schema));
        app.rewritten(query);
        assertThat(app.rewrite.sql()).doesNotContain("tag");
        app.begin(isolation);
        app.direct("SELECT 1");
        other.run("REVOKE SELECT ON tag FROM %s_reader".formatted(schema));
        assertThat(stateOf(() -> app.query(query))).isEqualTo("42501");
    }

    @Test
    void oneRolesPlanIsNotAnothers() throws SQLException {
        String query = "SELECT DISTINCT i.name FROM item i LEFT JOIN tag t ON t.item = i.id";
        other.run("GRANT SELECT ON item TO PUBLIC; GRANT SELECT (label) ON tag TO PUBLIC");
        app.rewritten(query);
        app.run("SET ROLE %s_reader".formatted(schema));
        assertThat(stateOf(() -> app.query(query))).isEqualTo("42501");
        app.run("RESET ROLE");
        other.rewritten(query);
    }

    @ParameterizedTest
    @ValueSource(ints = {TRANSACTION_REPEATABLE_READ, TRANSACTION_SERIALIZABLE})
    void anOverloadThatIsNewerThanTheSnapshot(int isolation) throws SQLException {
        String query = "SELECT DISTINCT id, 'a'::varchar = 'b'::varchar FROM item";
        app.rewritten(query);
        Rewrite stale = app.rewrite;
        app.begin(isolation);
        app.direct("SELECT 1");
        other.run("""
                CREATE FUNCTION alike(varchar, varchar) RETURNS bool LANGUAGE sql AS 'SELECT true';
                CREATE OPERATOR = (LEFTARG = varchar, RIGHTARG = varchar, FUNCTION = alike)""");
        // A table's first lock has the server take notice of what is new.
        app.direct("TABLE item");
        assertThat(app.query(query)).containsExactly("1|t", "2|t");
        assertThat(app.reason).isEqualTo(Reason.UNCERTAIN);
        assertIsWrong(stale, app.direct(query));
    }

    @Test
    void aFunctionGetsAnOverload() throws SQLException {
        String query = "SELECT DISTINCT id, abs(-1::smallint), upper('a'::varchar) FROM item";
        app.rewritten(query);
        other.run("CREATE FUNCTION upper(varchar) RETURNS text LANGUAGE sql AS $$SELECT 'mine'$$");
        assertThat(app.same(query)).containsExactly("1|1|mine", "2|1|mine");
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "TimeZone = 'Asia/Tokyo'",
                "DateStyle = 'ISO, DMY'",
                "standard_conforming_strings = off",
                "transform_null_equals = on",
                "IntervalStyle = sql_standard"
            })
    void aSettingChangesWhatTextMeans(String setting) throws SQLException {
        String query = """
                SELECT DISTINCT id, 'a\\tb', NULL = NULL, DATE '01/02/2020', TIMESTAMPTZ '2020-01-01 00:00',
                  TIMESTAMPTZ '2020-01-01 00:00' = TIMESTAMPTZ '2020-01-01 00:00+00', INTERVAL '-1 day 2 hours',
                  (TIMESTAMPTZ '2020-01-01 20:00+00')::date, (TIMESTAMPTZ '2020-01-01 20:00+00')::text,
                  extract(hour FROM TIMESTAMPTZ '2020-01-01 20:00+00'), (TIMESTAMP '2020-01-01 20:00')::timestamptz
                FROM item""";
        List<String> before = app.rewritten(query);
        app.run("SET " + setting);
        assertThat(app.same(query)).isNotEqualTo(before);
    }

    @Test
    void aForeignKeyThatWasBrokenWithoutATrace() throws SQLException {
        other.run("SET session_replication_role = replica; INSERT INTO tag VALUES (1, 'x'), (99, 'orphan')");
        assertThat(app.rewritten(
                        "SELECT DISTINCT i.id, (SELECT count(*) FROM tag t JOIN item p ON p.id = t.item) FROM item i"))
                .containsExactly("1|1", "2|1");
    }

    @Test
    void aKeyThatComesAndGoesWhileQueriesRun() throws Exception {
        String query = "SELECT DISTINCT a.id, b.name FROM item a JOIN item b ON a.id = b.id";
        other.run("DROP TABLE tag");
        Semaphore rewrites = new Semaphore(0);
        FutureTask<Void> changes = new FutureTask<>(() -> {
            for (int i = 0; i < 10; i++) {
                assertThat(rewrites.tryAcquire(20, TimeUnit.SECONDS)).isTrue();
                Thread.sleep(i);
                other.run(DROP_KEY);
                Thread.sleep(i);
                rewrites.drainPermits();
                other.run(
                        "DELETE FROM item WHERE id = 1; INSERT INTO item VALUES (1, 'a'); ALTER TABLE item ADD PRIMARY KEY (id)");
            }
            return null;
        });
        new Thread(changes).start();
        for (int i = 0; !changes.isDone(); i++) {
            // A text of its own each time, so that no decision to leave it as written is kept.
            assertThat(app.query(query + " -- " + i)).containsExactly("1|a", "2|b");
            rewrites.release(app.reason == null ? 1 : 0);
        }
        changes.get();
    }
}
