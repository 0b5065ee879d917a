package com.darkcollective.relix.conformance.campaign;

import com.darkcollective.relix.analysis.SymbolTable;
import com.darkcollective.relix.analysis.reference.Answer;
import com.darkcollective.relix.analysis.reference.EvaluationException;
import com.darkcollective.relix.analysis.reference.ReferenceEvaluator;
import com.darkcollective.relix.ast.RelNode;
import com.darkcollective.relix.conformance.campaign.Tally.Count;
import com.darkcollective.relix.conformance.engine.Engine;
import com.darkcollective.relix.conformance.engine.JdbcEngine;
import com.darkcollective.relix.conformance.engine.Portability;
import com.darkcollective.relix.conformance.engine.Rows;
import com.darkcollective.relix.optimizer.OptimizationResult;
import com.darkcollective.relix.sql.Sql;
import com.darkcollective.relix.sql.SqlDialect;
import com.darkcollective.relix.sql.UnsupportedSqlException;
import com.darkcollective.relix.testkit.ScriptText;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.function.Supplier;
import java.util.regex.Pattern;

/** One thread's connection to DuckDB or PostgreSQL, and the judging of what it answers. */
final class RealEngine implements AutoCloseable {
    private static final Pattern OWN_FAULT =
            Pattern.compile("INTERNAL Error|FATAL Error|Not implemented Error|ERROR: variable not found");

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

    /**
     * Compares the engine's rows for the optimized plan with the reference evaluator's for the original. If they differ
     * and the engine is wrong without the optimizer too, the fault is put down to the engine.
     *
     * @param source the SQL that the original was read from, if any
     */
    void check(long seed, OptimizationResult result, SymbolTable database, Optional<String> source) {
        Answer expected;
        String sql;
        try {
            expected =
                    ReferenceEvaluator.over(database).withRecursionLimit(2_000).evaluate(result.original());
            sql = write(result.plan());
        } catch (EvaluationException | UnsupportedSqlException noAnswer) {
            tally.add(Count.NOT_ON_ENGINE);
            return;
        }
        engine.load(database);
        String problem;
        try {
            problem = difference(sql, expected);
        } catch (Engine.Failure failure) {
            if (Portability.excuses(result.original(), failure)) {
                tally.add(Count.NOT_ON_ENGINE);
                return;
            }
            problem = failure.getMessage();
        }
        tally.add(engine.dialect() == SqlDialect.DUCKDB ? Count.ON_DUCKDB : Count.ON_POSTGRESQL);
        if (problem == null) {
            return;
        }
        String report = "on " + engine.dialect() + ", " + problem + "\n" + ScriptText.of(database) + "query { "
                + result.original() + " };";
        if (OWN_FAULT.matcher(problem).find()) {
            findings.engineFault(seed, report);
            reconnect();
        } else if (isWrongUnoptimized(result.original(), source, expected)) {
            findings.engineFault(seed, "unoptimized too, " + report);
        } else {
            findings.difference(seed, report);
        }
    }

    /** SQL that the engine rejects shows a fault of the writer, so only wrong rows count against the engine. */
    private boolean isWrongUnoptimized(RelNode original, Optional<String> source, Answer expected) {
        try {
            return difference(source.orElseGet(() -> write(original)), expected) != null;
        } catch (Engine.Failure | UnsupportedSqlException noAnswer) {
            return false;
        }
    }

    private String difference(String sql, Answer expected) {
        boolean ordered = Set.copyOf(expected.ranks()).size() == expected.rows().size();
        List<List<Object>> rows = engine.query(sql);
        return Rows.same(rows, expected.rows(), ordered)
                ? null
                : "the rows differ\nexpected: " + expected.rows() + "\nfound:    " + rows + "\n" + sql;
    }

    private String write(RelNode plan) {
        return Sql.writer(engine.dialect()).write(plan).text();
    }

    /** DuckDB refuses all work after some internal errors. */
    private void reconnect() {
        engine.close();
        engine = connect.get();
    }

    @Override
    public void close() {
        engine.close();
    }
}
