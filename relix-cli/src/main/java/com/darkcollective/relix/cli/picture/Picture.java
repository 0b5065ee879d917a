package com.darkcollective.relix.cli.picture;

import com.darkcollective.relix.optimizer.OptimizationResult;
import com.darkcollective.relix.sql.SqlDialect;
import com.darkcollective.relix.sql.WrittenSql;
import java.util.List;
import java.util.function.Function;

/** One document that shows any number of queries. */
public interface Picture {
    /**
     * One query.
     *
     * @param dialect the dialect of SQL to show first
     * @param sql writes the optimized plan in a dialect, or throws a {@code RelixException} that says why it cannot
     */
    record Subject(String title, OptimizationResult result, SqlDialect dialect, Function<SqlDialect, WrittenSql> sql) {}

    /** Adds a query, or if that fails, leaves the document as it was. */
    void add(Subject subject);

    /** The document, or no lines if it has no query. */
    List<String> lines();
}
