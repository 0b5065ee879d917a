package com.darkcollective.relix.jdbc.rewrite;

import static org.assertj.core.api.Assertions.assertThat;

import java.sql.Connection;
import java.sql.SQLException;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** Under row filters a statement shows only its tenant's rows, or is refused. */
class FailClosedTest extends OnPostgres {
    private static final String ALL = "SELECT cents FROM pay";
    private Client ada;

    private Client tenant(String name) throws SQLException {
        return new Client(url, new RewriteOptions(List.of("pay WHERE owner = :who"), Map.of("who", name)));
    }

    @BeforeEach
    void fill() throws SQLException {
        other.run("""
                CREATE TABLE base (owner text, cents int);
                CREATE TABLE pay (id int PRIMARY KEY) INHERITS (base);
                CREATE TABLE old_pay () INHERITS (pay);
                INSERT INTO pay VALUES ('ada', 1, 1), ('bob', 0, 2);
                CREATE VIEW old_view AS TABLE old_pay;
                CREATE MATERIALIZED VIEW copy AS TABLE pay;
                CREATE FUNCTION peek() RETURNS bigint STABLE LANGUAGE sql AS 'SELECT count(*) FROM pay';
                CREATE VIEW peeking AS SELECT peek();
                CREATE VIEW harmless AS SELECT 1 AS cents""");
        ada = tenant("ada");
    }

    @AfterEach
    void close() throws SQLException {
        if (ada != null) {
            ada.close();
        }
    }

