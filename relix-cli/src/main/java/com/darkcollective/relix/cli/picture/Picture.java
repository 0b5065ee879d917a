package com.darkcollective.relix.cli.picture;

import com.darkcollective.relix.cli.input.Language;
import com.darkcollective.relix.engine.ExecutionPlan;
import com.darkcollective.relix.optimizer.OptimizationResult;
import com.darkcollective.relix.sql.SqlDialect;
import com.darkcollective.relix.sql.WrittenSql;
import java.util.List;
import java.util.Optional;
import java.util.function.Function;
import java.util.function.Supplier;

/** One document that shows any number of queries. */
public interface Picture {
    /**
     * One query. The two functions throw a {@code RelixException} that says why they cannot answer.
     *
     * @param rewrite optimizes it for one engine, and writes it in that engine's dialect
     * @param execution how {@code relix run} would run it, or empty if it reads no source
     */
    record Subject(
            String title,
            Language language,
            OptimizationResult result,
            Function<SqlDialect, Rewrite> rewrite,
            Supplier<Optional<ExecutionPlan>> execution) {}

    record Rewrite(OptimizationResult result, WrittenSql sql) {}

    /** Adds a query, or if that fails, leaves the document as it was. */
    void add(Subject subject);

    /** The document, or no lines if it has no query. */
    List<String> lines();
}
