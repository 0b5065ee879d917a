package com.darkcollective.relix.optimizer.internal;

import static org.assertj.core.api.Assertions.assertThat;

import com.darkcollective.relix.analysis.Binder;
import com.darkcollective.relix.analysis.SymbolTable;
import com.darkcollective.relix.ast.RelNode;
import com.darkcollective.relix.ast.notation.Notation;
import com.darkcollective.relix.optimizer.OptimizationResult;
import com.darkcollective.relix.testkit.SameAnswer;
import java.util.List;

/** What must hold of every optimized plan. */
final class Soundness {
    /** Set for mutation testing, which runs each test many times. Checking less can only lower the score. */
    static final boolean BRIEF = Boolean.getBoolean("relix.brief");

    private Soundness() {}

    static void check(OptimizationResult result, SymbolTable symbols, int databases) {
        RelNode plan = result.plan();
        assertThat(plan.isBound()).isTrue();
        assertThat(heading(plan)).isEqualTo(heading(result.original()));
        assertThat(Binder.bind(Notation.parseRelation(plan.toString()), symbols).plan())
                .as("the printed plan, read back")
                .isEqualTo(plan);
        assertThat(result.trace())
                .allSatisfy(firing -> assertThat(firing.detail()).isNotBlank());
        assertThat(result.trace().isEmpty())
                .as("an empty trace means an unchanged plan")
                .isEqualTo(plan == result.original());
        SameAnswer.over(symbols).withDatabases(BRIEF ? 2 : databases).check(result.original(), plan);
    }

    private static List<String> heading(RelNode plan) {
        return plan.heading().stream()
                .map(column -> column.name() + ": " + column.type())
                .toList();
    }
}
