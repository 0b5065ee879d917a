package com.darkcollective.relix.sql;

import static org.assertj.core.api.Assertions.assertThat;

import com.darkcollective.relix.ast.RelNode;
import org.junit.jupiter.api.Test;

/** How the placeholders of written SQL map to the parameters of the query. */
class ParameterTest {
    @Test
    void followsAParameterThatMoves() {
        WrittenSql sql = write("SELECT x.a + ? FROM (SELECT a FROM t WHERE b = ?) x ORDER BY 1 LIMIT 5");
        assertThat(sql.parameters()).containsExactly(1, 2);
        assertThat(write("SELECT a FROM t WHERE b = $2 AND a = $1").parameters())
                .containsExactly(2, 1);
    }

    @Test
    void listsAParameterOnceForEachCopy() {
        WrittenSql sql = write("SELECT a FROM t WHERE b + ? BETWEEN a AND ?");
        assertThat(sql.parameters()).containsExactly(1, 1, 2);
        assertThat(sql.text().chars().filter(c -> c == '?')).hasSize(3);
    }

    @Test
    void countsQuestionMarksFromTheStartOfEachStatement() {
        RelNode second = Shop.read(
                        InputDialect.POSTGRESQL, "SELECT a FROM t WHERE a = ?; SELECT '?' FROM t WHERE b = ?")
                .queries()
                .get(1);
        assertThat(Sql.writer(SqlDialect.DUCKDB).write(second).parameters()).containsExactly(1);
    }

    @Test
    void refusesTwoStylesInOneStatement() {
        Shop.assertFault("SELECT 1 FROM t WHERE a = ? AND b = ▸$1", "mixing ? with $1 is not supported");
    }

    private static WrittenSql write(String sql) {
        return Sql.writer(SqlDialect.POSTGRESQL).withPositionalParameters().write(Shop.plan(sql));
    }
}
