package com.darkcollective.relix.optimizer.internal;

import static com.darkcollective.relix.optimizer.internal.QueryAssert.assertThatQuery;
import static org.assertj.core.api.Assertions.assertThat;

import com.darkcollective.relix.analysis.SymbolTable;
import com.darkcollective.relix.ast.Operand;
import com.darkcollective.relix.ast.notation.Notation;
import com.darkcollective.relix.ast.relation.ValuesNode;
import com.darkcollective.relix.ast.script.Check;
import com.darkcollective.relix.ast.script.Table;
import com.darkcollective.relix.optimizer.OptimizationCode;
import com.darkcollective.relix.optimizer.OptimizationResult;
import com.darkcollective.relix.optimizer.QueryOptimizer;
import java.util.List;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class SmallLawsTest {
    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            LIM_009   | λ 5, 2 (λ 3 (τ a, b (P)))                    | λ 5, 0 (τ a, b (P))
            LIM_009   | λ 1 (τ c (π a → c (λ 1, 2 (τ a, b (P)))))    | π a → c (λ 1, 1 (τ a, b (P)))
            SORT_005  | τ 1 + 0 * a, b, b (P)                        | τ 1 + 0 * a, b (P)
            SORT_006  | τ v (σ k = 1 (K))                            | σ k = 1 (K)
            PRED_005  | σ a ∈ {1, 2} ∧ a = 1 (P)                     | σ a = 1 (P)
            PRED_005  | σ a ∈ {1, 2, 3} ∧ b > 0 ∧ a ∈ {4, 3, 2} (P)  | σ a ∈ {2, 3} ∧ b > 0 (P)
            """)
    void rewrites(OptimizationCode code, String query, String expected) {
        assertThatQuery(query).with(code).fires(code).becomes(expected);
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            SET_001   | P ∩ P
            SET_001   | P − P
            SET_001   | π a (σ b > 0 (P)) − π a (P)
            SET_001   | P ∩ σ a > 0 (P)
            EMPTY_005 | ∅ (c: INTEGER, d: INTEGER) ∪ P
            """)
    void fires(OptimizationCode code, String query) {
        assertThatQuery(query).with(code).fires(code);
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            SET_001   | P ⊎ P
            SET_001   | P − σ a > 0 (P)
            SET_001   | π a (P) ∪ π b (P)
            SET_001   | σ Rand() < 0.5 (P) − σ Rand() < 0.5 (P)
            EMPTY_005 | ∅ (c: INTEGER, d: INTEGER) − P
            GROUP_005 | γ 1 → c, COUNT(*) → n (P)
            LIM_009   | λ 1 (τ b, a (λ 3 (τ a, b (P))))
            LIM_009   | λ 1 (τ a DESC, b (λ 3 (τ a, b (P))))
            LIM_009   | λ 1 (σ a > 1 (λ 3 (τ a, b (P))))
            SORT_005  | λ WITH TIES 0, 1 ORDER BY a, a (P)
            SORT_006  | λ 1, 1 (γ COUNT(*) → n (P))
            SORT_006  | λ 0 (γ COUNT(*) → n (P))
            PRED_005  | π (a ∈ {1, 2} ∧ a ∈ {3, 4}) → c (P)
            PRED_005  | π (a ∈ {1, NULL} ∧ a ∈ {1, 2}) → c (P)
            """)
    void declines(OptimizationCode code, String query) {
        assertThatQuery(query).with(code).doesNotFire(code);
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            a ≥ 1 ∧ a < 5       | true  | a = 5           | true
            a ≥ 1 ∧ a < 5       | true  | a = 4           | false
            a ≥ 1 ∧ a < 5       | false | a = 5           | false
            a ≥ 1 ∧ a < 5       | true  | a IS NULL       | false
            a ≥ 1 ∧ a < 5       | true  | a < 0 ∨ a > 7   | true
            a ≥ 1 ∧ a < 5       | true  | a < 0 ∨ b > 7   | false
            a ∈ {1, 2}          | true  | a ∈ {3, 4}      | true
            a ∈ {1, 2}          | true  | a ∈ {2, 3}      | false
            a ∈ {1, NULL}       | true  | a = 3           | false
            a ∉ {1, 2}          | true  | a = 2           | true
            a > 0 ∨ b > 0       | true  | a = 0           | false
            a > 0 ∨ b > 0       | true  | a = 0 ∧ b < 0   | true
            a IS NOT NULL       | true  | a IS NULL       | true
            a IS NULL ∨ b = 1   | true  | a = 1 ∧ b = 2   | true
            """)
    void emptiesOnlyWhatMakesACheckFalse(String check, boolean trusted, String filter, boolean empty) {
        Table plain = (Table) Notation.parse("table R (a: INTEGER, b: INTEGER);")
                .declarations()
                .get(0);
        Operand condition =
                Notation.parseRelation("σ " + check + " (R)").expressions().get(0);
        SymbolTable symbols =
                SymbolTable.of(plain.withChecks(List.of(Check.of(condition).withTrusted(trusted))));

        OptimizationResult result =
                QueryOptimizer.standard().optimize(Notation.parseRelation("σ " + filter + " (R)"), symbols);

        assertThat(result.plan() instanceof ValuesNode).isEqualTo(empty);
        Soundness.check(result, symbols, 20);
    }
}
