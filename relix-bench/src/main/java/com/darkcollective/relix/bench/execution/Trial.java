package com.darkcollective.relix.bench.execution;

import com.darkcollective.relix.bench.execution.Rewriter.Rewrite;
import com.darkcollective.relix.bench.execution.Session.Answer;
import com.darkcollective.relix.testkit.answer.OriginalQuery;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;

/** Checks the rows of a query's rewrites, and then times them and the original by turns. Equal texts are run as one. */
final class Trial {
    /** A sample of a quick query is of many executions, since a clock is coarse. */
    private static final double SAMPLE_NANOSECONDS = 3e6;

    private static final int MOST_ROUNDS = 9;

    private final Session session;
    private final double cap;
    private final double budget;

    /** Both in nanoseconds of CPU: the most for one execution, and about how long each text is timed. */
    Trial(Session session, double cap, double budget) {
        this.session = session;
        this.cap = cap;
        this.budget = budget;
    }

    /** A finding for each rewrite, in order. */
    List<Finding> run(String original, List<Rewrite> rewrites) throws SQLException {
        Answer expected;
        try {
            expected = session.answer(original, cap);
        } catch (SQLException e) {
            return Collections.nCopies(rewrites.size(), new Finding.LeftOut(firstLine(e)));
        }
        Map<String, CpuTime> first = new LinkedHashMap<>(Map.of(original, expected.time()));
        Map<String, Finding> faults = new HashMap<>();
        for (String sql : rewrites.stream()
                .map(Rewrite::sql)
                .filter(Objects::nonNull)
                .distinct()
                .toList()) {
            try {
                Answer answer = session.answer(sql, capBeside(expected.time()));
                if (answer.time().capped() || expected.time().capped() || agree(answer, expected, original)) {
                    first.put(sql, answer.time());
                } else {
                    faults.put(sql, new Finding.Fault("the rows differ"));
                }
            } catch (SQLException e) {
                faults.put(sql, new Finding.Fault("the SQL fails: " + firstLine(e)));
            }
        }
        Map<String, CpuTime> times = byTurns(first);
        return rewrites.stream()
                .map(rewrite -> rewrite.sql() == null
                        ? new Finding.Fault("relix refuses: " + rewrite.error())
                        : Objects.requireNonNullElseGet(
                                faults.get(rewrite.sql()),
                                () -> new Finding.Timed(
                                        Objects.requireNonNull(times.get(original)),
                                        Objects.requireNonNull(times.get(rewrite.sql())))))
                .toList();
    }

    /** A rewrite of a query that finished is stopped only once it is plainly the slower. */
    private double capBeside(CpuTime original) {
        return original.capped() ? cap : Math.max(cap, 2 * Finding.Timed.tolerated(original.nanoseconds()));
    }

    private boolean agree(Answer answer, Answer expected, String original) {
        return new OriginalQuery(original, this::rows).allows(answer.rows(), expected.rows());
    }

    private List<List<Object>> rows(String sql) {
        try {
            return session.answer(sql, Double.POSITIVE_INFINITY).rows();
        } catch (SQLException e) {
            throw new IllegalStateException("cannot find the ties of " + sql, e);
        }
    }

    /** The median of each text. Its first run warmed the caches, and counts only where that took the whole budget. */
    private Map<String, CpuTime> byTurns(Map<String, CpuTime> first) throws SQLException {
        Map<String, List<Double>> samples = new HashMap<>();
        List<String> turns = new ArrayList<>(first.keySet());
        for (int round = 0; round < MOST_ROUNDS; round++) {
            for (String sql : turns) {
                CpuTime once = Objects.requireNonNull(first.get(sql));
                if (!once.capped() && (round + 1) * once.nanoseconds() < budget) {
                    List<Double> own = samples.computeIfAbsent(sql, key -> new ArrayList<>());
                    double last = own.isEmpty() ? once.nanoseconds() : own.get(own.size() - 1);
                    own.add(session.time(sql, (int) Math.ceil(SAMPLE_NANOSECONDS / Math.max(last, 1e4))));
                }
            }
            Collections.rotate(turns, 1);
        }
        Map<String, CpuTime> times = new HashMap<>(first);
        samples.forEach((sql, own) -> times.put(sql, new CpuTime(median(own), false)));
        return times;
    }

    private static double median(List<Double> samples) {
        List<Double> sorted = samples.stream().sorted().toList();
        return (sorted.get(sorted.size() / 2) + sorted.get((sorted.size() - 1) / 2)) / 2;
    }

    private static String firstLine(SQLException e) {
        return String.valueOf(e.getMessage()).lines().findFirst().orElse("");
    }
}
