package com.darkcollective.relix.conformance.federation;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.darkcollective.relix.analysis.SymbolTable;
import com.darkcollective.relix.conformance.engine.Engines;
import com.darkcollective.relix.conformance.engine.JdbcEngine;
import com.darkcollective.relix.conformance.oracle.Agreement;
import com.darkcollective.relix.conformance.oracle.Plans;
import com.darkcollective.relix.conformance.oracle.Reply;
import com.darkcollective.relix.engine.Federation;
import com.darkcollective.relix.engine.Source;
import com.darkcollective.relix.sql.UnsupportedSqlException;
import java.sql.SQLException;
import java.time.Instant;
import java.time.ZoneId;
import java.util.List;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.EnabledIf;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Two PostgreSQL sources, of which one has functions and types of its own, answer as one database that has it all. */
@EnabledIf("com.darkcollective.relix.conformance.engine.Engines#hasPostgres")
class NativeCallsAcrossSourcesTest {
    private static final String ZONE = "America/New_York";

    private static final String DOCS = """
            CREATE EXTENSION citext;
            CREATE TYPE mood AS ENUM ('low', 'high');
            CREATE DOMAIN small AS INTEGER CHECK (VALUE < 10);
            CREATE FUNCTION twice(INTEGER) RETURNS INTEGER LANGUAGE sql IMMUTABLE AS 'SELECT $1 * 2';
            CREATE FUNCTION lower(INTEGER) RETURNS INTEGER LANGUAGE sql IMMUTABLE AS 'SELECT $1 - 1';
            CREATE TABLE docs (id small, j JSONB, nick citext, moods mood[], flags BIT(2), grade NUMERIC, closes TIME, seen TIMESTAMPTZ);
            INSERT INTO docs VALUES (1, '{"k": "a", "o": {"p": 1.50}}', 'Fox', '{low}', '10', 'NaN', '24:00', '2024-11-03 05:30+00'),
              (2, '{"k": "b"}', 'owl', '{high,low}', '01', 2.5, '08:00', '2024-05-01 02:00+00'), (0, NULL, NULL, NULL, NULL, NULL, NULL, NULL);
            """;

    private static final String TAGS = """
            CREATE TABLE tags (id INTEGER, name TEXT);
            INSERT INTO tags VALUES (1, 'a'), (2, 'x'), (4, 'b');
            """;

    private static JdbcEngine whole;
    private static Federation federation;

    @BeforeAll
    static void load() {
        whole = Engines.newPostgres(Engines.postgres().newDatabase());
        whole.execute(DOCS + TAGS + "SET TIME ZONE '" + ZONE + "'");
        federation = Federation.of(List.of(source("one", TAGS), source("two", DOCS)), ZoneId.of(ZONE));
    }

    private static Source source(String name, String script) {
        String url = Engines.postgres().newDatabase();
        try (JdbcEngine database = Engines.newPostgres(url)) {
            database.execute(script);
        }
        return Source.jdbc(name, url);
    }

    @AfterAll
    static void close() {
        whole.close();
        federation.close();
    }

    private static Reply run(String query) {
        return Reply.of(federation.plan(Plans.optimized(query, federation.symbols())));
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "SELECT twice(21), initcap('ab cd'), CAST('high'::mood > 'low' AS TEXT) AS higher",
                "SELECT lower(id), twice(id) FROM docs WHERE nick = 'FOX' AND 'low' = ANY (moods) AND flags & B'10' = B'10'",
                "SELECT t.id, d.j ->> 'o' AS o FROM docs d JOIN tags t ON d.j ->> 'k' = t.name",
                "SELECT t.id, d.j @> '{\"k\": \"a\"}' AS has FROM tags t LEFT JOIN docs d ON d.id = t.id",
                "SELECT t.name, d.id FROM docs d JOIN tags t ON twice(d.id) = t.id",
                "SELECT t.name FROM docs d JOIN tags t ON d.id = t.id WHERE d.nick = 'FOX' OR t.name = 'q'",
                "SELECT d.j #>> '{o,p}' AS p, count(*) FROM docs d JOIN tags t ON d.id <= t.id GROUP BY 1",
                "SELECT t.name, d.closes FROM docs d JOIN tags t ON d.id = t.id WHERE d.closes > TIME '23:59:59.999999' OR t.id = 2",
                "SELECT d.seen, CAST(d.seen AS DATE) AS day, date_trunc('day', d.seen) AS start, d.seen + t.id * INTERVAL '1 day' AS later,"
                        + " extract(hour FROM d.seen) AS hour, to_char(d.seen, 'DD HH24') FROM docs d JOIN tags t ON d.id = t.id",
                "SELECT t.id FROM docs d JOIN tags t ON d.id = t.id WHERE d.seen < '2024-05-01' OR t.name = 'q'"
            })
    void answersAsOneDatabase(String query) throws SQLException {
        assertThat(new Agreement(false, false).inValues(Reply.of(whole.connection(), query), run(query)))
                .isEmpty();
    }

    @Test
    void carriesANaNButDoesNotComputeWithIt() {
        String join = " FROM docs d JOIN tags t ON d.id = t.id WHERE t.name = 'a'";
        assertThat(run("SELECT d.grade" + join).rows()).containsExactly(List.of(Double.NaN));
        assertThatThrownBy(() -> run("SELECT d.grade + t.id" + join)).hasMessageContaining("NaN in column grade");
    }

    @Test
    void sendsAUsersFunctionToNoOtherSource() {
        assertThatThrownBy(() -> run("SELECT twice(id) FROM tags"))
                .isInstanceOf(UnsupportedSqlException.class)
                .hasMessageContaining("twice");
    }

    @Test
    void readsAScriptsRowsInTheZone() {
        SymbolTable symbols = Plans.declare(
                federation.symbols(),
                "CREATE TABLE own (at TIMESTAMPTZ); INSERT INTO own VALUES ('2024-11-03 01:30'), (DATE '2024-01-01')");
        assertThat(Reply.of(federation.plan(Plans.optimized("SELECT at FROM own", symbols)))
                        .rows())
                .containsExactly(
                        List.of(Instant.parse("2024-11-03T06:30:00Z")), List.of(Instant.parse("2024-01-01T05:00:00Z")));
    }
}
