package com.darkcollective.relix.conformance.federation;

import static org.assertj.core.api.Assertions.assertThat;

import com.darkcollective.relix.conformance.engine.Engines;
import com.darkcollective.relix.conformance.engine.JdbcEngine;
import com.darkcollective.relix.engine.Federation;
import com.darkcollective.relix.engine.Fetch;
import com.darkcollective.relix.engine.Source;
import com.darkcollective.relix.sql.SqlDialect;
import com.darkcollective.relix.testkit.answer.Rows;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.EnumMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** Keys leave the answer as one DuckDB gives it, and spare a large table in each kind of database. */
class KeyFiltersTest {
    private static final String NUMBERS = """
            CREATE TABLE digit (d INTEGER);
            INSERT INTO digit VALUES (0), (1), (2), (3), (4), (5), (6), (7), (8), (9);
            CREATE TABLE n AS SELECT a.d + 10 * b.d + 100 * c.d + 1000 * e.d + 10000 * f.d AS i
              FROM digit a, digit b, digit c, digit e, digit f;
            """;
    private static final String FACT = """
            CREATE TABLE fact (id INTEGER PRIMARY KEY, k INTEGER, g INTEGER, word TEXT UNIQUE);
            INSERT INTO fact SELECT i, NULLIF(i % 1000, 999), i % 7, '{"w\\, ' || i FROM n;
            """;
    private static final String PICK = """
            CREATE TABLE pick (id INTEGER PRIMARY KEY, f INTEGER, far BIGINT, g INTEGER, word TEXT, tag INTEGER);
            INSERT INTO pick SELECT i, 8 * i, CAST(i AS BIGINT) * 10000000 + 5, i % 5, '{"w\\, ' || (8 * i), i % 500
              FROM n WHERE i < 12000;
            """;
    private static final String TAG = """
            CREATE TABLE tag (id INTEGER PRIMARY KEY, name TEXT, k INTEGER);
            INSERT INTO tag SELECT i, 't' || i, NULLIF(i, 3) FROM n WHERE i < 500;
            """;

    private static final Map<SqlDialect, Federation> WITH_FACTS_IN = new EnumMap<>(SqlDialect.class);
    private static JdbcEngine judge;

    @BeforeAll
    static void load(@TempDir Path folder) {
        judge = Engines.newDuckDb();
        judge.execute(NUMBERS + FACT + PICK + TAG);
        Source picks = source("picks", SqlDialect.DUCKDB, PICK, folder);
        Source tags = source("tags", SqlDialect.SQLITE, TAG, folder);
        List<SqlDialect> dialects = new ArrayList<>(List.of(SqlDialect.DUCKDB, SqlDialect.SQLITE));
        if (Engines.hasPostgres()) {
            dialects.add(SqlDialect.POSTGRESQL);
        }
        dialects.forEach(dialect ->
                WITH_FACTS_IN.put(dialect, Federation.of(source("facts", dialect, FACT, folder), picks, tags)));
    }

    private static Source source(String name, SqlDialect dialect, String table, Path folder) {
        String kind = dialect.name().toLowerCase(Locale.ROOT);
        String url = dialect == SqlDialect.POSTGRESQL
                ? Engines.postgres().newDatabase()
                : "jdbc:" + kind + ":" + folder.resolve(name + "_" + kind);
        new JdbcEngine(dialect, url, (NUMBERS + table + "ANALYZE").split(";")).close();
        return Source.jdbc(name, url);
    }

    @AfterAll
    static void close() {
        WITH_FACTS_IN.values().forEach(Federation::close);
        judge.close();
    }

