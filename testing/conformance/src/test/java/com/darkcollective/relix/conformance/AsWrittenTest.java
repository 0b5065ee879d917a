package com.darkcollective.relix.conformance;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.darkcollective.relix.analysis.Binder;
import com.darkcollective.relix.analysis.SymbolTable;
import com.darkcollective.relix.ast.Kind;
import com.darkcollective.relix.ast.RelNode;
import com.darkcollective.relix.ast.notation.Notation;
import com.darkcollective.relix.ast.script.Script;
import com.darkcollective.relix.ast.source.SourceText;
import com.darkcollective.relix.conformance.engine.Engines;
import com.darkcollective.relix.conformance.engine.JdbcEngine;
import com.darkcollective.relix.optimizer.QueryOptimizer;
import com.darkcollective.relix.sql.InputDialect;
import com.darkcollective.relix.sql.Sql;
import com.darkcollective.relix.sql.SqlDialect;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** What needs no change goes back to PostgreSQL as it was written, also by way of the notation. */
class AsWrittenTest {
    private static final String TABLES = """
            CREATE TABLE w (id INTEGER, a INTEGER, b INTEGER, d DATE, ts TIMESTAMP, v VARCHAR, c CHAR(3));
            CREATE TABLE other (k INTEGER, name VARCHAR PRIMARY KEY, note TEXT);
            INSERT INTO w VALUES (1, 1, 2, '2024-01-01', '2024-01-01 12:00', 'a ', 'a'), (2, 1, 3, NULL, NULL, 'b', 'c'),
              (3, 1, NULL, '2024-01-03', '2024-01-02', NULL, NULL), (4, 3, 4, '2024-01-02', '2024-01-02', 'd', 'd'),
              (5, NULL, 9, NULL, '2024-01-02', 'e', 'e'), (6, 0, NULL, '2024-01-01', NULL, 'f', 'g');
            """;

    private static final SymbolTable SYMBOLS = SymbolTable.of(read(TABLES, SymbolTable.empty()));

    private static JdbcEngine postgres;

    @BeforeAll
    static void start() {
        postgres = Engines.newPostgres(Engines.postgres().url());
        postgres.execute(TABLES.replace("CREATE TABLE", "CREATE TEMPORARY TABLE"));
        postgres.execute("INSERT INTO w (id, d, ts) VALUES (7, '300000-01-01', '2024-01-01')");
    }

    @AfterAll
    static void stop() {
        if (postgres != null) {
            postgres.close();
        }
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '"', textBlock = """
            (a, b) > (1, 2)                      |
            (a, b) <= (1, 2) AND id > 0          |
            (a, b, id) >= (1, 2, 1)              |
            (1, 2) < (a, b)                      | (a, b) > (1, 2)
            (a, b) > (0 + 1, 2)                  | (a, b) > (1, 2)
            (d, id) > (ts, 1)                    |
            (v, id) > ('b', 1)                   |
            (a, b) IN ((1, 2), (3, 4))           |
            ((a, b) IN ((1, 2), (3, 4))) IS NULL |
            a > 1 OR (a = 1 AND b > 2)           |
            d > ts                               |
            v = c                                |
            COALESCE(c, v, 'z') = 'a'            |
            CAST(d AS TIMESTAMP) > ts            |
            """)
    void aConditionComesBack(String condition, String expected) {
        String query = "SELECT id FROM w WHERE " + condition;
        RelNode plan = optimized(query);
        for (RelNode each : List.of(plan, reread(plan))) {
            String sql = written(each, SqlDialect.POSTGRESQL);
            assertThat(sql.replace("w.", "").replaceAll("\\s+", " ")).contains(expected == null ? condition : expected);
            assertThat(ids(sql)).isEqualTo(ids(query));
        }
    }

    @Test
    void anotherEngineIsGivenWhatARowComparisonMeans() {
        assertThat(written(optimized("SELECT id FROM w WHERE (a, b) > (1, 2)"), SqlDialect.DUCKDB))
                .contains(" OR ");
    }

    @Test
    void aRowComparisonIsPushedDownAndRejectsNulls() {
        RelNode plan = optimized("SELECT id FROM other LEFT JOIN w ON k = id WHERE (a, b) > (1, 2)");

        assertThat(plan.contains(Kind.LEFT_OUTER_JOIN)).isFalse();
        assertThat(plan.toString()).contains("σ (w.a, w.b) > (1, 2) (w[");
    }

    @Test
    void aChangeBetweenVarcharAndTextHidesNoKeyAndNoColumn() {
        assertThat(optimized("SELECT DISTINCT name::text FROM other").contains(Kind.DISTINCT))
                .isFalse();
        RelNode union = optimized(
                "SELECT * FROM (SELECT name FROM other UNION ALL SELECT note FROM other) AS u WHERE name = 'q'");
        assertThat(written(union, SqlDialect.POSTGRESQL)).contains("note = 'q'");
    }

    @Test
    void theNotationComparesNoVolatileRow() {
        assertThatThrownBy(() -> Binder.bind(Notation.parseRelation("σ (Rand(), a) > (0.5, 1) (w)"), SYMBOLS))
                .hasMessageContaining("volatile");
    }

    @Test
    void aDateMayNotFitATimestampUnlessItIsOnlyCompared() {
        assertThat(optimized("SELECT CAST(d AS TIMESTAMP) FROM w").mayFail()).isTrue();
        assertThat(optimized("SELECT COALESCE(d, ts) FROM w").mayFail()).isTrue();
        assertThat(optimized("SELECT CAST(current_date AS TIMESTAMP)").mayFail())
                .isFalse();
        assertThat(reread(optimized("SELECT d < ts FROM w")).mayFail()).isFalse();
    }

    @Test
    void anInferredParameterIsNotNarrowedByBeingPrinted() {
        RelNode plan = optimized("SELECT id FROM w WHERE a > $1 AND b > $2::integer");

        assertThat(written(reread(plan), SqlDialect.POSTGRESQL)).contains("> $1", "CAST($2 AS INTEGER)");
    }

    private static RelNode optimized(String query) {
        return QueryOptimizer.standard()
                .optimize(read(query, SYMBOLS).queries().get(0), SYMBOLS)
                .plan();
    }

    private static RelNode reread(RelNode plan) {
        return Binder.bind(Notation.parseRelation(plan.toString()), SYMBOLS).plan();
    }

    private static String written(RelNode plan, SqlDialect dialect) {
        return Sql.writer(dialect).withTargetCollation().write(plan).text();
    }

    /** The first column in order, or the state of the error. */
    private static List<String> ids(String sql) {
        try (Statement statement = postgres.connection().createStatement();
                ResultSet rows = statement.executeQuery(sql + " ORDER BY 1")) {
            List<String> ids = new ArrayList<>();
            while (rows.next()) {
                ids.add(rows.getString(1));
            }
            return ids;
        } catch (SQLException failure) {
            return List.of(failure.getSQLState());
        }
    }

    private static Script read(String sql, SymbolTable symbols) {
        return Sql.reader(InputDialect.POSTGRESQL).read(new SourceText("test.sql", sql), symbols);
    }
}
