package com.darkcollective.relix.conformance.federation;

import com.darkcollective.relix.analysis.SymbolTable;
import com.darkcollective.relix.ast.script.Script;
import com.darkcollective.relix.ast.source.SourceText;
import com.darkcollective.relix.engine.ExecutionPlan;
import com.darkcollective.relix.engine.Federation;
import com.darkcollective.relix.engine.Fetch;
import com.darkcollective.relix.engine.Result;
import com.darkcollective.relix.optimizer.QueryOptimizer;
import com.darkcollective.relix.sql.InputDialect;
import com.darkcollective.relix.sql.Sql;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.stream.Collectors;

/** What a plan gave, and what it fetched on the way. */
record Run(List<List<Object>> rows, List<Fetch> fetches, Optional<String> localSql) {
    static Run of(ExecutionPlan plan) {
        try (Result result = plan.run()) {
            List<List<Object>> rows = new ArrayList<>();
            while (result.next()) {
                rows.add(result.row());
            }
            return new Run(rows, result.fetches(), plan.localSql());
        }
    }

    static Run of(Federation federation, String sql) {
        return of(plan(federation, sql));
    }

    static ExecutionPlan plan(Federation federation, String sql) {
        return plan(federation, InputDialect.POSTGRESQL, sql);
    }

    /** Optimizes and plans the one query of a script, which may declare tables and views. */
    static ExecutionPlan plan(Federation federation, InputDialect dialect, String sql) {
        Script script = Sql.reader(dialect).read(new SourceText("query", sql), federation.symbols());
        SymbolTable symbols = federation.symbols().with(script.declarations());
        return federation.plan(QueryOptimizer.standard()
                .optimize(script.queries().get(0), symbols)
                .plan());
    }

    /** The values of the first column. */
    List<Object> values() {
        return rows.stream().map(row -> row.get(0)).toList();
    }

    /** The rows that came from databases. */
    long fetched() {
        return fetches.stream()
                .filter(fetch -> fetch.sql().isPresent())
                .mapToLong(Fetch::rows)
                .sum();
    }

    String statements() {
        return fetches.stream()
                        .map(fetch -> "-- " + fetch.source() + ", " + fetch.rows() + " rows\n"
                                + fetch.sql().orElse("") + "\n")
                        .collect(Collectors.joining())
                + localSql.map(sql -> "-- local\n" + sql).orElse("");
    }
}
