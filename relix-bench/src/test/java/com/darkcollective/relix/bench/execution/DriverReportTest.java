package com.darkcollective.relix.bench.execution;

import static org.assertj.core.api.Assertions.assertThat;

import com.darkcollective.relix.bench.execution.DriverTrial.Result;
import com.darkcollective.relix.bench.execution.DriverTrial.Rows;
import com.darkcollective.relix.bench.execution.DriverTrial.Run;
import java.util.List;
import org.junit.jupiter.api.Test;

class DriverReportTest {
    private final DriverReport report = new DriverReport("tpch");

    @Test
    void aCappedOriginalBoundsTheMeanFromBelow() {
        report.add("q1", new Result(finished(2e6), finished(2e6), finished(1e6), Rows.SAME));
        report.add("q2", new Result(new Run(4e9, null), finished(1e9), finished(0.5e9), Rows.SAME));

        assertThat(report.toString().replaceAll(" +", " ").lines())
                .endsWith(
                        "q1 2.00 ms 2.00 ms 1.00x 1.00 ms 2.00x",
                        "q2 over 4.00 s 1.00 s over 4.00x 500 ms over 8.00x",
                        "geometric mean over 2.00x over 4.00x");
        assertThat(report.isSound()).isTrue();
    }

    @Test
    void otherRowsFailTheRun() {
        report.add("q1", new Result(finished(1), finished(1), finished(1), Rows.DIFFERENT));

        assertThat(report.toString()).contains("THE ROWS DIFFER");
        assertThat(report.isSound()).isFalse();
    }

    private static Run finished(double nanoseconds) {
        return new Run(nanoseconds, List.of());
    }
}
