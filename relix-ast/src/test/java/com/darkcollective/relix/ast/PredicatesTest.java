package com.darkcollective.relix.ast;

import static org.assertj.core.api.Assertions.assertThat;

import com.darkcollective.relix.ast.notation.Notation;
import java.util.List;
import org.junit.jupiter.api.Test;

class PredicatesTest {
    @Test
    void splitsNestedConjunctionsInOrder() {
        assertThat(Predicates.conjuncts(parse("(a ∧ (b ∧ c)) ∧ (d ∨ e ∧ f) ∧ ¬(g ∧ h)")))
                .map(Predicate::toString)
                .containsExactly("a", "b", "c", "d ∨ e ∧ f", "¬(g ∧ h)");
        assertThat(Predicates.conjuncts(parse("a ∨ b"))).containsExactly(parse("a ∨ b"));
    }

    @Test
    void splitsNestedDisjunctionsInOrder() {
        assertThat(Predicates.disjuncts(parse("a ∨ (b ∨ c ∧ d)")))
                .map(Predicate::toString)
                .containsExactly("a", "b", "c ∧ d");
    }

    @Test
    void joinsAnyNumberOfParts() {
        assertThat(Predicates.and(List.of())).hasToString("TRUE");
        assertThat(Predicates.or(List.of())).hasToString("FALSE");
        assertThat(Predicates.and(List.of(parse("a")))).hasToString("a");
        assertThat(Predicates.and(List.of(parse("a ∧ b"), parse("c ∨ d")))).hasToString("a ∧ b ∧ (c ∨ d)");
        assertThat(Predicates.or(List.of(parse("a ∧ b"), parse("c ∨ d")))).hasToString("a ∧ b ∨ c ∨ d");
    }

    @Test
    void splitsADeepConjunction() {
        assertThat(Predicates.conjuncts(parse("a ∧ (".repeat(40_000) + "a" + ")".repeat(40_000))))
                .hasSize(40_001);
    }

    @Test
    void aValueStandsAsACondition() {
        assertThat((Operand) parse("a"))
                .isEqualTo(Notation.parseExpression("a"))
                .hasSameHashCodeAs(Notation.parseExpression("a"));
    }

    private static Predicate parse(String text) {
        return Predicates.of(Notation.parseExpression(text));
    }
}
