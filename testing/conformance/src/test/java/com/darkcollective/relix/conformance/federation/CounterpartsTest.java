package com.darkcollective.relix.conformance.federation;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.darkcollective.relix.analysis.SymbolTable;
import com.darkcollective.relix.conformance.engine.Engines;
import com.darkcollective.relix.conformance.engine.JdbcEngine;
import com.darkcollective.relix.conformance.oracle.Plans;
import com.darkcollective.relix.conformance.oracle.Reply;
import com.darkcollective.relix.engine.Federation;
import com.darkcollective.relix.optimizer.QueryOptimizer;
import com.darkcollective.relix.sql.SqlDialect;
import com.darkcollective.relix.sql.UnsupportedSqlException;
import java.sql.SQLException;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.EnabledIf;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;
import org.junit.jupiter.params.provider.ValueSource;

/** Each of PostgreSQL's calls that DuckDB is given has PostgreSQL's values there, as a target and as the local engine. */
@EnabledIf("com.darkcollective.relix.conformance.engine.Engines#hasPostgres")
class CounterpartsTest {
    private static final String TABLE =
            "CREATE TABLE t (id INTEGER, n INTEGER, s TEXT, j %s, k JSON, a INTEGER[], w TEXT[], z TIMESTAMPTZ, m TIMESTAMP);";

    private static final String ROWS = """
            INSERT INTO t VALUES
            (1, 1, 'ab12-K', '{"a": "x\\"é", "b": {"c": 7}, "l": [1, "a", null]}', '{"a": 1, "a": "two"}', '{1,2}', '{a,"b c",NULL,"NULL"}', '2023-06-01 22:30:00+00', '2023-10-29 02:30:00'),
            (2, 0, 'a\nb', '["a", true, -3]', '[false]', '{}', '{}', '2023-10-29 00:30:00+00', '2023-03-26 02:30:00.25'),
            (3, -1, '', '"a"', '"a"', '{3,NULL}', '{"","x,y"}', '1999-12-31 23:59:59+00', '2000-01-01 00:00:00'),
            (4, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL),
            (5, 3, '\u212a,a,,é', 'null', 'null', '{NULL}', '{NULL}', 'infinity', '-infinity'),
            (6, NULL, 'k.AB', '{"": 1, "a": null, "l": []}', '{}', '{2,1,2}', '{ab}', '2024-02-29 12:00:00+00', '1987-06-05 00:03:02'),
            (7, 2, NULL, '5', '5', '{}', '{a}', NULL, NULL);
            """;

    private static JdbcEngine postgres;
    private static JdbcEngine duckDb;
    private static Federation federation;
    private static SymbolTable symbols;

    @BeforeAll
    static void load() {
        postgres = Engines.newPostgres(Engines.postgres().newDatabase());
        postgres.execute(TABLE.formatted("JSONB") + ROWS);
        duckDb = Engines.newDuckDb();
        duckDb.execute(TABLE.formatted("JSON").replace("INTEGER[]", "TEXT").replace("TEXT[]", "TEXT") + ROWS
                + "ALTER TABLE t ALTER a TYPE INTEGER[] USING '[' || a[2:-2] || ']';"
                + "ALTER TABLE t ALTER w TYPE TEXT[] USING '[' || w[2:-2] || ']'");
        federation = Federation.of();
        symbols = Plans.declare(federation.symbols(), TABLE.formatted("JSONB") + ROWS);
    }

    @AfterAll
    static void close() {
        postgres.close();
        duckDb.close();
        federation.close();
    }

