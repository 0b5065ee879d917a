package com.darkcollective.relix.ast;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.darkcollective.relix.ast.internal.Limits;
import com.darkcollective.relix.ast.notation.Notation;
import com.darkcollective.relix.ast.source.LimitException;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class DepthTest {
    private static final int DEPTH = 40_000;

    @ParameterizedTest
    @CsvSource(
            delimiter = '|',
            ignoreLeadingAndTrailingWhitespace = false,
            value = {
                "δ (|R|)|%s",
                "|R| ⋈ R|%s",
                "R × (|R × R|)|%s",
                "|a| + 1|π %s (R)",
                "¬(|a = 1|)|σ %s (R)",
                "-(|1|)|π %s (R)",
                "a ∧ (|a ∧ a|)|σ %s (R)",
                "f(|a|)|π %s (R)"
            })
    void deepTreesParsePrintCompareAndHash(String open, String core, String close, String around) {
        String text = around.formatted(repeated(open) + core + repeated(close));
        RelNode first = Notation.parseRelation(text);
        RelNode second = Notation.parseRelation(text);
        assertThat(first.depth()).isGreaterThan(DEPTH);
        assertThat(first.toString().equals(text)).isTrue();
        assertThat(first.equals(second)).isTrue();
        assertThat(first.hashCode()).isEqualTo(second.hashCode());
        assertThat(first.equals(Notation.parseRelation(text.replace('R', 'S')))).isFalse();
    }

    @ParameterizedTest
    @ValueSource(strings = {"(", "δ ", "σ EXISTS {"})
    void refusesRelationsNestedPastTheLimit(String open) {
        assertTooDeep(open.repeat(100_000));
    }

    @Test
    void refusesTwoMillionParentheses() {
        assertTooDeep("σ " + "(".repeat(2_000_000));
    }

    @Test
    void refusesChainsPastTheLimit() {
        assertTooDeep("R" + " × R".repeat(60_000));
        assertTooDeep("σ " + "¬".repeat(60_000) + "a (R)");
    }

    @Test
    void refusesTextPastTheLimit() {
        assertThatThrownBy(() -> Notation.parse(" ".repeat(Limits.TEXT + 1)))
                .isInstanceOf(LimitException.class)
                .hasMessageContaining("16 MiB");
    }

    private static void assertTooDeep(String text) {
        assertThatThrownBy(() -> Notation.parse(text))
                .isInstanceOf(LimitException.class)
                .hasMessageContaining("50,000");
    }

    private static String repeated(String part) {
        return part == null ? "" : part.repeat(DEPTH);
    }
}
