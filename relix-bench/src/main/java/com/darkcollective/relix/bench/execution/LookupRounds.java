package com.darkcollective.relix.bench.execution;

import com.darkcollective.relix.bench.report.Columns;
import com.darkcollective.relix.bench.report.Units;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.PreparedStatement;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Locale;
import java.util.Set;
import java.util.stream.IntStream;

/**
 * Times a lookup by key through the JDBC driver and without it, by turns. It is a program, since the benchmark's own JVM has
 * no optimizing compiler.
 */
final class LookupRounds {
    private static final double TARGET = 1.05;
    private static final int ROWS = 10_000;
    private static final int LOOKUPS_IN_A_TURN = 100;

    private static final String TABLES = """
            CREATE TEMPORARY TABLE branch (id int PRIMARY KEY, town text NOT NULL);
            CREATE TEMPORARY TABLE account (id int PRIMARY KEY, branch int NOT NULL REFERENCES branch, name text, balance numeric);
            INSERT INTO branch SELECT i, 'town ' || i FROM generate_series(0, 99) i;
            INSERT INTO account SELECT i, i %% 100, 'name ' || i, i / 4.0 FROM generate_series(0, %d) i;
            ANALYZE branch, account""".formatted(ROWS - 1);

    private static final String BY_KEY = "SELECT id, name, balance FROM account WHERE id = ?";
    private static final String WITH_PARENT =
            "SELECT a.id, town, balance FROM account a JOIN branch b ON b.id = a.branch WHERE a.id = ?";

    private record Case(String name, String sql, boolean preparedEachTime) {}

    private static final List<Case> CASES = List.of(
            new Case("by key", BY_KEY, false),
            new Case("by key, prepared each time", BY_KEY, true),
            new Case("by key, with a join", WITH_PARENT, false));

    private LookupRounds() {}

    /** Takes the plain driver's URL, and the number of rounds. */
    public static void main(String[] arguments) throws SQLException {
        int rounds = Integer.parseInt(arguments[1]);
        List<List<String>> rows =
                new ArrayList<>(List.of(List.of("prepared lookup", "plain", "relix", "ratio", "quartiles", "target")));
        try (Connection relix = DriverManager.getConnection(DriverSection.throughRelix(arguments[0]));
                Statement statement = relix.createStatement()) {
            statement.execute(TABLES);
            Connection plain = DriverSection.beneath(relix);
            for (Case each : CASES) {
                measure(each, plain, relix, rounds / 2); // To warm up.
            }
            for (Case each : CASES) {
                rows.add(measure(each, plain, relix, rounds));
            }
        }
        System.out.print(Columns.align(rows, Set.of(0, 5)));
    }

    private static List<String> measure(Case lookup, Connection plain, Connection relix, int rounds)
            throws SQLException {
        double[][] times = new double[2][rounds];
        for (int round = 0; round < rounds; round++) {
            for (int turn = 0; turn < 2; turn++) {
                int side = (round + turn) % 2;
                times[side][round] = time(lookup, side == 0 ? plain : relix, round * LOOKUPS_IN_A_TURN);
            }
        }
        double[] ratios = IntStream.range(0, rounds)
                .mapToDouble(round -> times[1][round] / times[0][round])
                .toArray();
        double ratio = quantile(ratios, 0.5);
        return List.of(
                lookup.name(),
                Units.time(quantile(times[0], 0.5)),
                Units.time(quantile(times[1], 0.5)),
                String.format(Locale.ROOT, "%.3f", ratio),
                String.format(Locale.ROOT, "%.3f to %.3f", quantile(ratios, 0.25), quantile(ratios, 0.75)),
                "at most " + TARGET + (ratio <= TARGET ? ": met" : ": MISSED"));
    }

    /** The mean nanoseconds of a lookup in one turn. */
    private static double time(Case lookup, Connection connection, int firstKey) throws SQLException {
        try (PreparedStatement kept = connection.prepareStatement(lookup.sql())) {
            find(kept, 0);
            long start = System.nanoTime();
            for (int i = 0; i < LOOKUPS_IN_A_TURN; i++) {
                int key = (firstKey + i) % ROWS;
                if (lookup.preparedEachTime()) {
                    try (PreparedStatement once = connection.prepareStatement(lookup.sql())) {
                        find(once, key);
                    }
                } else {
                    find(kept, key);
                }
            }
            return (double) (System.nanoTime() - start) / LOOKUPS_IN_A_TURN;
        }
    }

    private static void find(PreparedStatement query, int key) throws SQLException {
        query.setInt(1, key);
        try (ResultSet row = query.executeQuery()) {
            if (!row.next() || row.getInt(1) != key || row.getString(2) == null || row.getBigDecimal(3) == null) {
                throw new IllegalStateException("a wrong answer for the key " + key);
            }
        }
    }

    static double quantile(double[] samples, double share) {
        return Arrays.stream(samples).sorted().toArray()[(int) Math.round(share * (samples.length - 1))];
    }
}
