package com.darkcollective.relix.optimizer.internal;

import static com.darkcollective.relix.optimizer.OptimizationCode.LATERAL_001;
import static com.darkcollective.relix.optimizer.internal.QueryAssert.assertThatQuery;

import com.darkcollective.relix.ast.Kind;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class LateralDecorrelationPassTest {
    private static final String FUNCTIONS = """
            Drawn := { σ Rand() < 0.5 (B) };
            def above(n: NUMBER): relation := { π y (σ y > n (B)) };
            def ratio(n: NUMBER): relation := { π n / y → r (B) };
            def seeded(n: NUMBER): relation := { SAMPLE 0.5 SEED 7 (B) };
            def sampled(n: NUMBER): relation := { SAMPLE 0.5 (B) };
            def viaView(n: NUMBER): relation := { Drawn };
            def nested(n: NUMBER): relation := { viaView(n) };
            """;

    @ParameterizedTest
    @ValueSource(strings = {"above(5 * 4)", "seeded(1)", "P"})
    void anUncorrelatedLateralIsAProduct(String right) {
        assertThatQuery(FUNCTIONS, "C LATERAL " + right).fires(LATERAL_001).hasOnTop(Kind.PRODUCT);
    }

    @Test
    void aStackGoesInOneTraversal() {
        assertThatQuery(FUNCTIONS, "C LATERAL above(1) LATERAL seeded(2)")
                .firesTimes(LATERAL_001, 2)
                .becomes("C × above(1) × seeded(2)");
    }

    @Test
    void theProductThenTakesFilters() {
        assertThatQuery(FUNCTIONS, "σ z < y ∧ x > 1 (C LATERAL above(1))").becomes("σ x > 1 (C) ⨝ z < y above(1)");
    }

    @Test
    void anOuterLateralStillPads() {
        assertThatQuery(FUNCTIONS, "C OUTER LATERAL above(1)").hasOnTop(Kind.LEFT_OUTER_JOIN);
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "above(z)",
                "above(1 + Abs(z))",
                "above(CAST(Rand() AS NUMBER))",
                "sampled(1)",
                "viaView(1)",
                "nested(1)",
                "above(1 / 0)",
                "ratio(1)",
                "λ $1 (τ a, b (P))"
            })
    void staysLateral(String right) {
        assertThatQuery(FUNCTIONS, "C LATERAL " + right).doesNotFire(LATERAL_001);
    }
}
