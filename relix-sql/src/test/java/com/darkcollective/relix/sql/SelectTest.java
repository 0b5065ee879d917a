package com.darkcollective.relix.sql;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.darkcollective.relix.analysis.Binder;
import com.darkcollective.relix.analysis.BindingException;
import com.darkcollective.relix.ast.RelNode;
import com.darkcollective.relix.ast.notation.Notation;
import com.darkcollective.relix.ast.operand.ArithmeticOperand;
import com.darkcollective.relix.ast.operand.ZeroDivisor;
import com.darkcollective.relix.ast.source.SourceText;
import com.darkcollective.relix.ast.source.SyntaxException;
import java.util.List;
import java.util.function.Supplier;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class SelectTest {
    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '~', textBlock = """
            SELECT * FROM t                                              | t
            SELECT a, b, s FROM t AS x                                   | t AS x
            (SELECT ALL x.* FROM t x)                                    | t AS x
            SELECT b, a, a, a + 1 c, s AS from FROM t                    | π b, a, a → a, a + 1 → c, s → `from` (t)
            SELECT DISTINCT B FROM T                                     | δ (π b (t))
            SELECT * FROM t, u, t z                                      | (t × u) × t AS z
            SELECT * FROM t, u JOIN t z ON f > b                         | t × (u ⨝ f > b t AS z)
            SELECT * FROM t CROSS JOIN u LEFT OUTER JOIN t z ON TRUE     | (t × u) ⟕ TRUE t AS z
            SELECT * FROM t FULL JOIN u RIGHT JOIN t z ON f > 1 ON FALSE | t ⟗ FALSE (u ⟖ f > 1 t AS z)
            SELECT * FROM t WHERE (a > 1 AND b BETWEEN 2 AND 3) AND s IS NOT NULL | σ a > 1 ∧ b ≥ 2 ∧ b ≤ 3 ∧ s IS NOT NULL (t)
            SELECT * FROM t WHERE a NOT BETWEEN 2 AND 3 OR NOT b != 1 AND s ISNULL | σ a < 2 ∨ a > 3 ∨ ¬(b ≠ 1) ∧ s IS NULL (t)
            SELECT * FROM t WHERE a NOT IN (1, '2') AND s NOT LIKE 'x%'  | σ a ∉ {1, 2} ∧ s NOT LIKE 'x%' (t)
            SELECT * FROM t WHERE a - b - 1 * -a<-2 IS NULL              | σ (((a - b) - (1 * (-a))) < -2) IS NULL (t)
            SELECT * FROM u WHERE d > '2026-01-01'                       | σ d > DATE '2026-01-01' (u)
            SELECT min(a) AS m, count(*), count(DISTINCT b) n FROM t     | γ MIN(a) → m, COUNT(*) → count, COUNT(DISTINCT b) → n (t)
            SELECT sum(a) n, b FROM t GROUP BY t.b HAVING sum(a) > 1     | σ n > 1 (γ SUM(a) → n, b (t))
            SELECT (b + 1) * 2 c FROM t GROUP BY b + 1, s                | π group_key * 2 → c (γ b + 1 → group_key, s (t))
            SELECT b + 1 k, s FROM t GROUP BY k, 2                       | γ b + 1 → k, s (t)
            SELECT b AS a FROM t GROUP BY a, b                           | π b → a (γ b, a (t))
            SELECT v.s FROM big v WHERE a > 1                            | π s (σ a > 1 (Big AS v))
            """)
    void translates(String sql, String algebra) {
        RelNode plan = Shop.plan(sql);
        assertThat(plan.isBound()).isTrue();
        assertThat(normalized(plan)).isEqualTo(normalized(Notation.parseRelation(algebra)));
        assertThat(normalized(Notation.parseRelation(plan.toString()))).isEqualTo(normalized(plan));
    }

    private static String normalized(RelNode plan) {
        return Binder.bind(plan, Shop.SYMBOLS).plan().toString();
    }

    @ParameterizedTest
    @CsvSource(delimiter = ';', quoteCharacter = '~', textBlock = """
            SELECT 7 / 2, -7 / 2, 7.0 / 2, 7 % 4                  ; 3|-3|3.5|3    ; 3.5|-3.5|3.5|3
            SELECT a FROM t WHERE s LIKE 'x\\_y' OR a = 4          ; 1 4           ; 4
            SELECT a FROM t WHERE s LIKE 'x!_y' ESCAPE '!'        ; 1             ; 1
            SELECT a FROM t WHERE s ILIKE 'z'                     ; 4             ; 4
            SELECT a FROM t WHERE b NOT IN (0, NULL) OR a = 3     ; 3             ; 3
            SELECT b, count(*), count(s) FROM t GROUP BY 1        ; 0|1|0 7|2|2 NULL|1|1 ; 0|1|0 7|2|2 NULL|1|1
            SELECT count(*), max(a) FROM t WHERE FALSE            ; 0|NULL        ; 0|NULL
            SELECT 5 FROM t HAVING TRUE                           ; 5             ; 5
            SELECT b > 1 AND TRUE FROM t WHERE a = 1 GROUP BY b > 1 ; true        ; true
            SELECT avg(a) FROM t                                  ; 2.5           ; 2.5
            SELECT t.a, d + 1 FROM t JOIN u ON t.a = u.a          ; 1|2026-02-01  ; 1|2026-02-01
            """)
    void givesTheRowsOfEachDialect(String sql, String postgresql, String duckdb) {
        assertThat(Shop.rows(InputDialect.POSTGRESQL, sql)).isEqualTo(postgresql);
        assertThat(Shop.rows(InputDialect.DUCKDB, sql)).isEqualTo(duckdb);
    }

    @Test
    void recordsWhatAZeroDivisorGives() {
        assertThat(Shop.plan("SELECT b / 0, b % 0, f / 0 FROM t, u").expressions())
                .extracting(each -> ((ArithmeticOperand) each).onZero())
                .containsOnly(ZeroDivisor.FAILS);
        assertThat(Shop.read(InputDialect.DUCKDB, "SELECT b / 0, b // 0, b % 0, f % 0 FROM t, u")
                        .queries()
                        .get(0)
                        .expressions())
                .extracting(each -> ((ArithmeticOperand) each).onZero())
                .containsExactly(ZeroDivisor.IEEE, ZeroDivisor.NULL, ZeroDivisor.NULL, ZeroDivisor.IEEE);
    }

    @Test
    void typesAndNamesFollowTheDialect() {
        String sql = "SELECT avg(a), 1e2, -2147483648 AS Low FROM t";
        assertThat(heading(InputDialect.POSTGRESQL, sql))
                .containsExactly("avg NUMBER", "?column? DECIMAL(3,0)", "low INTEGER");
        assertThat(heading(InputDialect.DUCKDB, sql)).containsExactly("avg(a) DOUBLE", "1e2 DOUBLE", "Low INTEGER");
    }

    @Test
    void quotedNamesKeepTheirCaseOnlyInPostgresql() {
        assertThat(heading(InputDialect.POSTGRESQL, "CREATE TABLE q (\"A\" int, a text); SELECT A, \"A\" FROM q"))
                .containsExactly("a STRING", "A INTEGER");
        assertThat(heading(InputDialect.DUCKDB, "SELECT \"A\" FROM \"T\"")).containsExactly("a INTEGER");
        assertThat(Shop.fault("SELECT \"A\" FROM t")).isEqualTo("1:8 unknown column A; did you mean \"a\"?");
        assertThat(Shop.fault("SELECT a FROM \"T\"")).isEqualTo("1:15 unknown relation T; did you mean \"t\"?");
    }

    @Test
    void findsTablesInSchemas() {
        assertThat(heading(InputDialect.POSTGRESQL, "CREATE TABLE s.t (z date); SELECT s.t.z, s.t.*, t.z FROM s.t"))
                .containsExactly("z DATE", "z DATE", "z DATE");
    }

    @Test
    void aFailedQueryLeavesTheOthers() {
        SourceText source =
                new SourceText("q.sql", "SELECT ';' FROM; SELECT nope FROM t; SELECT * FROM u; SELECT 'open");
        List<Supplier<RelNode>> queries = Sql.reader(InputDialect.POSTGRESQL)
                .readLazily(source, Shop.SYMBOLS)
                .queries();
        assertThat(queries).hasSize(4);
        assertThatThrownBy(queries.get(0)::get).isInstanceOf(SyntaxException.class);
        assertThatThrownBy(queries.get(1)::get).isInstanceOf(BindingException.class);
        assertThat(queries.get(2).get()).hasToString("u");
        assertThatThrownBy(queries.get(3)::get).hasMessageContaining("never closed");
    }

    private static List<String> heading(InputDialect dialect, String sql) {
        return Shop.read(dialect, sql).queries().get(0).heading().stream()
                .map(column -> column.name() + " " + column.type())
                .toList();
    }
}
