package com.darkcollective.relix.bench.measure;

import com.darkcollective.relix.bench.report.Cost;
import com.darkcollective.relix.bench.report.Outcome;
import com.darkcollective.relix.bench.side.Side;
import com.darkcollective.relix.bench.workload.Shape;
import com.darkcollective.relix.bench.workload.Workload;
import java.io.IOException;
import java.nio.file.Path;
import java.time.Duration;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.openjdk.jmh.runner.RunnerException;

/** Gives every case of a workload an outcome: it probes them all, and times those that finished. */
public final class Measurer {
    private final Effort effort;
    private final Path corpus;

    public Measurer(Effort effort, Path corpus) {
        this.effort = effort;
        this.corpus = corpus;
    }

    /** The outcomes, by case. */
    public Map<String, Outcome> measure(Side side, Workload workload) throws IOException, InterruptedException {
        Assignment all = new Assignment(side, workload, workload.cases(), effort, corpus);
        Map<String, Verdict> verdicts = probe(all);
        Map<String, Cost> costs = time(all, verdicts);
        Map<String, Outcome> outcomes = new LinkedHashMap<>();
        Duration limit = effort.limit(side, workload);
        Outcome ruledOut = null;
        for (Map.Entry<String, Verdict> entry : verdicts.entrySet()) {
            Verdict verdict = entry.getValue();
            double atLeast = verdict.equals(Verdict.over(limit, "")) ? (double) limit.toNanos() : 0;
            Outcome own = new Outcome(costs.get(entry.getKey()), verdict.remark(), atLeast);
            outcomes.put(entry.getKey(), ruledOut == null ? own : ruledOut);
            if (ruledOut == null && workload instanceof Shape && !verdict.finished()) {
                ruledOut = new Outcome(null, verdict.remark() + " at N = " + entry.getKey(), atLeast);
            }
        }
        return outcomes;
    }

    /** A query that fails does not stop the others, but a size that fails rules out the larger ones. */
    private static Map<String, Verdict> probe(Assignment all) throws IOException, InterruptedException {
        List<String> cases = all.cases();
        Map<String, Verdict> verdicts = new LinkedHashMap<>();
        while (verdicts.size() < cases.size()) {
            List<Verdict> next = all.workload() instanceof Shape && !verdicts.isEmpty()
                    ? List.of(Verdict.failed("not tried"))
                    : Probe.run(all.only(cases.subList(verdicts.size(), cases.size())));
            next.stream()
                    .limit(cases.size() - verdicts.size())
                    .forEach(verdict -> verdicts.put(cases.get(verdicts.size()), verdict));
        }
        return verdicts;
    }

    /**
     * Whether a stack overflows depends on what has been compiled, so a size that passed the probe can still fail here.
     * The largest then takes the blame, and the rest are timed again.
     */
    private static Map<String, Cost> time(Assignment all, Map<String, Verdict> verdicts) {
        List<String> finished = verdicts.entrySet().stream()
                .filter(entry -> entry.getValue().finished())
                .map(Map.Entry::getKey)
                .toList();
        if (finished.isEmpty()) {
            return Map.of();
        }
        try {
            List<Cost> costs = Timing.run(all.only(finished));
            return IntStream.range(0, finished.size()).boxed().collect(Collectors.toMap(finished::get, costs::get));
        } catch (RunnerException failure) {
            int firstBlamed = all.workload() instanceof Shape ? finished.size() - 1 : 0;
            finished.subList(firstBlamed, finished.size()).forEach(name -> verdicts.put(name, Verdict.failed(failure)));
            return time(all, verdicts);
        }
    }
}
