package com.darkcollective.relix.bench.federation;

import static org.assertj.core.api.Assertions.assertThat;

import com.darkcollective.relix.bench.federation.FederationReport.Figures;
import com.darkcollective.relix.bench.federation.FederationReport.Query;
import com.darkcollective.relix.testkit.source.TpchLayout;
import java.util.List;
import org.junit.jupiter.api.Test;

class FederationReportTest {
    private static final Query FIRST = new Query("q01", 1000, new Figures(4, 100, 1e6), new Figures(4, 900, 5e6));
    private static final Query SECOND = new Query("q02", 3000, new Figures(1, 100, 2e6), new Figures(1, 3100, 7e6));

    @Test
    void aQueryThatFinishedOnlyOneWayIsInATotalOfItsOwn() {
        FederationReport report = new FederationReport(
                TpchLayout.KIND, List.of(FIRST, SECOND, new Query("q03", 500, new Figures(1, 50, 1e6), null)));

        assertThat(report.write(false).replaceAll(" +", " "))
                .contains(
                        "total of 2 4,000 200 5.0% 3.00 ms 4,000 100.0% 12.0 ms",
                        "total of 3 4,500 250 5.6% 4.00 ms\n",
                        "q03 500 50 10.0% 1.00 ms did not finish without the optimizer")
                .doesNotContain("q01");
        assertThat(report.write(true)).contains("q01", "q02");
        assertThat(report.isSound()).isTrue();
    }

    @Test
    void aFailureOrAnotherAnswerIsUnsound() {
        assertThat(new FederationReport(TpchLayout.KIND, List.of(new Query("q01", 9, null, FIRST.plain()))).isSound())
                .isFalse();
        assertThat(new FederationReport(
                                TpchLayout.KIND, List.of(new Query("q01", 9, FIRST.optimized(), SECOND.plain())))
                        .isSound())
                .isFalse();
    }
}
