package com.darkcollective.relix.conformance;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.darkcollective.relix.analysis.SymbolTable;
import com.darkcollective.relix.ast.notation.Notation;
import com.darkcollective.relix.ast.script.Script;
import com.darkcollective.relix.ast.source.SourceText;
import com.darkcollective.relix.optimizer.QueryOptimizer;
import com.darkcollective.relix.sql.InputDialect;
import com.darkcollective.relix.sql.Sql;
import com.darkcollective.relix.sql.SqlDialect;
import com.darkcollective.relix.sql.SqlWriter;
import com.darkcollective.relix.sql.UnsupportedSqlException;
import com.darkcollective.relix.sql.WrittenSql;
import java.util.function.Function;
import org.junit.jupiter.api.Test;

/** The SQL reads as a person would write it. */
class WrittenTextTest {
    private static final String TABLES = "CREATE TABLE a (id int, x int); CREATE TABLE b (id int, y int);";

    private static WrittenSql write(SqlWriter writer, String query) {
        Script script =
                Sql.reader(InputDialect.POSTGRESQL).read(new SourceText("query", TABLES + query), SymbolTable.empty());
        return writer.write(QueryOptimizer.standard()
                .optimize(script.queries().get(0), SymbolTable.of(script))
                .plan());
    }

    private static String text(String query) {
        return write(Sql.writer(SqlDialect.POSTGRESQL), query).text();
    }

    @Test
    void needlessSubqueriesGoAndNamesStay() {
        assertThat(
                        text(
                                "SELECT k, count(*) AS n FROM (SELECT x AS k FROM a AS one) AS s WHERE k > 1 GROUP BY k HAVING count(*) > 2 ORDER BY n DESC LIMIT 3"))
                .isEqualTo("""
                SELECT x AS k, COUNT(*) AS n
                FROM a AS one
                WHERE x > 1
                GROUP BY x
                HAVING COUNT(*) > 2
                ORDER BY n DESC
                LIMIT 3""");
    }

    @Test
    void aWithQueryThatIsReadTwiceIsWrittenOnce() {
        assertThat(
                        text(
                                "WITH w AS (SELECT x, sum(id) AS s FROM a GROUP BY x) SELECT p.x FROM w AS p JOIN w AS q ON p.s < q.s"))
                .startsWith("WITH w AS (")
                .containsOnlyOnce("GROUP BY");
    }

    @Test
    void aCharIsPaddedForAPatternWhereItMayBeStoredShort() {
        String query = "CREATE TABLE codes (c char(4)); SELECT c FROM codes WHERE c LIKE 'x___'";
        assertThat(write(Sql.writer(SqlDialect.DUCKDB), query).text()).contains("RPAD(");
        assertThat(text(query)).contains("c LIKE 'x___'");
    }

    @Test
    void aGroupedSubqueryStaysUncorrelated() {
        assertThat(text("SELECT x FROM a WHERE id IN (SELECT id FROM b GROUP BY id HAVING sum(y) > 1)"))
                .contains(" IN (")
                .doesNotContain("EXISTS");
    }

    @Test
    void noArgumentIsComputedInsideABarrier() {
        String declarations = """
                table A (id: INTEGER); table B (y: INTEGER);
                Mine := { BARRIER (σ id > 1 (A)) };
                def below(most: INTEGER): relation := { σ id < most (Mine) };
                """;
        SymbolTable symbols = SymbolTable.of(Notation.parse(declarations));
        Function<String, String> written = query -> Sql.writer(SqlDialect.POSTGRESQL)
                .write(QueryOptimizer.standard()
                        .optimize(Notation.parseRelation(query), symbols)
                        .plan())
                .text();
        assertThat(written.apply("B LATERAL below(y)")).contains("OFFSET 0");
        assertThatThrownBy(() -> written.apply("B LATERAL below(10 // y)"))
                .isInstanceOf(UnsupportedSqlException.class)
                .hasMessageContaining("inside a security barrier");
    }

    @Test
    void aCopiedParameterSaysWhichItIs() {
        String query = "SELECT y FROM a JOIN b ON a.id = b.id WHERE y > ? AND a.id = ?";
        WrittenSql positional = write(Sql.writer(SqlDialect.POSTGRESQL).withPositionalParameters(), query);
        assertThat(positional.parameters()).containsExactly(2, 2, 1);
        assertThat(positional.text()).doesNotContain("$");
    }

    @Test
    void passingALimitOfTheTargetIsAWarning() {
        WrittenSql sql =
                write(Sql.writer(SqlDialect.SQLITE), "SELECT x FROM a" + " UNION ALL SELECT y FROM b".repeat(500));
        assertThat(sql.warnings()).singleElement().asString().contains("set operation branches", "500");
    }

    @Test
    void whatATargetLacksIsRefusedWithTheReason() {
        assertThatThrownBy(() -> write(
                        Sql.writer(SqlDialect.SQLITE),
                        "SELECT y FROM a, LATERAL (SELECT y FROM b WHERE b.id = a.id ORDER BY random() LIMIT 1) AS l"))
                .isInstanceOf(UnsupportedSqlException.class)
                .hasMessageContaining("LATERAL for SQLite: it has no lateral joins");
    }
}