    static Stream<String> exact() {
        return """
                j ->> 'a', j ->> s, j ->> '', k ->> 'a', j -> 'b' ->> 'c', j #>> '{b,c}', jsonb_extract_path_text(j, 'a')
                j ->> 0, j ->> -1, j ->> n, k ->> 0, j -> 'l' ->> 1, j -> 'l' ->> 2
                jsonb_typeof(j), json_typeof(k), jsonb_typeof(j -> 'a'), jsonb_array_length(j -> 'l'), j ? 'a', j ? s
                n = ANY (a), n <> ALL (a), s = ANY (w), n = ANY (ARRAY[1, NULL, id]), n = ANY ('{0, 3}'), s <> ALL (ARRAY['', 'x'])
                a[1], a[n], a[0], w[2], w[3], w[4], cardinality(a), array_length(a, 1), array_length(w, n), array_lower(a, 1), array_upper(w, 1)
                array_position(a, n), array_position(a, 2), a @> ARRAY[1], a @> a, a <@ ARRAY[1, 2, 3], a && ARRAY[n, 2], w @> '{a}', w && w
                array_to_string(a, ','), array_to_string(w, '--'), array_to_string(w, ''), array_to_string(a, s), cardinality(a || n), array_to_string(array_append(w, s), '/')
                cardinality(string_to_array(s, ',')), (string_to_array(s, ','))[2], cardinality(string_to_array(s, '')), cardinality(string_to_array('aé', s))
                s ~ '^a.b$', s ~ '^b', s ~ 'a$', s !~ '\\d{2}-', s ~ '(ab|x)[0-9]+', s ~ '', s ~ '[^a-z]', s ~ '\\.A', regexp_like(s, 'é$')
                s ~* '^k', s !~* '[a-b]{2}', s ~* '[^k]$', s SIMILAR TO 'a(b|_)%', s NOT SIMILAR TO '_.[A-Z]+'
                substring(s FROM '[0-9]+'), regexp_substr(s, 'a.*'), regexp_count(s, '[a,]'), regexp_replace(s, '[a-z]', '&'), regexp_replace(s, '[^a-z]+', '', 'g'), regexp_replace(s, '^.', '', 'g')
                z AT TIME ZONE 'Europe/Oslo', m AT TIME ZONE 'Europe/Oslo', z AT TIME ZONE 'Etc/GMT+5', m AT TIME ZONE 'UTC'
                to_char(m, 'YYYY-MM-DD HH24:MI:SS.US'), to_char(z, 'DD Mon YYYY, HH12 AM'), to_char(CAST(m AS DATE), 'YYYYMMDD"T"')
                """.lines();
    }

    @ParameterizedTest
    @MethodSource("exact")
    void givesPostgreSqlsValues(String items) throws SQLException {
        String query = "SELECT id, " + items + " FROM t";
        Reply expected = Reply.of(postgres.connection(), query);
        String written = Plans.written(query, symbols, QueryOptimizer.standard(), SqlDialect.DUCKDB);
        assertThat(rows(Reply.of(federation.plan(Plans.optimized(query, symbols)))))
                .as("run")
                .isEqualTo(rows(expected));
        assertThat(rows(Reply.of(duckDb.connection(), written))).as(written).isEqualTo(rows(expected));
    }

    @Test
    void aScriptsValuesHaveTheTextThatPostgreSqlGivesThem() throws SQLException {
        String script = """
                CREATE TABLE spelt (j JSONB, u UUID);
                INSERT INTO spelt VALUES ('{"bb":[1.50,1e2,-0,1E-2,{}],"é":"\\u00e9\\/\\n\\u0001","c":1, "c":[ ]}', '{0B9F6C1EAAAA4BBB8CCC00000000000D}');
                """;
        String query = "SELECT CAST(j AS TEXT), CAST(u AS TEXT) FROM spelt";
        postgres.execute(script);

        assertThat(Reply.of(federation.plan(Plans.optimized(query, Plans.declare(symbols, script))))
                        .rows())
                .isEqualTo(Reply.of(postgres.connection(), query).rows());
    }

    private static List<String> rows(Reply reply) {
        return reply.rows().stream()
                .map(row -> row.stream().map(CounterpartsTest::text).toList().toString())
                .sorted()
                .toList();
    }

    /** The drivers differ in the year that they give an infinity. */
    private static String text(Object value) {
        Object plain = value instanceof java.time.OffsetDateTime time ? time.toInstant() : value;
        return String.valueOf(plain).replaceFirst("^([-+])\\d{6,}-.*", "$1infinity");
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "j -> 'a'",
                "j #>> '{l,0}'",
                "a || 1",
                "a[1:2]",
                "s ~ s",
                "s ~ '\\w'",
                "s ~ '(a)\\1'",
                "s ~ '[[:alpha:]]'",
                "s ~* 'é'",
                "regexp_replace(s, 'a|ab', '')",
                "regexp_replace(s, 'a*', '-', 'g')",
                "z AT TIME ZONE '+02'",
                "z AT TIME ZONE 'CET'",
                "to_char(m, 'DDD')",
                "j = '1'",
                "j < j"
            })
    void isRefusedWithNoExactCounterpart(String item) {
        assertThatThrownBy(() -> Plans.written(
                        "SELECT " + item + " FROM t", symbols, QueryOptimizer.standard(), SqlDialect.DUCKDB))
                .isInstanceOf(UnsupportedSqlException.class);
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "j ->> 'b'",
                "cardinality('{{1},{2}}'::int[])",
                "('[0:1]={1,2}'::int[])[1]",
                "'[1.50]'::jsonb ->> 0"
            })
    void failsByNameOnAValueWithNoCounterpart(String item) {
        assertThatThrownBy(() -> Reply.of(federation.plan(Plans.optimized("SELECT " + item + " FROM t", symbols))))
                .hasMessageContaining("only PostgreSQL can");
    }
}
