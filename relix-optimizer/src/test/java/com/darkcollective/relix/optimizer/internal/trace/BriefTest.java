package com.darkcollective.relix.optimizer.internal.trace;

import static org.assertj.core.api.Assertions.assertThat;

import com.darkcollective.relix.ast.Operand;
import com.darkcollective.relix.ast.notation.Notation;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class BriefTest {
    @ParameterizedTest
    @ValueSource(strings = {"×", "⋈", "∘", "÷", "∪", "⊎", "∩", "∩ ALL", "−", "− ALL", "∆", "⊔", "LATERAL"})
    void anOperatorIsNamedAsItIsWritten(String glyph) {
        assertThat(Brief.of(Notation.parseRelation("A " + glyph + " B"))).isEqualTo(glyph);
    }

    @Test
    void aLongTextIsCut() {
        assertThat(Brief.of(Notation.parseExpression("a".repeat(200)))).isEqualTo("a".repeat(200));
        assertThat(Brief.of(Notation.parseExpression("a".repeat(201)))).isEqualTo("a".repeat(200) + "…");
    }

    @Test
    void aLargeExpressionIsOnlyCounted() {
        assertThat(Brief.of(list(998))).startsWith("a ∈ {1, 1");
        assertThat(Brief.of(list(999))).isEqualTo("an expression of 1001 nodes");
    }

    private static Operand list(int members) {
        return Notation.parseExpression("a ∈ {1" + ", 1".repeat(members - 1) + "}");
    }
}