    @Test
    void eachTenantSeesItsOwn() throws SQLException {
        try (Client bob = tenant("bob");
                Client quoted = tenant("x' OR 'a' = 'a")) {
            assertThat(app.query(ALL)).containsExactly("0", "1");
            assertThat(ada.query(ALL)).containsExactly("1");
            assertThat(bob.query(ALL)).containsExactly("0");
            assertThat(quoted.query(ALL)).isEmpty();
        }
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "SELECT 1",
                "SELECT cents FROM %s.pay",
                "SELECT cents FROM ONLY \"pay\"",
                "SELECT count(*) FROM pay WHERE 1 / cents = 1",
                "SELECT (SELECT count(*) FROM pay) FROM item WHERE id = 1",
                "WITH pay AS (TABLE pay) SELECT cents FROM pay",
                "SELECT count(*) FROM pay WHERE random() < 2",
                "SELECT cents FROM pay FOR UPDATE",
                "/* a */ (SELECT cents FROM pay);"
            })
    void isFiltered(String sql) throws SQLException {
        assertThat(ada.query(sql.formatted(schema))).containsExactly("1");
    }

    @Test
    void isFilteredWhateverIsBound() throws SQLException {
        assertThat(ada.query(ALL + " WHERE id < ?", 9)).containsExactly("1");
        assertThat(ada.query(ALL + " WHERE id < ?", 9.5)).containsExactly("1");
    }

    @Test
    void isRefused() {
        for (String sql : List.of(
                "DELETE FROM pay RETURNING cents",
                "WITH w AS (UPDATE pay SET cents = cents RETURNING cents) TABLE w",
                "SELECT * INTO mine FROM pay",
                "SELECT 1; SELECT cents FROM pay",
                "COMMIT; SELECT cents FROM pay",
                "EXPLAIN ANALYZE SELECT cents FROM pay",
                "COPY pay TO STDOUT",
                "SET ROLE postgres",
                "DO $$BEGIN END$$",
                "SELECT set_config('search_path', 'public', false)",
                "SELECT query_to_xml('TABLE pay', true, true, '')",
                "SELECT peek()",
                "SELECT {fn ucase(owner)} FROM pay",
                "SELECT most_common_vals::text FROM pg_stats",
                "TABLE peeking",
                "TABLE copy",
                "TABLE base",
                "TABLE old_pay",
                "TABLE old_view")) {
            assertThat(stateOf(() -> ada.query(sql))).as(sql).isEqualTo("42501");
            assertThat(ada.reason).as(sql).isNull();
        }
    }

    @Test
    void aViewThatComesToReadTheTableShowsNoMore() throws SQLException {
        other.run("DROP TABLE old_pay CASCADE");
        assertThat(ada.query("TABLE harmless")).containsExactly("1");
        other.run("CREATE OR REPLACE VIEW harmless AS SELECT cents + 10 AS cents FROM pay");
        assertThat(stateOf(() -> ada.query("TABLE harmless"))).isEqualTo("42501");
    }

    @Test
    void aPlainViewIsFilteredInside() throws SQLException {
        other.run(
                "DROP TABLE base CASCADE; CREATE TABLE pay AS SELECT 'ada' AS owner, 1 AS cents UNION SELECT 'bob', 0");
        assertThat(ada.query("TABLE harmless")).containsExactly("1");
        ada.justBefore = () -> other.run("CREATE OR REPLACE VIEW harmless AS SELECT 10 / cents AS cents FROM pay");
        assertThat(ada.query("TABLE harmless")).containsExactly("10");
    }

    @Test
    void anOperatorsMarkMustBeDoubledAsForTheRealDriver() throws SQLException {
        assertThat(ada.query("SELECT 1 WHERE '[\"a\"]'::jsonb ?? 'a'")).hasSize(1);
        assertThat(stateOf(() -> ada.query("SELECT 1 WHERE '[\"a\"]'::jsonb ? 'a'")))
                .isEqualTo("42501");
    }

    @Test
    void aTableThatBecomesAParentIsRefused() throws SQLException {
        other.run("CREATE TABLE top (cents int)");
        assertThat(ada.query("TABLE top")).isEmpty();
        ada.justBefore = () -> other.run("ALTER TABLE base INHERIT top");
        assertThat(stateOf(() -> ada.query("TABLE top"))).isEqualTo("42501");
    }

    @Test
    void aFilterThatNoLongerFitsRefusesEverything() throws SQLException {
        ada.query(ALL);
        other.run("ALTER TABLE pay RENAME TO paid");
        assertThat(stateOf(() -> ada.query("TABLE paid"))).isEqualTo("42501");
    }

    @Test
    void aSnapshotOlderThanTheCatalogMustBeTriedAgain() throws SQLException {
        ada.begin(Connection.TRANSACTION_REPEATABLE_READ);
        ada.query("TABLE item");
        other.run("CREATE OR REPLACE VIEW harmless AS SELECT cents FROM pay");
        assertThat(stateOf(() -> ada.query("TABLE harmless"))).isEqualTo("40001");
    }

    @Test
    void anOldSnapshotGetsTheFiltersAndNoMore() throws SQLException {
        ada.begin(Connection.TRANSACTION_REPEATABLE_READ);
        ada.direct("SELECT 1");
        other.run("BEGIN; ALTER TABLE item ADD n int; ROLLBACK");
        assertThat(ada.query(DISTINCT)).hasSize(2);
        assertThat(ada.rewrite.sql()).contains("DISTINCT");
        assertThat(ada.query("SELECT name FROM item GROUP BY id")).containsExactly("a", "b");
        assertThat(ada.query(ALL)).containsExactly("1");
    }

    @ParameterizedTest
    @CsvSource({"never, 25P02", "always, no error"})
    void anErrorAbortsAsWithTheRealDriver(String autosave, String next) throws SQLException {
        url += "&autosave=" + autosave;
        try (Client bob = tenant("bob")) {
            bob.begin(Connection.TRANSACTION_READ_COMMITTED);
            assertThat(stateOf(() -> bob.query("SELECT 1 / cents FROM pay"))).isEqualTo("22012");
            assertThat(stateOf(() -> bob.query(ALL))).isEqualTo(next);
            bob.connection.rollback();
            assertThat(bob.query(ALL)).containsExactly("0");
        }
    }

    @Test
    void aHarmlessOverloadOffThePathVouchesForNothing() throws SQLException {
        other.run("""
                CREATE FUNCTION public.tally(int) RETURNS bigint IMMUTABLE LANGUAGE sql AS 'SELECT 0::bigint';
                CREATE FUNCTION tally(bigint) RETURNS bigint STABLE LANGUAGE sql AS 'SELECT count(*) FROM pay'""");
        assertThat(stateOf(() -> ada.query("SELECT tally(1)"))).isEqualTo("42501");
    }

    @Test
    void aParentThatIsNewerThanTheSnapshotShowsNothing() throws SQLException {
        other.run("CREATE TABLE top (cents int); CREATE TABLE side () INHERITS (top)");
        ada.begin(Connection.TRANSACTION_REPEATABLE_READ);
        ada.query("TABLE item");
        other.run("ALTER TABLE base INHERIT top");
        assertThat(stateOf(() -> ada.query("TABLE top"))).isEqualTo("40001");
    }

    @Test
    void aMissingValueIsRefused() throws SQLException {
        try (Client nobody = new Client(url, new RewriteOptions(List.of("pay WHERE owner = :who"), Map.of()))) {
            assertThat(stateOf(() -> nobody.query(ALL))).isEqualTo("42501");
        }
    }
}
