package com.darkcollective.relix.jdbc.wrapper;

import com.darkcollective.relix.jdbc.rewrite.Execution;
import com.darkcollective.relix.jdbc.rewrite.Reason;
import com.darkcollective.relix.jdbc.rewrite.Rewrite;
import com.darkcollective.relix.jdbc.rewrite.Route;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.SQLException;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Properties;

/** Rewrites the texts that it is told to. With filters, it admits only {@code INSERT INTO note}. */
final class ScriptedRouter implements Router {
    private final Map<String, Rewrite> rewrites = new HashMap<>();
    private final boolean filters;

    /** Whether each rewrite is found to be stale once it has run. */
    boolean stale;

    /** Rewrites whose result the application was given. */
    int served;

    ScriptedRouter(boolean filters) {
        this.filters = filters;
    }

    ScriptedRouter rewrite(String original, String rewritten, Integer... parameters) {
        rewrites.put(original, new Rewrite(rewritten, List.of(parameters), List.of("TEST-001")));
        return this;
    }

    Connection connect(Database database) throws SQLException {
        return connect(database, database.url());
    }

    Connection connect(Database database, String url) throws SQLException {
        Connection real = database.fill(DriverManager.getConnection(url));
        return OptimizingDriver.wrap(real, UrlOptions.of(url, new Properties()), this);
    }

    @Override
    public boolean filtersRows() {
        return filters;
    }

    @Override
    public void admit(String sql) throws SQLException {
        if (filters && !sql.matches("(CREATE TABLE|INSERT INTO) note [^;]*")) {
            throw new SQLException("refused", "42501");
        }
    }

    @Override
    public Route route(String sql, boolean prepared) {
        return new Route() {
            @Override
            public <T> T execute(Execution<T> execution) throws SQLException {
                if (rewrites.containsKey(sql)) {
                    try {
                        T answer = execution.rewritten(rewrites.get(sql));
                        if (!stale) {
                            served++;
                            return answer;
                        }
                    } catch (SQLException e) {
                        if (filters) {
                            throw e;
                        }
                    }
                    execution.discard();
                }
                admit(sql);
                return execution.asWritten(Reason.NO_GAIN);
            }
        };
    }
}
