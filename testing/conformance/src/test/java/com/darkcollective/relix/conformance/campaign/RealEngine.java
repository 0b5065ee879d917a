package com.darkcollective.relix.conformance.campaign;

import com.darkcollective.relix.analysis.SymbolTable;
import com.darkcollective.relix.analysis.reference.Answer;
import com.darkcollective.relix.analysis.reference.EvaluationException;
import com.darkcollective.relix.analysis.reference.ReferenceEvaluator;
import com.darkcollective.relix.conformance.campaign.Tally.Count;
import com.darkcollective.relix.conformance.engine.Engine;
import com.darkcollective.relix.conformance.engine.JdbcEngine;
import com.darkcollective.relix.optimizer.OptimizationResult;
import com.darkcollective.relix.sql.Sql;
import com.darkcollective.relix.sql.SqlDialect;
import com.darkcollective.relix.sql.UnsupportedSqlException;
import com.darkcollective.relix.testkit.ScriptText;
import com.darkcollective.relix.testkit.answer.Rows;
import java.util.List;
import java.util.Set;
import java.util.function.Supplier;

/** One thread's connection to DuckDB or PostgreSQL, and the judging of what it answers. */
final class RealEngine implements AutoCloseable {
    private final Supplier<JdbcEngine> connect;
    private final Tally tally;
    private final Findings findings;
    private JdbcEngine engine;

    RealEngine(Supplier<JdbcEngine> connect, Tally tally, Findings findings) {
        this.connect = connect;
        this.tally = tally;
        this.findings = findings;
        this.engine = connect.get();
    }

    /** Compares the engine's rows for the optimized plan with the reference evaluator's for the original. */
    void check(long seed, OptimizationResult result, SymbolTable database) {
        Answer expected;
        String sql;
        try {
            expected =
                    ReferenceEvaluator.over(database).withRecursionLimit(2_000).evaluate(result.original());
            sql = Sql.writer(engine.dialect()).write(result.plan()).text();
        } catch (EvaluationException | UnsupportedSqlException noAnswer) {
            tally.add(Count.NOT_ON_ENGINE);
            return;
        }
        if (!engine.holds(database)) {
            tally.add(Count.NOT_ON_ENGINE);
            return;
        }
        engine.load(database);
        tally.add(engine.dialect() == SqlDialect.DUCKDB ? Count.ON_DUCKDB : Count.ON_POSTGRESQL);
        String problem = difference(sql, expected);
        if (problem != null) {
            findings.difference(
                    seed,
                    "on " + engine.dialect() + ", " + problem + "\n" + ScriptText.of(database) + "query { "
                            + result.original() + " };");
        }
    }

    private String difference(String sql, Answer expected) {
        boolean ordered = Set.copyOf(expected.ranks()).size() == expected.rows().size();
        try {
            List<List<Object>> rows = engine.query(sql);
            return Rows.same(rows, expected.rows(), ordered)
                    ? null
                    : "the rows differ\nexpected: " + expected.rows() + "\nfound:    " + rows + "\n" + sql;
        } catch (Engine.Failure failure) {
            // DuckDB refuses all work after some internal errors.
            engine.close();
            engine = connect.get();
            return failure.getMessage();
        }
    }

    @Override
    public void close() {
        engine.close();
    }
}
