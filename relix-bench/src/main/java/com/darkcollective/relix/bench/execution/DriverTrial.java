package com.darkcollective.relix.bench.execution;

import com.darkcollective.relix.testkit.answer.OriginalQuery;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Times a query in three ways by turns, on one session. The time is the client's, so the driver's own work counts. */
final class DriverTrial implements AutoCloseable {
    private static final String CANCELED = "57014";
    private static final double BUDGET_NANOSECONDS = 1e9;

    /** A run that was stopped counts at the cap, and has no rows. */
    record Run(double nanoseconds, @Nullable List<List<Object>> rows) {
        boolean isCapped() {
            return rows == null;
        }
    }

    enum Rows {
        SAME,
        DIFFERENT,
        NOT_COMPARED
    }

    /** The original with the plain driver and through relix, and the command's rewrite with the plain driver. */
    record Result(Run plain, Run driver, Run rewritten, Rows rows) {}

    private final Connection relix;
    private final Connection plain;
    private final int capSeconds;
    private final int rounds;

    DriverTrial(String url, int capSeconds, int rounds) throws SQLException {
        this.relix = DriverManager.getConnection(DriverSection.throughRelix(url));
        this.plain = DriverSection.beneath(relix);
        this.capSeconds = capSeconds;
        this.rounds = rounds;
        try (Statement statement = relix.createStatement()) {
            statement.execute("SET max_parallel_workers_per_gather = 0; SET jit = off");
        }
    }

    Result run(String original, String rewritten) throws SQLException {
        List<Way> ways = List.of(new Way(plain, original), new Way(relix, original), new Way(plain, rewritten));
        for (int round = 0; round < rounds; round++) {
            for (int turn = 0; turn < ways.size(); turn++) {
                ways.get((round + turn) % ways.size()).sample();
            }
        }
        Way judge = ways.get(ways.get(0).first.isCapped() ? 2 : 0);
        return new Result(
                ways.get(0).median(), ways.get(1).median(), ways.get(2).median(), judge.compare(ways.get(1).first));
    }

    /** Its first run gives the rows and fills the caches. It counts only if it was capped. */
    private final class Way {
        private final Connection connection;
        private final String sql;
        private final Run first;
        private final List<Double> samples = new ArrayList<>();

        Way(Connection connection, String sql) throws SQLException {
            this.connection = connection;
            this.sql = sql;
            this.first = once(connection, sql);
        }

        void sample() throws SQLException {
            if (!first.isCapped() && samples.size() * first.nanoseconds() < BUDGET_NANOSECONDS) {
                samples.add(once(connection, sql).nanoseconds());
            }
        }

        Run median() {
            double[] all = samples.stream().mapToDouble(Double::doubleValue).toArray();
            return all.length == 0 ? first : new Run(LookupRounds.quantile(all, 0.5), first.rows());
        }

        Rows compare(Run other) {
            if (first.rows() == null || other.rows() == null) {
                return Rows.NOT_COMPARED;
            }
            return new OriginalQuery(sql, DriverTrial.this::ties).allows(other.rows(), first.rows())
                    ? Rows.SAME
                    : Rows.DIFFERENT;
        }
    }

    private Run once(Connection connection, String sql) throws SQLException {
        long start = System.nanoTime();
        try {
            List<List<Object>> rows = rows(connection, sql, capSeconds);
            return new Run((double) (System.nanoTime() - start), rows);
        } catch (SQLException e) {
            if (!CANCELED.equals(e.getSQLState())) {
                throw e;
            }
            return new Run(1e9 * capSeconds, null);
        }
    }

    private List<List<Object>> ties(String sql) {
        try {
            return rows(plain, sql, 0);
        } catch (SQLException e) {
            throw new IllegalStateException("cannot find the ties of " + sql, e);
        }
    }

    private static List<List<Object>> rows(Connection connection, String sql, int timeout) throws SQLException {
        try (Statement statement = connection.createStatement()) {
            statement.setQueryTimeout(timeout);
            try (ResultSet result = statement.executeQuery(sql)) {
                return Session.read(result);
            }
        }
    }

    @Override
    public void close() throws SQLException {
        relix.close();
    }
}
