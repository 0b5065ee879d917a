package com.darkcollective.relix.conformance;

import com.darkcollective.relix.analysis.SymbolTable;
import com.darkcollective.relix.analysis.reference.ReferenceEvaluator;
import com.darkcollective.relix.ast.RelNode;
import com.darkcollective.relix.ast.source.SourceText;
import com.darkcollective.relix.conformance.engine.Engine;
import com.darkcollective.relix.conformance.engine.Engines;
import com.darkcollective.relix.optimizer.QueryOptimizer;
import com.darkcollective.relix.sql.InputDialect;
import com.darkcollective.relix.sql.Sql;
import com.darkcollective.relix.sql.SqlDialect;
import com.darkcollective.relix.sql.UnsupportedSqlException;
import com.darkcollective.relix.testkit.answer.Rows;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;

/** Checks a query's rows on the reference evaluator, before and after optimizing, and rewritten on each engine. */
final class Comparison {
    private final InputDialect from;
    private final List<Engine> targets = Stream.of(SqlDialect.DUCKDB, SqlDialect.POSTGRESQL, SqlDialect.SQLITE)
            .filter(Engines.enabled()::contains)
            .map(Engines::of)
            .toList();
    private String loaded = "";
    private SymbolTable symbols = SymbolTable.empty();

    Comparison(InputDialect from) {
        this.from = from;
    }

    void load(String tables) {
        if (!tables.equals(loaded)) {
            symbols = SymbolTable.of(Sql.reader(from).read(new SourceText("tables", tables), SymbolTable.empty()));
            targets.forEach(engine -> engine.load(symbols));
            loaded = tables;
        }
    }

    /** Gives the dialects that the query ran in. Only SQLite may be refused as unsupported. */
    List<SqlDialect> check(String query, List<? extends List<?>> expected, boolean ordered) {
        RelNode read = Sql.reader(from)
                .read(new SourceText("query", query), symbols)
                .queries()
                .get(0);
        RelNode plan = QueryOptimizer.standard().optimize(read, symbols).plan();
        for (RelNode each : List.of(read, plan)) {
            Rows.assertSame(
                    ReferenceEvaluator.over(symbols).evaluate(each).rows(),
                    expected,
                    ordered,
                    "on the reference evaluator: " + each);
        }
        List<SqlDialect> ran = new ArrayList<>();
        for (Engine engine : targets) {
            try {
                String sql = Sql.writer(engine.dialect()).write(plan).text();
                Rows.assertSame(engine.query(sql), expected, ordered, "on " + engine.dialect() + ": " + sql);
                ran.add(engine.dialect());
            } catch (UnsupportedSqlException refused) {
                if (engine.dialect() != SqlDialect.SQLITE) {
                    throw refused;
                }
            }
        }
        return ran;
    }
}
