package com.darkcollective.relix.jdbc.rewrite;

import static org.assertj.core.api.Assertions.assertThat;

import java.sql.SQLException;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** Which statements are rewritten, and why the others are not. */
class DecisionsTest extends OnPostgres {
    @ParameterizedTest
    @CsvSource(delimiter = '#', quoteCharacter = '`', textBlock = """
            NO_GAIN     # SELECT name FROM item WHERE id = 1
            NO_GAIN     # SELECT name FROM item JOIN tag ON item = id WHERE 1 = 1 AND id = 2
            NOT_A_QUERY # INSERT INTO tag SELECT DISTINCT id, name FROM item WHERE false RETURNING 1
            UNREAD      # WITH w AS (DELETE FROM tag RETURNING 1) SELECT DISTINCT id FROM item
            UNREAD      # SELECT DISTINCT id, {fn ucase(name)} FROM item
            EFFECTS     # SELECT a.id FROM item a JOIN item b ON a.id = b.id FOR UPDATE
            EFFECTS     # SELECT DISTINCT id, random() < 2 FROM item
            EFFECTS     # SELECT DISTINCT id, %s_noisy(id) FROM item
            FAILED      # SELECT DISTINCT id FROM item LEFT JOIN locking ON true
            UNCERTAIN   # SELECT DISTINCT id FROM item LEFT JOIN counting ON true
            UNCERTAIN   # SELECT DISTINCT id FROM item LEFT JOIN pg_catalog.pg_am ON true
            """)
    void runsAsWritten(Reason reason, String sql) throws SQLException {
        other.run("""
                CREATE FUNCTION %s_noisy(int) RETURNS int IMMUTABLE LANGUAGE plpgsql AS $$BEGIN RAISE NOTICE 'hi'; RETURN 1; END$$;
                CREATE VIEW locking AS SELECT label FROM tag FOR UPDATE;
                CREATE SEQUENCE s; CREATE VIEW counting AS SELECT nextval('s')""".formatted(schema));
        app.same(sql.formatted(schema));
        assertThat(app.reason).isEqualTo(reason);
    }

    @Test
    void aCorrelatedAggregateBecomesAJoinOnceItsTableIsLarge() throws SQLException {
        String query =
                "SELECT count(*) FROM sale s WHERE n > ? AND n < (SELECT avg(n) FROM sale t WHERE t.shop = s.shop)";
        other.run("CREATE TABLE sale (shop int, n int) WITH (autovacuum_enabled = off); ANALYZE sale");
        app.same(query, 5);
        assertThat(app.reason).isEqualTo(Reason.NO_GAIN);
        other.run("INSERT INTO sale SELECT i % 50, i FROM generate_series(1, 1000) i; ANALYZE sale");
        app.rewritten(query + " -- another text", 5);
        assertThat(app.rewrite.rules()).contains("SUB-003");
    }

    @Test
    void connectionsShareAPlan() throws SQLException {
        app.rewritten(DISTINCT);
        other.rewritten(DISTINCT);
        assertThat(other.rewrite).isSameAs(app.rewrite);
    }

    @Test
    void aParameterMustBeBoundAsItIsUsed() throws SQLException {
        String query = "SELECT DISTINCT id, id / ? FROM item WHERE name <> ?";
        assertThat(app.rewritten(query, 2, "x")).containsExactly("1|0", "2|1");
        app.rewritten(query, 3_000_000_000L, "x");
        assertThat(app.same(query, 2.0, "x")).containsExactly("1|0.5", "2|1");
        assertThat(app.reason).isEqualTo(Reason.PARAMETERS);
        assertThat(stateOf(() -> app.query(query, 2, 3))).isEqualTo("42883");
        assertThat(stateOf(() -> app.query(query, 2))).isEqualTo("22023");
    }

    @Test
    void aStringMeetsPaddedTextAsItWould() throws SQLException {
        other.run("CREATE TABLE padded (id int PRIMARY KEY, c char(3)); INSERT INTO padded VALUES (1, 'a')");
        app.rewritten("SELECT DISTINCT id, c = ?, c IN (?, ?), c < ?, c || ? FROM padded", "a ", "a  ", "b", "a ", " ");
    }

    @Test
    void namesAreTheServers() throws SQLException {
        other.run("""
                CREATE TABLE "Item" (id int PRIMARY KEY); INSERT INTO "Item" VALUES (7);
                CREATE TABLE "a""b?'c" (id int PRIMARY KEY, j jsonb); INSERT INTO "a""b?'c" VALUES (8, '{"k": 1}')""");
        assertThat(app.rewritten("SELECT DISTINCT a.id, b.id FROM \"Item\" a, ITEM b"))
                .containsExactly("7|1", "7|2");
        assertThat(app.rewritten("SELECT DISTINCT id, j ?? 'k' FROM \"a\"\"b?'c\""))
                .containsExactly("8|t");
    }

    @Test
    void aTableThatWasMissingIsFoundOnceItIsMade() throws SQLException {
        String query = "SELECT DISTINCT id FROM late";
        assertThat(stateOf(() -> app.query(query))).isEqualTo("42P01");
        other.run("CREATE TABLE late (id int PRIMARY KEY)");
        app.rewritten(query);
    }
}
