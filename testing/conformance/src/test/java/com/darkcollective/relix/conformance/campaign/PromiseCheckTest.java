package com.darkcollective.relix.conformance.campaign;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.darkcollective.relix.analysis.Binder;
import com.darkcollective.relix.analysis.SymbolTable;
import com.darkcollective.relix.ast.RelNode;
import com.darkcollective.relix.ast.notation.Notation;
import com.darkcollective.relix.ast.relation.UnaryNode;
import com.darkcollective.relix.conformance.campaign.Tally.Count;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** Each check of the campaign can fail. */
class PromiseCheckTest {
    private static final SymbolTable TABLES = SymbolTable.of(Notation.parse("""
            table A (id: INTEGER PRIMARY KEY, x: INTEGER);
            table B (x: INTEGER, y: INTEGER);
            """));

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            δ (π x (B))              | π x (B)                  | rows
            π x (B)                  | π x → z (B)              | heading
            π x (B)                  | π CAST(x AS BIGINT) → x (B) | heading
            τ x (B)                  | τ x DESC (B)             | order
            σ x ≠ 0 ∧ 6 / x > 1 (B)  | σ 6 / x > 1 ∧ x ≠ 0 (B)  | division by zero
            """)
    void catchesAWrongRewrite(String original, String rewritten, String problem) {
        assertThatThrownBy(() -> check(bound(original), bound(rewritten)))
                .isInstanceOf(AssertionError.class)
                .hasMessageContaining(problem);
    }

    /** No constant draw shows these, and the fourth and fifth do not even change the number of draws. */
    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            σ Rand() < 0.5 (B)                       | σ Rand() < 0.5 ∧ Rand() < 0.5 (B)
            σ r < 0.5 (π Rand() → r (B))             | π Rand() → r (σ Rand() < 0.5 (B))
            π Rand() → r, Rand() → s (B)             | π r, r → s (π Rand() → r (B))
            π Rand() → r, Rand() → s (B)             | π r, r → s (σ t ≥ 0 (π Rand() → r, Rand() → t (B)))
            π r, r → s (σ t ≥ 0 (π Rand() → r, Rand() → t (B))) | π Rand() → r, Rand() → s (B)
            σ Rand() < 0.5 (A × B)                   | σ Rand() < 0.5 (A) × B
            σ Rand() < 0.5 (δ (π x (B)))             | δ (σ Rand() < 0.5 (π x (B)))
            """)
    void catchesADrawThatIsRepeatedOrShared(String original, String rewritten) {
        assertThatThrownBy(() -> check(bound(original), bound(rewritten)))
                .isInstanceOf(AssertionError.class)
                .hasMessageContaining("a volatile draw is repeated or shared");
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            σ Rand() < 0.5 (π x (B))                 | π x (σ Rand() < 0.5 (B))
            σ x > 0 (π x, Rand() → r (B))            | π x, Rand() → r (σ x > 0 (B))
            π r (π Rand() → r, Rand() → s (B))       | π Rand() → r (B)
            π Rand() → r, x (τ x (B))                | τ x (π Rand() → r, x (B))
            """)
    void acceptsDrawsThatAreSkippedOrMadeInAnotherOrder(String original, String rewritten) {
        assertThat(check(bound(original), bound(rewritten)).of(Count.BY_CHANCE)).isPositive();
    }

    @Test
    void catchesAPlanThatDoesNotReadBack() {
        RelNode filter = bound("σ y > 1 (B)");
        RelNode overAnotherTable = ((UnaryNode) filter).withInput(bound("A"));
        assertThatThrownBy(() -> check(filter, overAnotherTable))
                .isInstanceOf(AssertionError.class)
                .hasMessageContaining("does not read back");
    }

    private static RelNode bound(String text) {
        return Binder.bind(Notation.parseRelation(text), TABLES).plan();
    }

    private static Tally check(RelNode original, RelNode rewritten) {
        Tally tally = new Tally();
        for (long seed = 0; seed < 30; seed++) {
            Promise.check(original, rewritten, TABLES, seed, tally);
        }
        return tally;
    }
}
