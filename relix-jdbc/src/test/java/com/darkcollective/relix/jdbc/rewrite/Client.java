package com.darkcollective.relix.jdbc.rewrite;

import static org.assertj.core.api.Assertions.assertThat;

import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.PreparedStatement;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Statement;
import java.sql.Types;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/** A connection to PostgreSQL, whose queries go by their routes or straight to the real driver. */
final class Client implements AutoCloseable {
    interface Step {
        void run() throws SQLException;
    }

    final Connection connection;
    private final Rewriter rewriter;
    private final Map<String, Route> routes = new HashMap<>();

    /** How the last query went: one of the two is null. */
    Rewrite rewrite;

    Reason reason;
    int discarded;

    /** Each is done once, between the first check and the next rewrite, or between that and the second check. */
    Step justBefore;

    Step justAfter;

    Client(String url) throws SQLException {
        this(url, RewriteOptions.DEFAULT);
    }

    Client(String url, RewriteOptions options) throws SQLException {
        connection = DriverManager.getConnection(url);
        rewriter = Rewriter.of(connection, url, options);
    }

    void run(String sql) throws SQLException {
        try (Statement statement = connection.createStatement()) {
            statement.execute(sql);
        }
    }

    void begin(int isolation) throws SQLException {
        connection.setAutoCommit(false);
        connection.setTransactionIsolation(isolation);
    }

    /** The rows, sorted, as the real driver gives them. */
    List<String> direct(String sql, Object... values) throws SQLException {
        try (PreparedStatement statement = connection.prepareStatement(sql)) {
            for (int i = 0; i < values.length; i++) {
                statement.setObject(i + 1, values[i]);
            }
            ResultSet result = statement.executeQuery();
            List<String> rows = new ArrayList<>();
            while (result.next()) {
                List<String> row = new ArrayList<>();
                for (int i = 1; i <= result.getMetaData().getColumnCount(); i++) {
                    row.add(result.getString(i));
                }
                rows.add(String.join("|", row));
            }
            rows.sort(null);
            return rows;
        }
    }

    /** Each text keeps its route, as one prepared statement would. */
    List<String> query(String sql, Object... values) throws SQLException {
        rewrite = null;
        reason = null;
        return routes.computeIfAbsent(sql, text -> rewriter.route(text, true)).execute(new Execution<List<String>>() {
            @Override
            public List<String> asWritten(Reason why) throws SQLException {
                reason = why;
                return direct(sql, values);
            }

            @Override
            public List<String> rewritten(Rewrite other) throws SQLException {
                rewrite = other;
                Step before = justBefore;
                Step after = justAfter;
                justBefore = null;
                justAfter = null;
                if (before != null) {
                    before.run();
                }
                List<String> rows = direct(
                        other.sql(),
                        other.parameters().stream().map(i -> values[i - 1]).toArray());
                if (after != null) {
                    after.run();
                }
                return rows;
            }

            @Override
            public void discard() {
                rewrite = null;
                discarded++;
            }

            @Override
            public int parameterCount() {
                return values.length;
            }

            @Override
            public int parameterType(int index) {
                return switch (values[index - 1].getClass().getSimpleName()) {
                    case "Integer" -> Types.INTEGER;
                    case "Long" -> Types.BIGINT;
                    case "Double" -> Types.DOUBLE;
                    case "BigDecimal" -> Types.NUMERIC;
                    case "Boolean" -> Types.BOOLEAN;
                    case "String" -> Types.VARCHAR;
                    default -> Types.OTHER;
                };
            }
        });
    }

    /** Checks that a query gives the real driver's rows, and gives them. */
    List<String> same(String sql, Object... values) throws SQLException {
        List<String> rows = query(sql, values);
        assertThat(rows).as("%s", rewrite).isEqualTo(direct(sql, values));
        return rows;
    }

    /** The same, and that it was rewritten. */
    List<String> rewritten(String sql, Object... values) throws SQLException {
        List<String> rows = same(sql, values);
        assertThat(reason).as("why %s ran as written", sql).isNull();
        return rows;
    }

    @Override
    public void close() throws SQLException {
        connection.close();
    }
}
