package com.darkcollective.relix.bench.execution;

import static org.assertj.core.api.Assertions.assertThat;

import com.darkcollective.relix.bench.execution.Finding.Timed;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import org.junit.jupiter.api.Test;

class ExecutionReportTest {
    private static final CpuTime CAPPED = new CpuTime(4e9, true);

    @Test
    void twoMillisecondsAndAHalfAgainAreTolerated() {
        assertThat(timed(millis(10), millis(17)).isSlower()).isFalse();
        assertThat(timed(millis(10), millis(17.1)).isSlower()).isTrue();
    }

    @Test
    void aGoodMeanDoesNotExcuseASlowerQuery() {
        Scores scores = scores(timed(millis(800), millis(100)), timed(millis(100), millis(200)));
        assertThat(ExecutionReport.summary(List.of(scores)))
                .contains("2.00x", "0.500x (second)", "missed", "slower: second");
    }

    @Test
    void aMeanUnderItsTargetIsMissed() {
        Timed even = timed(millis(100), millis(100));
        assertThat(ExecutionReport.verdict(scores(even, even))).isEqualTo("missed");
        assertThat(ExecutionReport.verdict(scores(even, timed(millis(200), millis(100)))))
                .isEqualTo("met");
    }

    @Test
    void aCappedOriginalCountsAtTheCapAndIsShownAsABound() {
        Scores scores = scores(timed(CAPPED, millis(1000)), timed(CAPPED, CAPPED));
        assertThat(ExecutionReport.queries(List.of(scores)))
                .contains("over 4.00 s", "over 4.00x", "unknown", "rows not compared");
        assertThat(ExecutionReport.summary(List.of(scores)))
                .contains("as capped, 2.00x", "met where known", "both capped: second");
    }

    @Test
    void theJsonHasNamesOfItsOwn() {
        Scores scores = scores(timed(millis(4), millis(1)), new Finding.Fault("the rows differ"));
        assertThat(ExecutionReport.json(scores).toString())
                .contains("\"workload\":\"execution-tpch-keys-source\"", "\"speedup\":4.0", "the rows differ", "missed")
                .doesNotContain("\"ratio\"", "\"peer\"");
    }

    private static Timed timed(CpuTime original, CpuTime rewritten) {
        return new Timed(original, rewritten, !original.capped() && !rewritten.capped());
    }

    private static CpuTime millis(double millis) {
        return new CpuTime(millis * 1e6, false);
    }

    private static Scores scores(Finding first, Finding second) {
        return new Scores(Setup.TPCH_KEYS, Facts.SOURCE, new TreeMap<>(Map.of("first", first, "second", second)));
    }
}