    @ParameterizedTest(name = "{0}")
    @CsvSource(delimiter = '|', quoteCharacter = '"', textBlock = """
            more keys than a list holds | 12000 | SELECT count(*), sum(x.k * p.g) FROM fact x JOIN pick p ON p.f = x.id
            as many words               | 12000 | SELECT count(*), sum(x.k * p.g) FROM fact x JOIN pick p ON p.word = x.word
            keys that follow on         | 12000 | SELECT count(*), sum(x.k * p.g) FROM fact x JOIN pick p ON p.id = x.id
            keys too large for a column | 1     | SELECT x.k, p.id FROM fact x JOIN pick p ON p.far = x.id WHERE p.id < 900
            a key of two columns        | 500   | SELECT x.k, p.id FROM fact x JOIN pick p ON p.f = x.id AND p.g = x.g WHERE p.id < 500
            through another source      | 24    | SELECT x.k, p.id FROM fact x JOIN pick p ON p.f = x.id JOIN tag t ON t.id = p.tag WHERE t.name = 't7'
            through an aggregate        | 2     | SELECT t.name, s.c FROM tag t JOIN (SELECT k, count(*) c FROM fact GROUP BY k) s ON s.k = t.id WHERE t.name IN ('t1', 't2')
            out of an aggregate         | 2     | SELECT x.k, s.c FROM fact x JOIN (SELECT tag, count(*) c FROM pick GROUP BY tag HAVING min(id) < 2) s ON s.tag = x.id
            into a correlated subquery  | 200   | SELECT t.id, (SELECT id FROM fact WHERE k = t.id ORDER BY id DESC LIMIT 1) FROM tag t WHERE t.name IN ('t1', 't2')
            NOT IN                      | 10    | SELECT id FROM pick WHERE id < 10 AND far NOT IN (SELECT id FROM fact)
            NOT IN, a NULL member       | 300   | SELECT id, k NOT IN (SELECT k FROM fact WHERE g > 0) FROM tag WHERE id IN (1, 2)
            NOT IN, a NULL sought       | 15000 | SELECT id, k NOT IN (SELECT k FROM fact WHERE g = 0 AND k > 2) FROM tag WHERE id < 5
            NOT IN finds only a NULL    | 100   | SELECT id, far NOT IN (SELECT k FROM fact) FROM pick WHERE id IN (1, 2)
            NULL matches NULL           | 200   | SELECT t.id, x.id FROM tag t JOIN fact x ON x.k IS NOT DISTINCT FROM t.k WHERE t.id IN (2, 3)
            fewer rows than estimated   | 120   | SELECT x.k, p.id FROM fact x JOIN pick p ON p.f = x.id WHERE p.g >= p.tag
            a table that is read twice  | 100000 | SELECT count(*), sum(a.g * b.g) FROM fact a FULL JOIN tag t ON a.id = t.k FULL JOIN fact b ON b.id = t.id
            """)
    void theAnswerStandsAndFewRowsAreFetched(String name, long most, String sql) {
        List<List<Object>> expected = judge.query(sql);
        WITH_FACTS_IN.forEach((dialect, federation) -> {
            Run run = Run.of(federation, sql);
            Rows.assertSame(run.rows(), expected, false, dialect + "\n" + run.localSql());
            assertThat(facts(run).stream().mapToLong(Fetch::rows).sum())
                    .as("rows from %s", dialect)
                    .isLessThanOrEqualTo(most);
        });
    }

    @Test
    void keysTakeTheFormThatSuitsThemAndTheSource() {
        WITH_FACTS_IN.forEach((dialect, federation) -> {
            String scattered = sent(federation, "SELECT x.k, p.g FROM fact x JOIN pick p ON p.f = x.id");
            assertThat(scattered.split(";")).hasSize(dialect == SqlDialect.SQLITE ? 2 : 1);
            assertThat(scattered).contains(dialect == SqlDialect.SQLITE ? " IN (" : "= ANY (");
            assertThat(sent(federation, "SELECT x.k, p.g FROM fact x JOIN pick p ON p.id = x.id"))
                    .contains("id >= 0", "id <= 11999");
        });
    }

    private static String sent(Federation federation, String sql) {
        return facts(Run.of(federation, sql)).get(0).sql().orElseThrow();
    }

    private static List<Fetch> facts(Run run) {
        return run.fetches().stream()
                .filter(fetch -> fetch.source().equals("facts"))
                .toList();
    }
}
