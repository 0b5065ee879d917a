package com.darkcollective.relix.optimizer.internal;

import static org.assertj.core.api.Assertions.assertThat;

import com.darkcollective.relix.analysis.SymbolTable;
import com.darkcollective.relix.ast.notation.Notation;
import com.darkcollective.relix.optimizer.DeclinedRewrite;
import com.darkcollective.relix.optimizer.OptimizationCode;
import com.darkcollective.relix.optimizer.QueryOptimizer;
import java.util.stream.Collectors;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** All that the optimizer says of what it left, with the findings separated by semicolons. */
class ExplanationTest {
    private static final SymbolTable SYMBOLS = SymbolTable.of(Notation.parse("""
            table A (id: INTEGER, x: INTEGER);
            table B (k: INTEGER, y: INTEGER);
            table N (n: NUMBER);
            Drawn := { SAMPLE 0.5 (B) };
            def above(m: INTEGER): relation := { σ y > m (B) };
            def tenths(m: INTEGER): relation := { σ 10 / y > m (B) };
            """));

    private static String why(QueryOptimizer optimizer, String query) {
        return optimizer.explaining().optimize(Notation.parseRelation(query), SYMBOLS).declined().stream()
                .map(DeclinedRewrite::toString)
                .collect(Collectors.joining("; "));
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '"', textBlock = """
            σ v > 1 (VALUES (v: INTEGER) {(1), (2)})                     | ""
            WITH w := { A } (σ x > 1 (w) ⊎ w)                            | WITH-001 the WITH query w got no filter from its readers: one of them needs all its rows; INLINE-001 w.x > 1 stopped above w: the rows of w are shared with other reads
            σ k > 1 (above(1))                                           | INLINE-001 above.k > 1 stopped above above(…): the body of a table function is not inlined
            σ x > 1 (RECURSIVE r := { A } THEN { π x, id (r) })          | WITH-003 A.x > 1 stopped above RECURSION: the recursive step needs the rows that it would drop
            σ m > 1 (π id, SCALAR { γ MAX(y) (B) } → m (A))              | SEL-003 m > 1 stopped above π: m comes from a subquery, which would run twice
            σ g > 1 (γ x + 1 → g, COUNT(*) → c (A))                      | SEL-007 g > 1 stopped above γ: g is a computed key
            σ x > 1 (γ id, x, COUNT(*) → c GROUPING SETS {(1, 2), (1)} (A)) | SEL-007 A.x > 1 stopped above γ: A.x is missing from a grouping set
            σ $1 = 1 (γ COUNT(*) → c (A))                                | SEL-007 CAST($1 AS INTEGER IMPLICIT) = 1 stopped above γ: this γ gives a row even for no input
            σ x > Rand() (γ x, COUNT(*) → c (A))                         | SEL-007 CAST(A.x AS DOUBLE IMPLICIT) > Rand() stopped above γ: Rand() is volatile
            σ c > 1 ∧ 10 / x > 1 (γ x, COUNT(*) → c (A))                 | SEL-007 c > 1 stopped above γ: c is an aggregate; SEL-007 10 / A.x > 1 stopped above γ: 10 / A.x may fail, and must not overtake the filters before it
            σ CAST(n AS STRING) = '1.0' (δ (N))                          | SEL-008 CAST(N.n AS STRING) = '1.0' stopped above δ: it can distinguish values that are equal, such as 1.0 and 1.00
            σ x > Rand() (ω COUNT(*) OVER (PARTITION BY x) → c (A))      | WINDOW-001 CAST(A.x AS DOUBLE IMPLICIT) > Rand() stopped above ω: Rand() is volatile
            σ x > 1 (SAMPLE 0.5 SEED 1 (A))                              | SEL-008 A.x > 1 stopped above SAMPLE: no rule moves a filter into a sample
            σ x > Rand() (A ⊎ B)                                         | SEL-006 CAST(A.x AS DOUBLE IMPLICIT) > Rand() stopped above ⊎: Rand() is volatile
            σ x > SCALAR { γ MAX(y) (B) } (A ⊎ B)                        | SEL-006 A.x > SCALAR { γ MAX(B.y) → `MAX(y)` (B[y]) } stopped above ⊎: a copy would run its subquery twice
            σ 10 / x > 1 (A − B)                                         | SEL-009 10 / A.x > 1 stopped above −: 10 / A.x may fail
            σ x > 1 (A ⊔ B)                                              | SEL-009 A.x > 1 stopped above ⊔: the branches of ⊔ have different columns
            σ id > 1 (A ÷ π y → x (B))                                   | SEL-005 A.id > 1 stopped above ÷: no rule moves a filter into ÷
            σ id > 1 (A ∘ π y → x, k (B))                                | SEL-005 A.id > 1 stopped above ∘: no rule moves a filter into ∘
            """)
    void aFilterStopsAboveAnOperator(String query, String expected) {
        assertThat(why(QueryOptimizer.standard(), query)).isEqualTo(expected);
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '"', textBlock = """
            σ Nz(x, 0) = 0 (A ⟖ id = k B)         | JOIN-004 ⟖ stayed an outer join: Nz(A.x, 0) = 0 can be true of padded rows; SEL-005 Nz(A.x, 0) = 0 stopped above ⟖: it must see the rows that ⟖ pads
            σ Nz(x, 0) = Nz(y, 0) (A ⟕ id = k B)  | JOIN-004 ⟕ stayed an outer join: Nz(A.x, 0) = Nz(B.y, 0) can be true of padded rows; SEL-005 Nz(A.x, 0) = Nz(B.y, 0) stopped above ⟕: it reads both inputs
            σ x IS NULL (A ⟗ id = k B)            | JOIN-004 ⟗ stayed an outer join: A.x IS NULL is true of padded rows; SEL-005 A.x IS NULL stopped above ⟗: it must see the rows that ⟗ pads
            σ Nz(y, 1) + x IS NULL (A ⟕ id = k B) | JOIN-004 ⟕ stayed an outer join: Nz(B.y, 1) + A.x IS NULL can be true of padded rows; SEL-005 Nz(B.y, 1) + A.x IS NULL stopped above ⟕: Nz(B.y, 1) + A.x may overflow INTEGER
            σ x > Rand() (A ⟕ id = k B)           | SEL-005 CAST(A.x AS DOUBLE IMPLICIT) > Rand() stopped above ⟕: Rand() is volatile
            σ y > Rand() (A ⟖ id = k B)           | SEL-005 CAST(B.y AS DOUBLE IMPLICIT) > Rand() stopped above ⟖: Rand() is volatile
            A ⟖ id = k ∧ y > 1 B                  | JOIN-002 B.y > 1 stayed in the condition of ⟖: ⟖ keeps the rows that fail it
            A ⨝ id = k ∧ 10 / y > 1 B             | JOIN-002 10 / B.y > 1 stayed in the condition of ⨝: 10 / B.y may fail
            A ⨝ id = k ∧ $1 = 1 B                 | ""
            """)
    void aFilterStopsAtAJoin(String query, String expected) {
        assertThat(why(QueryOptimizer.standard(), query)).isEqualTo(expected);
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '"', textBlock = """
            σ x * id > 1 (A ⨝ id = k B)                      | SEL-005 A.x * A.id > 1 stopped above ⨝: A.x * A.id may overflow INTEGER
            λ 1 (π SCALAR { γ SUM(-y) → s (σ k = id (B)) } → m (A)) | SUB-003 SCALAR { γ SUM(-B.y) → s (σ B.k = A.id (B)) } stayed a subquery: -B.y may overflow INTEGER, and a join would compute it on other rows
            σ ¬EXISTS { σ k + 1 = id (B) } (A)               | SUB-002 EXISTS { σ B.k + 1 = A.id (B[k]) } stayed a subquery: B.k + 1 may overflow INTEGER, and a join would compute it on other rows
            σ x - 1 = ANY { N } (A)                          | SUB-001 A.x - 1 = ANY { N } stayed a subquery: A.x - 1 may overflow INTEGER, and a join would compute it on other rows
            """)
    void saysWhatMayOverflow(String query, String expected) {
        assertThat(why(QueryOptimizer.standard(), query)).isEqualTo(expected);
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '"', textBlock = """
            λ 1 (A LATERAL τ y (σ k = id (B)))        | LATERAL-002 LATERAL τ stayed lateral: a join would lose the order of its rows
            A LATERAL Drawn                           | LATERAL-001 LATERAL ρ stayed lateral: a SAMPLE with no SEED is volatile
            A LATERAL tenths(1)                       | LATERAL-001 LATERAL tenths(…) stayed lateral: 10 / B.y may fail
            A LATERAL BARRIER (σ k = id (B))          | LATERAL-002 LATERAL BARRIER stayed lateral: it reads A.id elsewhere than in a filter that can be lifted out; LATERAL-003 LATERAL BARRIER stayed lateral: it reads the outer row behind a barrier, which no join may enter
            A LATERAL σ 10 / k = id (B)               | LATERAL-002 LATERAL σ stayed lateral: 10 / B.k may fail
            A LATERAL σ k = id ∧ EXISTS { Drawn } (B) | LATERAL-002 LATERAL σ stayed lateral: a SAMPLE with no SEED is volatile; SUB-001 EXISTS { π ∅ (SAMPLE 0.5 (B)) } stayed a subquery: a SAMPLE with no SEED is volatile, and a join would compute it on other rows
            """)
    void aLateralStays(String query, String expected) {
        assertThat(why(QueryOptimizer.standard(), query)).isEqualTo(expected);
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '"', textBlock = """
            σ x = 1 (A) ∆ σ id = 2 (A)              | SEL-010 ∆ of two filters was not merged: no rule merges ∆
            σ x = 1 (A) ∪ σ y = 2 (B)               | ""
            σ x = 1 (A) ∪ A                         | ""
            A ∪ σ x = 1 (A)                         | ""
            π id (σ x = 1 (A)) ∩ π id (σ x = 2 (A)) | SEL-010 ∩ of two filters was not merged: equal rows could pass one filter and fail it too
            π id (σ x = 1 (A)) − π id (σ x = 2 (A)) | SEL-010 − of two filters was not merged: equal rows could pass one filter and fail it too
            σ x > 0 ∧ 10 / x = 1 (A) ∪ σ id = 2 (A) | SEL-010 ∪ of two filters was not merged: 10 / A.x may fail
            σ id = 2 (A) − σ x > 0 ∧ 10 / x = 1 (A) | SEL-010 − of two filters was not merged: 10 / A.x may fail
            """)
    void aSetOperationStays(String query, String expected) {
        assertThat(why(QueryOptimizer.standard(), query)).isEqualTo(expected);
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '"', textBlock = """
            π SCALAR { γ MAX(y) (σ y > x (λ 2 (B))) } → m (τ x (A))      | SUB-003 SCALAR { γ MAX(B.y) → `MAX(y)` (σ B.y > A.x (λ 2 (B[y]))) } stayed a subquery: a join would lose the order of its rows; SEL-008 B.y > A.x stopped above λ: filtering first would change which rows the limit keeps
            A LATERAL λ 1 (σ y > x + Rand() (ω COUNT(*) OVER (PARTITION BY y) → c (B))) | LATERAL-002 LATERAL λ stayed lateral: Rand() is volatile; WINDOW-001 CAST(B.y AS DOUBLE IMPLICIT) > CAST(A.x AS DOUBLE IMPLICIT) + Rand() stopped above ω: Rand() is volatile
            τ x (A) LATERAL λ 1 (B ⟕ y > x N)                            | LATERAL-002 LATERAL λ stayed lateral: a join would lose the order of its rows; JOIN-002 B.y > A.x stayed in the condition of ⟕: ⟕ keeps the rows that fail it
            A LATERAL λ 1 (N LATERAL tenths(x))                          | LATERAL-002 LATERAL λ stayed lateral: 10 / B.y may fail; LATERAL-001 LATERAL tenths(…) stayed lateral: 10 / B.y may fail
            """)
    void looksInsideSubqueriesAndLaterals(String query, String expected) {
        assertThat(why(QueryOptimizer.standard(), query)).isEqualTo(expected);
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '"', textBlock = """
            σ y > 1 (Drawn)                | INLINE-001 Drawn.y > 1 stopped above Drawn: the rule is switched off
            σ x > 1 (ρ V (A))              | SEL-004 V.x > 1 stopped above ρ: the rule is switched off
            σ x > 1 (π x, id + 1 → z (A))  | SEL-003 A.x > 1 stopped above π: the rule is switched off
            σ x > 1 (σ id > 1 (τ x (A)))   | SEL-008 A.x > 1 stopped above τ: the rule is switched off; SEL-008 A.id > 1 stopped above τ: the rule is switched off
            σ x > 1 (σ id > 1 (A))         | ""
            σ x > 1 (BARRIER (A))          | BARRIER-001 A.x > 1 stopped above BARRIER: the rule is switched off
            σ x > 1 (A × B)                | SEL-005 A.x > 1 stopped above ×: the rule is switched off
            σ y > 1 (A × B)                | SEL-005 B.y > 1 stopped above ×: the rule is switched off
            σ $1 = 1 (A × B)               | SEL-005 CAST($1 AS INTEGER IMPLICIT) = 1 stopped above ×: the rule is switched off
            σ y IS NOT NULL (A ⟕ id = k B) | JOIN-004 ⟕ stayed an outer join: the rule is switched off; SEL-005 B.y IS NOT NULL stopped above ⟕: it must see the rows that ⟕ pads
            A ⨝ x > 1 B                    | JOIN-002 A.x > 1 stayed in the condition of ⨝: the rule is switched off
            A LATERAL B                    | LATERAL-001 LATERAL B stayed lateral: the rule is switched off
            A LATERAL Drawn                | LATERAL-001 LATERAL Drawn stayed lateral: a SAMPLE with no SEED is volatile
            σ x = 1 (A) ∩ σ id = 2 (A)     | SEL-010 ∩ of two filters was not merged: the rule is switched off
            """)
    void namesTheRuleThatIsOff(String query, String expected) {
        assertThat(why(QueryOptimizer.standard().without(OptimizationCode.values()), query))
                .isEqualTo(expected);
    }
}
