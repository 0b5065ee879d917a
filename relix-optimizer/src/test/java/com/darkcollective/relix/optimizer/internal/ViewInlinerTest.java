package com.darkcollective.relix.optimizer.internal;

import static com.darkcollective.relix.optimizer.OptimizationCode.INLINE_001;
import static com.darkcollective.relix.optimizer.internal.QueryAssert.assertThatQuery;
import static org.assertj.core.api.Assertions.assertThat;

import org.junit.jupiter.api.Test;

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
    void aViewThatIsNotInlinedStopsFilters() {
        assertThatQuery(VIEWS, "σ x > 5 (High)").without(INLINE_001).isUnchanged();
    }
}
