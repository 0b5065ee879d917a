package com.darkcollective.relix.bench.report;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import com.darkcollective.relix.bench.side.Side;
import com.darkcollective.relix.bench.workload.Shape;
import com.darkcollective.relix.bench.workload.Workload;
import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import java.io.IOException;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class ReportTest {
    private static final Workload JOB = Workload.named("job", Path.of("unread")).orElseThrow();

    /** The ratios are 10 and 40, and the peer fails the third query. */
    private static final Results QUERIES = new Results(
            JOB,
            Map.of(
                    Side.RELIX, cases("1", took(1_000), took(4_000), took(7_000)),
                    Side.CALCITE,
                            cases(
                                    "1",
                                    took(10_000),
                                    took(160_000),
                                    new Outcome(List.of(), "failed: no such function"))));

    private static final Results CHAIN = new Results(
            Shape.OUTER_CHAIN,
            Map.of(
                    Side.RELIX, cases("1000", took(2e6), took(23e6)),
                    Side.CALCITE,
                            cases(
                                    "1000",
                                    new Outcome(List.of(new Cost(3e9, 3e9)), "outer joins left: 998"),
                                    new Outcome(List.of(), "stack overflow"))));

    @Test
    void theJsonHoldsTheGeometricMeanOfTheRatiosAndTheGrowth() throws IOException {
        JsonNode json = new ObjectMapper().readTree(JsonReport.write(List.of(QUERIES, CHAIN), List.of()));

        assertThat(json.size()).isEqualTo(2);
        assertThat(json.get(0).fieldNames())
                .toIterable()
                .containsExactly("workload", "peer", "ratio", "lowest", "highest");
        assertThat(json.get(0).get("workload").asText()).isEqualTo("job");
        assertThat(json.get(0).get("peer").asText()).isEqualTo("calcite");
        assertThat(json.get(0).get("ratio").doubleValue()).isCloseTo(20, within(1e-9));
        assertThat(json.get(1).toString())
                .isEqualTo("{\"workload\":\"outer-chain\",\"growth\":11.5,\"lowest\":11.5,\"highest\":11.5}");
    }

    @Test
    void theTableSaysWhatAPeerDidNotDo() {
        assertThat(TableReport.write(List.of(QUERIES, CHAIN), false).replaceAll(" {2,}", "|"))
                .isEqualTo("""
                workload|case|relix|bytes|growth|peer|time|bytes|time ratio|spread|bytes ratio|remarks
                job|geomean of 2|2.00 us|2.00 kB|calcite|40.0 us|40.0 kB|20.0x|20.0x to 20.0x|20.0x
                job|worst: 1|1.00 us|1.00 kB|calcite|10.0 us|10.0 kB|10.0x|10.0x to 10.0x|10.0x
                job|100|7.00 us|7.00 kB|calcite|calcite: failed: no such function
                outer-chain|N = 1000|2.00 ms|2.00 MB|calcite|3.00 s|3.00 GB|1500x|1500x to 1500x|1500x|calcite stopped early: outer joins left: 998
                outer-chain|N = 10000|23.0 ms|23.0 MB|11.5x (11.5x to 11.5x)|calcite|calcite: stack overflow
                """);
    }

    @Test
    void aRatioIsTakenWithinEachRoundSoThatASlowSpellCancels() {
        Results swinging = new Results(
                JOB, Map.of(Side.RELIX, cases("1", took(1, 3, 4)), Side.CALCITE, cases("1", took(50, 180, 40))));

        Spread ratio = swinging.comparisons(Side.CALCITE).get("1").timeRatio();

        assertThat(ratio).isEqualTo(new Spread(50, 10, 60));
        assertThat(swinging.mean(Side.CALCITE).orElseThrow().timeRatio().median())
                .isCloseTo(50, within(1e-9));
    }

    @Test
    void withoutPeersTheTableHasOnlyRelix() {
        Results alone = new Results(JOB, Map.of(Side.RELIX, cases("1", took(1_000), took(4_000))));

        assertThat(TableReport.write(List.of(alone), true)).isEqualTo("""
                workload  case            relix    bytes
                job       geomean of 2  2.00 us  2.00 kB
                job       1             1.00 us  1.00 kB
                job       10            4.00 us  4.00 kB
                """);
    }

    @Test
    void workThatRelixLeftUndoneEarnsNoFigure() {
        Results idle = new Results(
                Shape.OUTER_CHAIN,
                Map.of(
                        Side.RELIX,
                                cases("1000", took(2e6), new Outcome(List.of(new Cost(1, 1)), "outer joins left: 1")),
                        Side.CALCITE, cases("1000", took(4e6), took(8e6))));

        assertThat(CHAIN.isSound()).isTrue();
        assertThat(idle.isSound()).isFalse();
        assertThat(idle.growth()).isEmpty();
        assertThat(idle.comparisons(Side.CALCITE)).containsOnlyKeys("1000");
    }

    @ParameterizedTest
    @CsvSource({"12.34, 12.3 ns", "999.4, 999 ns", "999.6, 1.00 us", "1234567, 1.23 ms", "7.2e12, 7200 s"})
    void timesHaveThreeDigits(double nanoseconds, String text) {
        assertThat(Units.time(nanoseconds)).isEqualTo(text);
    }

    private static Outcome took(double... rounds) {
        return new Outcome(
                Arrays.stream(rounds).mapToObj(each -> new Cost(each, each)).toList(), "");
    }

    /** Each case's name has one zero more than the last. */
    private static Map<String, Outcome> cases(String first, Outcome... outcomes) {
        Map<String, Outcome> cases = new LinkedHashMap<>();
        for (Outcome outcome : outcomes) {
            cases.put(first + "0".repeat(cases.size()), outcome);
        }
        return cases;
    }
}
