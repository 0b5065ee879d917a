package com.darkcollective.relix.ast.notation;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.List;
import org.junit.jupiter.api.Test;

class TreePrinterTest {
    @Test
    void drawsEachOperatorAboveItsInputs() {
        assertThat(draw("π a → b (σ x > 1 (A) ⟕ A.x = B.x δ (B) ∪ f(1))")).isEqualTo("""
                π a → b
                └─ ∪
                   ├─ ⟕ A.x = B.x
                   │  ├─ σ x > 1
                   │  │  └─ A
                   │  └─ δ
                   │     └─ B
                   └─ f(1)""");
    }

    @Test
    void drawsSubqueriesAsBranches() {
        assertThat(draw("σ EXISTS { σ y = ANY { C } (B) } ∧ x > SCALAR { D } (A)"))
                .isEqualTo("""
                σ EXISTS @1 ∧ x > SCALAR @2
                ├─ A
                ├─ @1: σ y = ANY @3
                │  ├─ B
                │  └─ @3: C
                └─ @2: D""");
    }

    @Test
    void wrapsLongConjunctions() {
        assertThat(
                        draw(
                                "δ (σ country_of_origin = 'New Zealand' ∧ (production_year > 1990 ∨ remastered) ∧ title LIKE 'The %' (A))"))
                .isEqualTo("""
                δ
                └─ σ country_of_origin = 'New Zealand'
                   │  ∧ (production_year > 1990 ∨ remastered)
                   │  ∧ title LIKE 'The %'
                   └─ A""");
    }

    @Test
    void stopsIndentingInDeepPlans() {
        List<String> lines = draw("A" + " × B".repeat(10_000)).lines().toList();
        assertThat(lines).hasSize(20_001).allMatch(line -> line.length() < 160);
        assertThat(lines.get(10_000)).endsWith("[10000] ├─ A");
    }

    private static String draw(String text) {
        return TreePrinter.print(Notation.parseRelation(text));
    }
}
