package com.darkcollective.relix.optimizer;

import static com.darkcollective.relix.optimizer.OptimizationCode.SEL_008;
import static org.assertj.core.api.Assertions.assertThat;

import com.darkcollective.relix.analysis.SymbolTable;
import com.darkcollective.relix.ast.notation.Notation;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class DeclinedRewriteTest {
    private static final SymbolTable SYMBOLS = SymbolTable.of(Notation.parse("""
            table A (id: INTEGER, x: INTEGER);
            table B (k: INTEGER, y: INTEGER);
            def drawn(n: INTEGER): relation := { σ Rand() < n (B) };
            """));

    private static List<DeclinedRewrite> declined(QueryOptimizer optimizer, String query) {
        return optimizer.optimize(Notation.parseRelation(query), SYMBOLS).declined();
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            σ Rand() < 0.5 (δ (A))                     | SEL-008     | Rand() is volatile
            σ 10 / x > 1 (A ⨝ id = k B)                | SEL-005     | 10 / A.x may fail
            σ y IS NULL (A ⟕ id = k B)                 | JOIN-004    | B.y IS NULL is true of padded rows
            σ y IS NULL (A ⟕ id = k B)                 | SEL-005     | it must see the rows that ⟕ pads
            A ⟕ id = k ∧ x > 1 B                       | JOIN-002    | ⟕ keeps the rows that fail it
            σ r < 1 (π Rand() → r (A))                 | SEL-003     | Rand() is volatile
            σ n > 1 (γ x, COUNT(*) → n (A))            | SEL-007     | n is an aggregate
            σ x > 1 (λ 2 (A))                          | SEL-008     | filtering first would change which rows the limit keeps
            σ x > 1 (ω RANK() OVER (ORDER BY id) → r (A)) | WINDOW-001 | not every window is partitioned by A.x
            σ x + 1 > 2 (BARRIER (A))                  | BARRIER-001 | A.x + 1 is not leakproof
            A LATERAL drawn(1)                         | LATERAL-001 | Rand() is volatile
            A LATERAL drawn(x)                         | LATERAL-001 | an argument reads A.x
            σ x = 1 (A) ⊎ σ x = 2 (A)                  | SEL-010     | how often a row occurs is part of the answer
            σ x = 1 (A) − σ Rand() < 0.5 (A)           | SEL-010     | Rand() is volatile
            """)
    void namesTheRuleAndTheReason(String query, String code, String reason) {
        assertThat(declined(QueryOptimizer.standard().explaining(), query))
                .allMatch(each -> each.location().isKnown())
                .map(each -> each.code() + ": " + each.reason())
                .contains(code + ": " + reason);
    }

    @Test
    void saysWhenTheRuleIsOff() {
        assertThat(declined(QueryOptimizer.standard().explaining().without(SEL_008), "σ x > 1 (δ (A))"))
                .map(DeclinedRewrite::toString)
                .containsExactly("SEL-008 A.x > 1 stopped above δ: the rule is switched off");
    }

    @Test
    void hasNothingToSayOfAFilterAtItsScanOrUnlessAsked() {
        assertThat(declined(QueryOptimizer.standard().explaining(), "σ x > 1 (δ (A))"))
                .isEmpty();
        assertThat(declined(QueryOptimizer.standard(), "σ Rand() < 0.5 (δ (A))"))
                .isEmpty();
    }
}
