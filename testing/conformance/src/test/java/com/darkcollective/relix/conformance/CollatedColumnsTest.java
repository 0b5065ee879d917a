package com.darkcollective.relix.conformance;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.darkcollective.relix.analysis.SymbolTable;
import com.darkcollective.relix.analysis.reference.ReferenceEvaluator;
import com.darkcollective.relix.ast.RelNode;
import com.darkcollective.relix.conformance.engine.Engines;
import com.darkcollective.relix.conformance.engine.JdbcEngine;
import com.darkcollective.relix.optimizer.QueryOptimizer;
import com.darkcollective.relix.sql.InputDialect;
import com.darkcollective.relix.sql.Sql;
import com.darkcollective.relix.sql.SqlDialect;
import com.darkcollective.relix.sql.SqlReader;
import com.darkcollective.relix.sql.SqlWriter;
import com.darkcollective.relix.sql.UnsupportedSqlException;
import com.darkcollective.relix.testkit.answer.Rows;
import java.util.List;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** A column that ignores case or trailing blanks does so wherever its table is, and in whatever is computed from it. */
class CollatedColumnsTest {
    private static final String TABLE = """
            CREATE TABLE t (id int, n text COLLATE NOCASE, p text, r text COLLATE %s);
            INSERT INTO t VALUES (1, 'Ab', 'ab', 'a'), (2, 'aB', 'aB', 'a '), (3, 'École', 'école', 'b'), (4, 'éCOLE', 'a  ', NULL)""";

    private static final SqlReader READER = Sql.reader(InputDialect.DUCKDB);
    private static final SymbolTable SYMBOLS = READER.readSchema(TABLE.formatted("RTRIM"));

    private static JdbcEngine duckDb;
    private static JdbcEngine sqlite;

    @BeforeAll
    static void load() {
        duckDb = Engines.newDuckDb();
        duckDb.execute(TABLE.formatted("C"));
        sqlite = new JdbcEngine(
                SqlDialect.SQLITE,
                "jdbc:sqlite::memory:",
                TABLE.formatted("RTRIM").split(";", -1));
    }

    @AfterAll
    static void close() {
        duckDb.close();
        sqlite.close();
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "n = 'AB'",
                "n = 'ÉCOLE'",
                "n <> 'école'",
                "n IN ('école', 'x')",
                "n NOT IN ('ab', 'x')",
                "n LIKE 'é%'",
                "substr(n, 1, 1) = 'A'",
                "n || 'x' = 'abX'",
                "coalesce(n, 'x') = 'AB'",
                "CASE WHEN id > 1 THEN n END = 'AB'",
                "p COLLATE NOCASE = 'ÉCOLE'",
                "n COLLATE \"C\" = 'aB'",
                "n COLLATE \"C\" = p",
                "length(n) = 2"
            })
    void aTestIsDuckDbsOnEitherEngine(String test) {
        String query = "SELECT id FROM t WHERE " + test;
        List<List<Object>> rows = duckDb.query(query);
        assertThat(rows).isNotEmpty();
        for (JdbcEngine engine : List.of(duckDb, sqlite)) {
            String sql = Sql.writer(engine.dialect()).write(plan(query)).text();
            Rows.assertSame(engine.query(sql), rows, false, sql);
        }
        Rows.assertSame(ReferenceEvaluator.over(SYMBOLS).evaluate(plan(query)).rows(), rows, false, query);
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "SELECT id FROM t WHERE p = n AND id < 3",
                "SELECT id FROM t WHERE substr(n, 1, 2) < 'AC' AND id < 3",
                "SELECT count(*) FROM t WHERE id < 3 GROUP BY n || 'x'",
                "SELECT count(*) FROM (SELECT DISTINCT n FROM t WHERE id < 3)",
                "SELECT a.id FROM t a JOIN t b ON a.p = b.n WHERE a.id < 3",
                "SELECT count(*) FROM t WHERE id < 3 GROUP BY p COLLATE NOCASE"
            })
    void whatSqliteWouldGetWrongOutsideAsciiIsRefused(String query) {
        SqlWriter writer = Sql.writer(SqlDialect.SQLITE);
        assertThatThrownBy(() -> writer.write(plan(query)))
                .isInstanceOf(UnsupportedSqlException.class)
                .hasMessageContainingAll("NOCASE", "--approximate");
        String sql = writer.withApproximation().write(plan(query)).text();
        Rows.assertSame(sqlite.query(sql), duckDb.query(query), false, sql);
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '"', textBlock = """
            SELECT count(*) FROM t WHERE r = 'a'                                      | 2
            SELECT count(*) FROM t WHERE substr(r, 1, 2) = 'a'                        | 2
            SELECT count(*) FROM t a JOIN t b ON a.p = b.r                            | 2
            SELECT count(DISTINCT coalesce(r, p)) FROM t                              | 2
            SELECT count(*) FROM (SELECT DISTINCT CASE WHEN id < 3 THEN r END FROM t) | 2
            SELECT count(*) FROM (SELECT DISTINCT max(r) FROM t GROUP BY id)          | 3
            SELECT count(*) FROM t WHERE (SELECT r FROM t WHERE id = 2) = 'a'         | 4
            """)
    void trailingBlanksAreIgnored(String query, long count) {
        String sql = Sql.writer(SqlDialect.SQLITE).write(plan(query)).text();
        Rows.assertSame(sqlite.query(sql), List.of(List.of(count)), false, sql);
        Rows.assertSame(
                ReferenceEvaluator.over(SYMBOLS).evaluate(plan(query)).rows(), List.of(List.of(count)), false, query);
    }

    private static RelNode plan(String query) {
        return QueryOptimizer.standard()
                .optimize(READER.readQuery(query, SYMBOLS), SYMBOLS)
                .plan();
    }
}
