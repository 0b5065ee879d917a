package com.darkcollective.relix.jdbc.wrapper;

import com.darkcollective.relix.jdbc.rewrite.Rewriter;
import com.darkcollective.relix.jdbc.rewrite.Route;
import java.sql.SQLException;

/** What the wrapper asks of a {@link Rewriter}. The wrapper must be right for any rewrite, so tests give their own. */
interface Router {
    boolean filtersRows();

    Route route(String sql, boolean prepared);

    void admit(String sql) throws SQLException;

    default void isolationWasSet(int level) {}

    static Router of(Rewriter rewriter) {
        return new Router() {
            @Override
            public boolean filtersRows() {
                return rewriter.filtersRows();
            }

            @Override
            public Route route(String sql, boolean prepared) {
                return rewriter.route(sql, prepared);
            }

            @Override
            public void admit(String sql) throws SQLException {
                rewriter.admit(sql);
            }

            @Override
            public void isolationWasSet(int level) {
                rewriter.isolationWasSet(level);
            }
        };
    }
}
