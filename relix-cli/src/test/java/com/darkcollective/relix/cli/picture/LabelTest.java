package com.darkcollective.relix.cli.picture;

import static org.assertj.core.api.Assertions.assertThat;

import com.darkcollective.relix.ast.Kind;
import java.util.List;
import org.junit.jupiter.api.Test;

class LabelTest {
    @Test
    void startsALineForEachConjunctAndWrapsAtSpaces() {
        assertThat(label("σ a = 1", "∧ customers.delivery_address = orders.address")
                        .lines(5))
                .containsExactly("σ a = 1", "∧ customers.delivery_address =", "  orders.address");
    }

    @Test
    void showsThatItLeftLinesOut() {
        assertThat(label("σ a", "∧ b", "∧ c").lines(2)).containsExactly("σ a", "∧ b …");
        assertThat(label("σ a", "∧ b").lines(2)).containsExactly("σ a", "∧ b");
    }

    @Test
    void cutsALongWordBetweenCharacters() {
        assertThat(label("😀".repeat(Label.WIDTH + 1)).lines(5)).containsExactly("😀".repeat(Label.WIDTH), "  😀");
    }

    private static Label label(String... pieces) {
        return new Label(Kind.SELECTION, List.of(pieces));
    }
}
