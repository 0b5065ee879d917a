package com.darkcollective.relix.bench.measure;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.List;
import org.junit.jupiter.api.Test;

class JmhTest {
    @Test
    void eachTrialGetsTheMedianOfItsOwnIterations() {
        List<Double> threeRoundsOfTwo = List.of(10.0, 200.0, 9_999.0, 100.0, 12.0, 300.0);

        assertThat(Jmh.medians(threeRoundsOfTwo, 2)).containsExactly(12.0, 200.0);
    }
}
