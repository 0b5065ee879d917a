package com.darkcollective.relix.sql;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.darkcollective.relix.ast.RelNode;
import com.darkcollective.relix.ast.notation.Notation;
import com.darkcollective.relix.ast.source.LimitException;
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

    @Test
    void refusesANumberTooHighToBindUpTo() {
        assertThat(Notation.parseExpression("$1000000")).hasToString("$1000000");
        assertThatThrownBy(() -> Notation.parseExpression("$999999999"))
                .isInstanceOf(LimitException.class)
                .hasMessageContaining("past the limit of 1,000,000");
    }

    private static WrittenSql write(String sql) {
        return Sql.writer(SqlDialect.POSTGRESQL).withPositionalParameters().write(Shop.plan(sql));
    }
}
