package com.darkcollective.relix.optimizer.internal;

import static com.darkcollective.relix.optimizer.OptimizationCode.INLINE_001;
import static com.darkcollective.relix.optimizer.OptimizationCode.SEL_003;
import static com.darkcollective.relix.optimizer.internal.QueryAssert.assertThatQuery;
import static org.assertj.core.api.Assertions.assertThat;

import com.darkcollective.relix.ast.Kind;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class ViewInlinerTest {
    private static final String VIEWS = "Low := { π name, x (A) }; High := { σ x < 9 (Low) };";

    @Test
    void aFilterReachesTheTableUnderNestedViews() {
        assertThat(assertThatQuery(VIEWS, "σ High.x > 5 (High)")
                        .firesTimes(INLINE_001, 2)
                        .plan()
                        .toString())
                .contains("σ A.x < 9 ∧ A.x > 5 (A)");
    }

    @Test
    void eachUseGetsItsOwnColumns() {
        assertThatQuery(VIEWS, "σ L.x > 1 (Low AS L ⨝ L.name = R.name Low AS R)")
                .firesTimes(INLINE_001, 2);
    }

    @Test
    void aWithQueryThatIsReadOnceIsInlined() {
        assertThatQuery("WITH w := { π a (P) } (σ a > 1 (w))").fires(INLINE_001, SEL_003);
        assertThatQuery("WITH w := { π a, Rand() → r (P) } (σ a > 1 (w))").fires(INLINE_001);
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "WITH w := { π a (P) } (σ a > 1 (w) ⊎ w)",
                "WITH w := { SAMPLE 0.5 (P) } (σ EXISTS { σ a = z (w) } (C))",
                "WITH w := { SAMPLE 0.5 (P) } (C LATERAL σ a = z (w))"
            })
    void aWithQueryWhoseRowsAreSharedStays(String query) {
        assertThatQuery(query).doesNotFire(INLINE_001).hasOnTop(Kind.WITH);
    }

    @Test
    void aViewThatIsNotInlinedStopsFilters() {
        assertThatQuery(VIEWS, "σ x > 5 (High)").without(INLINE_001).isUnchanged();
    }
}
