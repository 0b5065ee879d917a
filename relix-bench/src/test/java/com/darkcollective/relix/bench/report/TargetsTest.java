package com.darkcollective.relix.bench.report;

import static org.assertj.core.api.Assertions.assertThat;

import com.darkcollective.relix.bench.side.Side;
import com.darkcollective.relix.bench.workload.DefaultPipeline;
import com.darkcollective.relix.bench.workload.Shape;
import com.darkcollective.relix.bench.workload.Workload;
import com.fasterxml.jackson.databind.ObjectMapper;
import java.io.StringReader;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.stream.Stream;
import javax.xml.parsers.DocumentBuilderFactory;
import org.junit.jupiter.api.Test;
import org.w3c.dom.Document;
import org.xml.sax.InputSource;

class TargetsTest {
    private static final Results JOB = new Results(
            Workload.named("job", Path.of("unread")).orElseThrow(),
            Map.of(
                    Side.RELIX, Map.of("1a", took(1e3), "1b", took(1e3)),
                    Side.CALCITE, Map.of("1a", took(9e3), "1b", took(400e3))));

    private static final Results CHAIN = new Results(
            Shape.JOIN_CHAIN,
            Map.of(
                    Side.RELIX, new TreeMap<>(Map.of("1000", took(5e6), "10000", took(80e6))),
                    Side.CALCITE, Map.of("1000", new Outcome(List.of(), "over 1 s at N = 100", 1e9)),
                    Side.CATALYST, Map.of("1000", new Outcome(List.of(), "stack overflow"))));

    @Test
    void eachTargetGetsItsVerdict() {
        Targets targets = new Targets();
        targets.add(JOB);
        targets.add(new Results(new DefaultPipeline(JOB.workload()), JOB.sides()));
        targets.add(CHAIN);
        targets.add(new Startup("job 1a", 300e6, new Spread(7.5, 7, 9), 1_520_000));
        Spread doubled = new Spread(2, 2, 2);
        targets.add(new Scaling("job", doubled, doubled, doubled, new Spread(0.95, 0.8, 1.1)));

        assertThat(targets.write().replaceAll(" {2,}", "|")).isEqualTo("""
                work|target|measured|spread|verdict|remarks
                job against calcite|at least 70x|60.0x|60.0x to 60.0x|missed
                job, any query|at least 10x|9.00x|9.00x to 9.00x|missed|worst: 1a; 1 under the target
                job, fewer bytes|at least 20x|60.0x|met
                join-chain at 1,000 against calcite|at least 100x|over 200x|met|over 1 s at N = 100
                join-chain at 1,000 against catalyst|at least 100x|peer failed|stack overflow
                join-chain, 10,000 against 1,000|at most 15x|16.0x|16.0x to 16.0x|missed
                ./relix optimize against java -version|at most 8x|7.50x|7.00x to 9.00x|met
                the three core jars|under 1.50 MB|1.52 MB|missed
                two threads, sharing against sharing nothing|at least 0.9x|0.950x|0.800x to 1.10x|met
                """);
    }

    @Test
    void aLowerBoundUnderTheTargetSettlesNothing() {
        Targets targets = new Targets();
        targets.add(new Results(
                Shape.JOIN_CHAIN,
                Map.of(Side.RELIX, Map.of("1000", took(20e6)), Side.CALCITE, CHAIN.of(Side.CALCITE))));

        assertThat(targets.write()).containsPattern("over 50.0x +not shown");
    }

    @Test
    void theTableGivesALowerBoundForAPeerThatRanOutOfTime() {
        assertThat(TableReport.write(List.of(CHAIN), false)).containsPattern("over 200x +calcite: over 1 s");
    }

    @Test
    void onlyLikeWorkTakesTheNameOfItsCorpus() throws Exception {
        List<Results> all = Stream.of("job", "job-default", "job-text", "job-text-default")
                .map(label ->
                        new Results(Workload.named(label, Path.of("unread")).orElseThrow(), JOB.sides()))
                .toList();

        assertThat(new ObjectMapper().readTree(JsonReport.write(all, List.of())).findValuesAsText("workload"))
                .containsExactly("job", "job-default", "job-text", "job-text-default");
        assertThat(all).map(each -> each.workload().isLikeForLike()).containsExactly(true, false, true, false);
    }

    @Test
    void theChartHasAPointForEachMeasuredSize() throws Exception {
        Document chart = DocumentBuilderFactory.newInstance()
                .newDocumentBuilder()
                .parse(new InputSource(new StringReader(Chart.draw(List.of(JOB, CHAIN)))));

        assertThat(chart.getElementsByTagName("circle").getLength()).isEqualTo(2);
        assertThat(chart.getDocumentElement().getTextContent()).contains("60.0x", "join-chain", "Catalyst");
    }

    private static Outcome took(double... rounds) {
        return new Outcome(
                Arrays.stream(rounds).mapToObj(each -> new Cost(each, each)).toList(), "");
    }
}
