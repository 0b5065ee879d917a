package com.darkcollective.relix.bench.execution;

import com.darkcollective.relix.bench.execution.Rewriter.Rewrite;
import com.darkcollective.relix.bench.execution.Session.Answer;
import com.darkcollective.relix.bench.report.Spread;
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
    private final Session judge;
    private final double cap;
    private final double budget;

    /**
     * @param judge a database with the same rows, or the session itself, which answers an original that was capped
     * @param cap the most nanoseconds of CPU for one execution
     * @param budget about how many nanoseconds each text is timed for
     */
    Trial(Session session, Session judge, double cap, double budget) {
        this.session = session;
        this.judge = judge;
        this.cap = cap;
        this.budget = budget;
    }

    /** A finding for each rewrite, in order. */
    List<Finding> run(String original, List<Rewrite> rewrites) throws SQLException {
        Answer own;
        try {
            own = session.answer(original, cap);
        } catch (SQLException e) {
            return Collections.nCopies(rewrites.size(), new Finding.LeftOut(firstLine(e)));
        }
        Answer expected = own.time().capped() && judge != session ? judge.answer(original, cap) : own;
        Map<String, CpuTime> first = new LinkedHashMap<>(Map.of(original, own.time()));
        Map<String, Finding> faults = new HashMap<>();
        for (String sql : rewrites.stream()
                .map(Rewrite::sql)
                .filter(Objects::nonNull)
                .distinct()
                .toList()) {
            try {
                Answer answer = session.answer(sql, capBeside(own.time()));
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
        CpuTime before = Objects.requireNonNull(times.get(original));
        List<Finding> findings = new ArrayList<>();
        for (Rewrite rewrite : rewrites) {
            CpuTime after = times.get(rewrite.sql());
            findings.add(
                    after == null
                            ? faults.getOrDefault(rewrite.sql(), new Finding.Fault("relix refuses: " + rewrite.error()))
                            : new Finding.Timed(
                                    before,
                                    after,
                                    !after.capped() && !expected.time().capped()));
        }
        return findings;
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
            return judge.answer(sql, Double.POSITIVE_INFINITY).rows();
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
        samples.forEach((sql, own) -> times.put(
                sql,
                new CpuTime(
                        Spread.of(own.stream().mapToDouble(Double::doubleValue)).median(), false)));
        return times;
    }

    private static String firstLine(SQLException e) {
        return String.valueOf(e.getMessage()).lines().findFirst().orElse("");
    }
}
