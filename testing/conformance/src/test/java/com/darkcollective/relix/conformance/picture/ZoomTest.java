package com.darkcollective.relix.conformance.picture;

import static com.darkcollective.relix.conformance.picture.Programs.example;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Zooming keeps what the reader is looking at. */
class ZoomTest extends InBrowser {
    private static final String POINT = """
            (shape => [shape.left + arguments[0] * shape.width, shape.top + arguments[1] * shape.height])
              (document.querySelector('#after svg').getBoundingClientRect())""";

    private static final String FRACTION = """
            (shape => [(arguments[0] - shape.left) / shape.width, (arguments[1] - shape.top) / shape.height])
              (document.querySelector('#after svg').getBoundingClientRect())""";

    @ParameterizedTest
    @ValueSource(strings = {"1", "++++++++++", "1---"})
    void keepsTheSelectionInView(String keys) throws Exception {
        browser.open(tpcds64(), 1280, 800);
        browser.press("0");
        clickOperator("after", "σ item.i_color");
        browser.press(keys);
        assertThat(browser.sees("#after [aria-selected] .card")).isTrue();
    }

    @Test
    void keepsTheSelectionInViewInBothPlans() throws Exception {
        open(example("loans.sql"));
        clickOperator("after", "AS br");
        browser.press("+++++");
        assertThat(browser.sees("#before [aria-selected] .card")).isTrue();
        assertThat(browser.sees("#after [aria-selected] .card")).isTrue();
    }

    @Test
    void keepsWhatIsUnderThePointerThere() throws Exception {
        open(example("loans.sql"));
        browser.press("0--");
        List<Double> start = pair(POINT, 0.1, 0.9);
        long x = Math.round(start.get(0));
        long y = Math.round(start.get(1));
        List<Double> fraction = pair(FRACTION, x, y);
        for (int distance : new int[] {-100, 100}) {
            String scale = browser.text("#zoom");
            for (int i = 0; i < 7; i++) {
                browser.turnWheelWithControl(x, y, distance);
                List<Double> now = pair(POINT, fraction.get(0), fraction.get(1));
                assertThat(now.get(0)).isCloseTo((double) x, within(1.0));
                assertThat(now.get(1)).isCloseTo((double) y, within(1.0));
            }
            assertThat(browser.text("#zoom")).isNotEqualTo(scale);
        }
        browser.press("0");
        assertThat(browser.sees("#after svg")).isTrue();
    }

    private static List<Double> pair(String expression, Number first, Number second) {
        return ((List<?>) browser.evaluate(expression, first, second))
                .stream().map(each -> ((Number) each).doubleValue()).toList();
    }
}
