package com.darkcollective.relix.ast.notation;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.darkcollective.relix.ast.Column;
import com.darkcollective.relix.ast.RelNode;
import com.darkcollective.relix.ast.Type;
import com.darkcollective.relix.ast.operand.AttributeOperand;
import com.darkcollective.relix.ast.operand.FunctionCall;
import com.darkcollective.relix.ast.operand.LiteralOperand;
import com.darkcollective.relix.ast.operand.NegationOperand;
import com.darkcollective.relix.ast.script.Script;
import com.darkcollective.relix.ast.script.TableFunction;
import com.darkcollective.relix.ast.script.View;
import com.darkcollective.relix.ast.source.RelixException;
import com.darkcollective.relix.ast.source.SourceText;
import com.darkcollective.relix.ast.source.SyntaxException;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class ParserTest {
    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '@', textBlock = """
            select a>=1 and not b<=2 or c!=3 (project a->b (R))    | σ a ≥ 1 ∧ ¬(b ≤ 2) ∨ c ≠ 3 (π a → b (R))
            RENAME V(a,b)(GROUP k (SORT a ASC NULLS LAST(R)))      | ρ V (a, b) (γ k (τ a (R)))
            LIMIT 0, 1 (DISTINCT(PROJECT {} (WINDOW f() OVER () (R)))) | λ 1 (δ (π ∅ (ω f() OVER () (R))))
            A >< p B LJOIN p C RJOIN p D FJOIN p E SEMI p F ANTI p G | A ⨝ p B ⟕ p C ⟖ p D ⟗ p E ⋉ p F ▷ p G
            A JOIN B CROSS C DIV D COMPOSE E                       | A ⋈ B × C ÷ D ∘ E
            A UNION B UALL C OUNION D DIFF E SYMDIFF F INTER G     | A ∪ B ⊎ C ⊔ D − E ∆ F ∩ G
            A - B Δ C union all D                                  | A − B ∆ C ⊎ D
            A ∪ (B ∩ (C × D))                                      | A ∪ B ∩ C × D
            ((A − B) − C)                                          | A − B − C
            σ a − 1 = −2 ∧ b = "it's ""so"" " (R)                  | σ a - 1 = -2 ∧ b = 'it''s "so" ' (R)
            σ a IN (1, 2) AND b NOT IN {3} AND c ∈ ∅ (R)           | σ a ∈ {1, 2} ∧ b ∉ {3} ∧ c ∈ {} (R)
            σ a = b IS UNKNOWN (R)                                 | σ (a = b) IS UNKNOWN (R)
            δ σ(p)(πa (R)) /* why */ ; -- and how                  | δ (σ p (π a (R)))
            Sample ⋈ δ (Values) − all                              | `Sample` ⋈ δ (`Values`) − `all`
            π .5, 1e3, date '2026-3-1', SUM(x) OVER (ROWS 2 PRECEDING) (R) | π 0.5, DOUBLE '1000', DATE '2026-03-01', SUM(x) OVER (ROWS BETWEEN 2 PRECEDING AND CURRENT ROW) (R)
            """)
    void readsOtherSpellings(String written, String printed) {
        assertThat(Notation.parseRelation(written)).hasToString(printed);
    }

    @Test
    void aCallsParenthesisTouchesItsName() {
        assertThat(Notation.parseRelation("τ Abs(x) (R)").expressions().get(0)).isInstanceOf(FunctionCall.class);
        assertThat(Notation.parseRelation("τ x (R)").expressions().get(0)).isInstanceOf(AttributeOperand.class);
    }

    @Test
    void aSignBelongsToItsNumber() {
        assertThat(Notation.parseExpression("-5")).isEqualTo(LiteralOperand.of(-5));
        assertThat(Notation.parseExpression("-(5)")).isInstanceOf(NegationOperand.class);
    }

    @Test
    void readsEveryKindOfStatement() {
        Script script = Notation.parse("\uFEFFT := [\r\n| a |\r\n| 1 |\r\n];\r\ns.V\u00A0:= { δ (T) };;\r\n"
                + "def f(n: NUMBER, m: string): relation := { σ a > n (T) };\r\nquery { f(1, 'x') }; QUERY s.V; T ∪ T");
        assertThat(script.declarations()).map(each -> each.name().toString()).containsExactly("T", "s.V", "f");
        assertThat(((View) script.declarations().get(1)).body()).hasToString("δ (T)");
        assertThat(((TableFunction) script.declarations().get(2)).parameters())
                .map(Column::type)
                .containsExactly(Type.NUMBER, Type.STRING);
        assertThat(script.queries()).map(RelNode::toString).containsExactly("f(1, 'x')", "s.V", "T ∪ T");
    }

    @Test
    void aScriptNeedsNoQuery() {
        assertThat(Notation.parse(" -- nothing").queries()).isEmpty();
    }

    @Test
    void nodesKnowTheirPlace() {
        RelNode join = Notation.parse(new SourceText("q.relix", "query {\n  A ⨝ x > 1 B }"))
                .queries()
                .get(0);
        assertThat(join.location()).hasToString("q.relix:2:5");
        assertThat(join.expressions().get(0).operands().get(0).location()).hasToString("q.relix:2:7");
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '@', textBlock = """
            σ a > (R)                       | 10 | expected the operator's input
            σ a = b(R)                      | 11 | after a space
            σ a < b < c (R)                 | 9  | but found '<'
            σ a AND OR (R)                  | 9  | expected an expression, but found 'OR'
            σ a IS 5 (R)                    | 8  | expected NULL, TRUE
            σ a = 'x (R)                    | 7  | this string is never closed
            σ a = E'\\q' (R)                | 9  | unknown escape
            σ a = DATE '2026-02-30' (R)     | 12 | '2026-02-30' is not a valid DATE
            σ a = 1x (R)                    | 7  | malformed number
            σ a & b (R)                     | 5  | unexpected character '&'
            σ a LIKE b ESCAPE 'xy' (R)      | 19 | an escape is one character
            σ (a, b) = 1 (R)                | 12 | ANY
            π a#0 (R)                       | 5  | counting starts at 1
            π CAST(a AS INTEGR) (R)         | 13 | did you mean INTEGER?
            π CAST(a AS DECIMAL(2,3)) (R)   | 13 | there is no type DECIMAL(2,3)
            γ a GROUPING SETS {(2)} (R)     | 21 | no key at position 2
            SAMPLE 2 (R)                    | 8  | from 0 to 1
            VALUES (a) {(1), (2, 3)}        | 18 | this row has 2 cells, but the heading has 1 column
            δ (R                            | 5  | but found the end of the text
            A ∪                             | 4  | expected a relation
            R /* x                          | 3  | this comment is never closed
            query A query B                 | 9  | expected ';'
            def f(a: INT, A: INT) := { R }  | 15 | two parameters are named A
            """)
    void refusesAtThePlace(String text, int column, String problem) {
        assertThatThrownBy(() -> Notation.parse(text))
                .isInstanceOf(SyntaxException.class)
                .hasMessageStartingWith("<text>:1:" + column + ": ")
                .hasMessageContaining(problem);
    }

    @Test
    void damagedTextIsReadOrRefusedCleanly() {
        String text =
                "T := [\n|a|'b'|\n|1|x|\n]; table U (a: INT PRIMARY KEY); query { ρ V (a → b) (γ a, SUM(DISTINCT -b /? 2.5e1) → n "
                        + "GROUPING SETS {(1)} (T[a] AS t ⨝ (a, $1) = ANY { U } ∧ CHAR(2) E'\\u0041' ∈ {x#2} VALUES (c) {(1)})) }";
        assertThat(Notation.parse(text).queries()).hasSize(1);
        for (int start = 0; start < text.length(); start++) {
            for (int end = start + 1; end <= text.length(); end++) {
                try {
                    for (RelNode query : Notation.parse(text.substring(0, start) + text.substring(end))
                            .queries()) {
                        assertThat(Notation.parseRelation(query.toString())).isEqualTo(query);
                    }
                } catch (RelixException refusal) {
                    assertThat(refusal.location().isKnown()).isTrue();
                }
            }
        }
    }
}
