package com.darkcollective.relix.optimizer;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.darkcollective.relix.analysis.SymbolTable;
import com.darkcollective.relix.ast.notation.Notation;
import com.darkcollective.relix.ast.script.Script;
import java.lang.module.ModuleDescriptor;
import java.lang.module.ModuleFinder;
import java.lang.reflect.Modifier;
import java.nio.file.Path;
import java.util.List;
import java.util.concurrent.CancellationException;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class QueryOptimizerTest {
    private static final Script SCRIPT = Notation.parse("""
            table A (x: INTEGER);
            table B (x: INTEGER, y: INTEGER);
            query { σ B.y > 5 (A ⟕ A.x = B.x B) };
            """);

    private static OptimizationResult optimize(QueryOptimizer optimizer) {
        return optimizer.optimize(SCRIPT.queries().get(0), SymbolTable.of(SCRIPT));
    }

    @Test
    void theTraceSaysWhatEachRuleDidAndWhere() {
        List<RuleFiring> trace = optimize(QueryOptimizer.standard()).trace();
        assertThat(trace)
                .map(RuleFiring::toString)
                .containsExactly(
                        "JOIN-004 ⟕ A.x = B.x became ⨝: its padded rows cannot survive",
                        "SEL-005 moved B.y > 5 into an input of ⨝");
        assertThat(trace)
                .allMatch(firing ->
                        firing.phase() == Phase.PUSHDOWN && firing.location().line() == 3);
    }

    @Test
    void theStepsLeadFromTheOriginalToThePlanAndDivideTheTrace() {
        OptimizationResult result = optimize(QueryOptimizer.standard().explaining());
        List<OptimizationStep> steps = result.steps();
        assertThat(steps)
                .map(step -> step.phase() + ": " + step.after())
                .containsExactly("pushdown: σ B.y > 5 (A ⨝ A.x = B.x B)", "pushdown: A ⨝ A.x = B.x σ B.y > 5 (B)");
        assertThat(steps.get(0).before()).isSameAs(result.original());
        assertThat(steps.get(1).before()).isSameAs(steps.get(0).after());
        assertThat(steps.get(1).after()).isSameAs(result.plan());
        assertThat(steps).flatMap(OptimizationStep::firings).isEqualTo(result.trace());
        assertThat(optimize(QueryOptimizer.standard()).steps()).isEmpty();
    }

    @Test
    void withEveryRuleOffThePlanIsTheQuery() {
        OptimizationResult result = optimize(QueryOptimizer.standard().without(OptimizationCode.values()));
        assertThat(result.plan()).isSameAs(result.original());
    }

    @Test
    void anInterruptedThreadStops() {
        Thread.currentThread().interrupt();
        try {
            assertThatThrownBy(() -> optimize(QueryOptimizer.standard())).isInstanceOf(CancellationException.class);
        } finally {
            assertThat(Thread.interrupted()).isTrue();
        }
    }

    @Test
    void onlyTheApiIsExported() {
        ModuleDescriptor module = ModuleFinder.of(Path.of("target", "classes"))
                .findAll()
                .iterator()
                .next()
                .descriptor();
        assertThat(module.exports())
                .map(ModuleDescriptor.Exports::source)
                .containsExactly(QueryOptimizer.class.getPackageName());
        assertThat(module.opens()).isEmpty();
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "OuterJoinDemotionPass",
                "TransitiveEqualityPass",
                "SelectionMergePass",
                "SelectionPushdownPass",
                "LateralDecorrelationPass"
            })
    void aPassIsPackagePrivateAndStateless(String name) throws ClassNotFoundException {
        Class<?> pass = Class.forName(QueryOptimizer.class.getPackageName() + ".internal." + name);
        assertThat(Modifier.isPublic(pass.getModifiers())).isFalse();
        assertThat(pass.getDeclaredFields())
                .filteredOn(field -> !field.isSynthetic())
                .allMatch(field -> Modifier.isStatic(field.getModifiers()) && Modifier.isFinal(field.getModifiers()));
    }
}
