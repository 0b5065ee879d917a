package com.darkcollective.relix.bench.measure;

import static org.assertj.core.api.Assertions.assertThat;

import com.darkcollective.relix.bench.report.Cost;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.openjdk.jmh.runner.BenchmarkException;
import org.openjdk.jmh.runner.RunnerException;

class TimingTest {
    @Test
    void eachCaseGetsTheMedianOfItsOwnIterations() {
        List<Cost> threeRoundsOfTwo = List.of(
                new Cost(10, 3),
                new Cost(200, 7),
                new Cost(9_999, 1),
                new Cost(100, 9),
                new Cost(12, 2),
                new Cost(300, 8));

        assertThat(Timing.medians(threeRoundsOfTwo, 2)).containsExactly(new Cost(12, 2), new Cost(200, 8));
    }

    @Test
    void anOverflowInAForkIsNamed() {
        Throwable failure = new RunnerException("fork", new BenchmarkException(new StackOverflowError()));

        assertThat(Verdict.failed(failure)).isEqualTo(new Verdict(false, "stack overflow"));
    }
}
