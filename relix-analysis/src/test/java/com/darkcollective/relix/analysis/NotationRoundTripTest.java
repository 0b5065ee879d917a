package com.darkcollective.relix.analysis;

import static org.assertj.core.api.Assertions.assertThat;

import com.darkcollective.relix.ast.RelNode;
import com.darkcollective.relix.ast.notation.Notation;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** A bound plan prints as text that binds to an equivalent plan, however its names clash. */
class NotationRoundTripTest {
    private static final SymbolTable SYMBOLS = SymbolTable.of(Notation.parse("""
            table A (id: INTEGER, x: INTEGER);
            table B (x: INTEGER, y: BIGINT);
            table s.Cased (v: INTEGER, `V`: INTEGER, `a b`: STRING, `A B`: STRING, `null`: DATE);
            Twice := { π A.x, B.x (A × B) };
            def above(n: INTEGER): relation := { σ y > n (B) };
            """));

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '@', textBlock = """
            A ⨝ id = y σ y > 5 (B)                      | A ⨝ A.id = B.y σ B.y > 5 (B)
            σ x#2 > id#1 (A × A)                        | σ A.x#2 > A.id#1 (A × A)
            π x#2 (Twice AS t)                          | π t.x#2 (Twice AS t)
            π `V`, `v`, `A B`, `null` (s.Cased)         | π Cased.`V`, Cased.`v`, Cased.`A B`, Cased.`null` (s.Cased)
            π x, x, id → id, 1 + 1 (A)                  | π A.x, A.x → A.x, A.id → id, 1 + 1 (A)
            γ x, sum(id) → total, COUNT(*) (A[x, id])   | γ A.x, SUM(A.id) → total, COUNT(*) (A[x, id])
            γ x, id → k GROUPING SETS {(1), (2)} (A)    | γ A.x, A.id → k GROUPING SETS {(1), (2)} (A)
            σ x > 1 (ρ (x → id, id → x) (A))            | σ A.x > 1 (ρ (A.id → x, A.x → id) (A))
            σ k > 1 (ρ V (x → k) (ρ W (A)))             | σ V.k > 1 (ρ V (id, k) (ρ W (A)))
            σ x > y (A ⋈ B)                             | σ A.x > B.y (A ⋈ B)
            σ x > y (A ⊔ B)                             | σ A.x > B.y (A ⊔ B)
            σ x > 1 (A ⋉ x#1 = x#2 A)                   | σ A.x > 1 (A ⋉ A.x#1 = A.x#2 A)
            σ EXISTS { σ x = x#2 (A) } (A)              | σ EXISTS { σ A.x = A.x#2 (A) } (A)
            A LATERAL π y, id (above(x) AS f)           | A LATERAL π f.y, A.id → A.id (above(A.x) AS f)
            """)
    void printsTheNamesThatResolve(String written, String printed) {
        assertThat(bind(written)).hasToString(printed);
        assertRoundTrip(bind(written));
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "σ `SUM(x)` > 1 (γ SUM(x) (A))",
                "σ x#2 > 1 (A ∘ B × A × A)",
                "σ id > 1 (A ÷ π x (B))",
                "σ x > 1 (A ∪ B − ALL A)",
                "σ x#2 > 1 (ω RANK() OVER (PARTITION BY x ORDER BY id) → x (A))",
                "σ x#3 > x#1 (WITH A := { A ⊎ A } (A × A × A AS t))",
                "σ id > 1 (RECURSIVE n := { A } THEN { π id + 1, x (σ id < 5 (n)) })",
                "A ⨝ EXISTS { B × σ x#2 = x#3 (A) } A",
                "A OUTER LATERAL (A LATERAL σ x#1 = x#2 + x#3 (A))",
                "σ (id, x) ≠ ALL { π x, x#2 (B) } ∧ x > SCALAR { γ MAX(x) (A) } (A)",
                "σ x#2 = 1 (VALUES (q.x: BIGINT, q.x: INTEGER) {(NULL, 1)} × ∅ (r: DATE))",
                "λ $1 (σ x = $2 ∧ x / 1e0 > 0.5 ∧ CASE WHEN x > 1 THEN NULL ELSE y END = 1 (B))",
                "ρ V (ρ () (π ∅ (A[])))",
            })
    void survivesPrinting(String written) {
        assertRoundTrip(bind(written));
    }

    @Test
    void aPartPrintedAloneNamesItsFreeColumns() {
        RelNode lateral = bind("A LATERAL σ y = id (B)");
        assertThat(lateral.children().get(1)).hasToString("σ B.y = A.id (B)");
        assertThat(lateral.children().get(1).expressions().get(0)).hasToString("B.y = A.id");
    }

    @Test
    void aLongChainOfJoinsSurvivesPrinting() {
        String joins = IntStream.range(1, 10_000)
                .mapToObj(i -> " ⨝ t" + (i - 1) + ".x = t" + i + ".id A AS t" + i)
                .collect(Collectors.joining());
        assertRoundTrip(bind("A AS t0" + joins));
    }

    private static void assertRoundTrip(RelNode plan) {
        assertThat(bind(plan.toString())).isEqualTo(plan).hasSameHashCodeAs(plan);
    }

    private static RelNode bind(String text) {
        return Binder.bind(Notation.parseRelation(text), SYMBOLS).plan();
    }
}
