package com.darkcollective.relix.cli.picture;

import static org.assertj.core.api.Assertions.assertThat;

import com.darkcollective.relix.analysis.SymbolTable;
import com.darkcollective.relix.ast.notation.Notation;
import com.darkcollective.relix.optimizer.OptimizationResult;
import com.darkcollective.relix.optimizer.OptimizationStep;
import com.darkcollective.relix.optimizer.QueryOptimizer;
import java.util.List;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

class DifferenceTest {
    private static final SymbolTable SYMBOLS =
            SymbolTable.of(Notation.parse("table A (a: INTEGER, x: INTEGER); table B (b: INTEGER, y: INTEGER)"));

    @Test
    void marksOnlyTheFilterThatPassedAJoin() {
        assertThat(marks("σ x > 1 (A ⨝ a = b B)", "SEL-005")).containsExactly("moved σ A.x > 1", "moved σ A.x > 1");
    }

    @Test
    void marksAJoinOfAnotherKindAsChanged() {
        assertThat(marks("σ y > 1 (A ⟕ a = b B)", "JOIN-004"))
                .containsExactly("changed ⟕ A.a = B.b", "changed ⨝ A.a = B.b");
    }

    @Test
    void marksWhatIsInOnePlanOnly() {
        assertThat(marks("δ (δ (A))", "DIST-001")).containsExactly("removed δ");
        assertThat(marks("σ a = 1 (A) ⨝ a = b B", "EQ-001")).containsExactly("added σ B.b = 1");
    }

    @Test
    void doesNotTakeADerivedFilterForTheOneThatItCameFrom() {
        assertThat(marks("σ a = 1 ∧ y > 2 (A ⨝ a = b B)", "SEL-005"))
                .containsExactly(
                        "changed σ A.a = 1 ∧ B.y > 2",
                        "changed σ B.b = 1",
                        "changed σ A.a = 1",
                        "changed σ B.b = 1 ∧ B.y > 2");
    }

    /** The marked boxes before, and then after, the first step in which a rule fired. */
    private static List<String> marks(String query, String code) {
        OptimizationStep step = step(query, code);
        Drawing before = Drawing.of(step.before());
        Drawing after = Drawing.of(step.after());
        Difference difference = Difference.between(before, after);
        return Stream.concat(marked(before, difference.before()), marked(after, difference.after()))
                .toList();
    }

    private static OptimizationStep step(String query, String code) {
        OptimizationResult result =
                QueryOptimizer.standard().explaining().optimize(Notation.parseRelation(query), SYMBOLS);
        return result.steps().stream()
                .filter(step ->
                        step.firings().stream().anyMatch(firing -> firing.code().equals(code)))
                .findFirst()
                .orElseThrow();
    }

    private static Stream<String> marked(Drawing drawing, List<Mark> marks) {
        return IntStream.range(0, drawing.size())
                .filter(i -> marks.get(i) != Mark.KEPT)
                .mapToObj(i -> marks.get(i).word() + " "
                        + String.join(" ", drawing.box(i).label().pieces()));
    }
}
