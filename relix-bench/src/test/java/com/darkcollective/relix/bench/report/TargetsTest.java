package com.darkcollective.relix.bench.report;

import static org.assertj.core.api.Assertions.assertThat;

import com.darkcollective.relix.bench.side.Side;
import com.darkcollective.relix.bench.workload.Shape;
import com.darkcollective.relix.bench.workload.Workload;
import java.io.StringReader;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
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
                    Side.CALCITE, Map.of("1000", new Outcome(null, "over 1 s at N = 100", 1e9)),
                    Side.CATALYST, Map.of("1000", new Outcome(null, "stack overflow"))));

    @Test
    void eachTargetGetsItsVerdict() {
        Targets targets = new Targets();
        targets.add(JOB);
        targets.add(CHAIN);
        targets.add(new Startup("job 1a", 300e6, 40e6));

        assertThat(targets.write().replaceAll(" {2,}", "|")).isEqualTo("""
                work|target|measured|verdict|remarks
                job against calcite|at least 50x|60.0x|met
                job, any query|at least 10x|9.00x|missed|worst: 1a; 1 under the target
                job, fewer bytes|at least 20x|60.0x|met
                join-chain at 1,000 against calcite|at least 100x|over 200x|met|over 1 s at N = 100
                join-chain at 1,000 against catalyst|at least 100x|peer failed|stack overflow
                join-chain, 10,000 against 1,000|at most 15x|16.0x|missed
                ./relix optimize against java -version|at most 8x|7.50x|met
                """);
    }

    @Test
    void aLowerBoundUnderTheTargetSettlesNothing() {
        Targets targets = new Targets();
        targets.add(CHAIN.with(Side.RELIX, Map.of("1000", took(20e6))));

        assertThat(targets.write()).containsPattern("over 50.0x +not shown");
    }

    @Test
    void theTableGivesALowerBoundForAPeerThatRanOutOfTime() {
        assertThat(TableReport.write(List.of(CHAIN), false)).containsPattern("over 200x +calcite: over 1 s");
    }

    @Test
    void theWholePathStaysOutOfTheJson() {
        Results text = new Results(Workload.named("job-text", Path.of("unread")).orElseThrow(), JOB.sides());

        assertThat(JsonReport.write(List.of(text))).isEqualToIgnoringWhitespace("[]");
    }

    @Test
    void theChartHasAPointForEachMeasuredSize() throws Exception {
        Document chart = DocumentBuilderFactory.newInstance()
                .newDocumentBuilder()
                .parse(new InputSource(new StringReader(Chart.draw(List.of(JOB, CHAIN)))));

        assertThat(chart.getElementsByTagName("circle").getLength()).isEqualTo(2);
        assertThat(chart.getDocumentElement().getTextContent()).contains("60.0x", "join-chain", "Catalyst");
    }

    private static Outcome took(double nanosecondsAndBytes) {
        return new Outcome(new Cost(nanosecondsAndBytes, nanosecondsAndBytes), "");
    }
}
