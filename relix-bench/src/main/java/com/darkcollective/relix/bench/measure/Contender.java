package com.darkcollective.relix.bench.measure;

import com.darkcollective.relix.bench.measure.SideFork.Request;
import com.darkcollective.relix.bench.report.Cost;
import com.darkcollective.relix.bench.report.Outcome;
import com.darkcollective.relix.bench.side.Side;
import com.darkcollective.relix.bench.workload.Shape;
import com.darkcollective.relix.bench.workload.Workload;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/** One side while it is measured: its JVM, and how it has fared on each case so far. */
final class Contender implements AutoCloseable {
    /** Time beyond a limit, in which code that is not yet compiled can get up to speed. */
    private static final Duration GRACE = Duration.ofSeconds(2);

    private static final class Case {
        final Workload workload;
        final String name;
        final List<Cost> rounds = new ArrayList<>();
        String remark = "";
        double atLeast;
        boolean failed;

        Case(Workload workload, String name) {
            this.workload = workload;
            this.name = name;
        }
    }

    private final Side side;
    private final Effort effort;
    private final Path corpus;
    private final List<Case> cases = new ArrayList<>();
    private Fork fork;

    /** The workloads have the same cases. */
    Contender(Side side, List<Workload> workloads, Effort effort, Path corpus) {
        this.side = side;
        this.effort = effort;
        this.corpus = corpus;
        for (String name : workloads.get(0).cases()) {
            workloads.forEach(workload -> cases.add(new Case(workload, name)));
        }
        fork = start();
    }

    private Fork start() {
        return new Fork(SideFork.class, side.name(), corpus.toString());
    }

    /** Learns which cases the side can finish, and whether it does the work. */
    void check() throws InterruptedException {
        for (Case each : cases) {
            if (each.failed) {
                continue;
            }
            try {
                fork.ask(Effort.PATIENCE, Request.PREPARE, each.workload.label(), each.name);
                // The smallest size loads the classes, which must not count against a tight limit.
                if (!(each.workload instanceof Shape) || each == cases.get(0) || meetsLimit(each)) {
                    each.remark =
                            fork.ask(Effort.PATIENCE.multipliedBy(2), Request.CHECK, each.workload.label(), each.name);
                }
            } catch (Fork.Failure failure) {
                fail(each, failure.reason, 0);
            }
            if (fork.isClosed()) {
                fork = start();
            }
        }
    }

    private boolean meetsLimit(Case size) throws Fork.Failure, InterruptedException {
        Duration limit = effort.limit(side);
        long end = System.nanoTime() + limit.plus(GRACE).toNanos();
        try {
            while (end - System.nanoTime() > 0) {
                if (time(size, Duration.ZERO, Duration.ofNanos(end - System.nanoTime()))
                                .nanoseconds()
                        <= (double) limit.toNanos()) {
                    return true;
                }
            }
        } catch (Fork.Failure failure) {
            if (!failure.timedOut) {
                throw failure;
            }
        }
        fail(size, "over " + limit.toSeconds() + " s", (double) limit.toNanos());
        return false;
    }

    Side side() {
        return side;
    }

    boolean hasCasesLeft() {
        return cases.stream().anyMatch(each -> !each.failed);
    }

    void forgetRounds() {
        cases.forEach(each -> each.rounds.clear());
    }

    /** The time that its compiler has spent so far, or NaN if the JVM is lost. */
    double compilingMillis() throws InterruptedException {
        try {
            return fork.isClosed() ? Double.NaN : Double.parseDouble(fork.ask(Effort.PATIENCE, SideFork.COMPILING));
        } catch (Fork.Failure e) {
            return Double.NaN;
        }
    }

    /** Adds a round to the cases of this name. */
    void takeTurn(String name, Duration turn) throws InterruptedException {
        for (Case each : cases) {
            if (each.name.equals(name)) {
                takeTurn(each, turn);
            }
        }
    }

    /** Whether a stack overflows depends on what has been compiled, so a case that passed its check can still fail here. */
    private void takeTurn(Case timed, Duration turn) throws InterruptedException {
        if (timed.failed) {
            return;
        }
        try {
            timed.rounds.add(time(timed, turn, Effort.PATIENCE.multipliedBy(3)));
        } catch (Fork.Failure failure) {
            // A new JVM would be cold, so losing this one ends every case.
            for (Case each : fork.isClosed() ? cases : List.of(timed)) {
                if (!each.failed) {
                    fail(each, failure.reason, 0);
                }
            }
        }
    }

    private Cost time(Case each, Duration turn, Duration limit) throws Fork.Failure, InterruptedException {
        double[] figures = fork.figures(limit, Request.TIME, each.workload.label(), each.name, turn.toNanos());
        return new Cost(figures[0], figures[1]);
    }

    /** A query that fails does not stop the others, but a size that fails rules out the larger ones. */
    private void fail(Case first, String reason, double atLeast) {
        for (Case each :
                first.workload instanceof Shape ? cases.subList(cases.indexOf(first), cases.size()) : List.of(first)) {
            each.failed = true;
            each.rounds.clear();
            each.remark = each == first ? reason : reason + " at N = " + first.name;
            each.atLeast = atLeast;
        }
    }

    Map<String, Outcome> outcomes(Workload workload) {
        Map<String, Outcome> outcomes = new LinkedHashMap<>();
        for (Case each : cases) {
            if (each.workload.equals(workload)) {
                outcomes.put(each.name, new Outcome(each.rounds, each.remark, each.atLeast));
            }
        }
        return outcomes;
    }

    @Override
    public void close() {
        fork.close();
    }
}
