package com.darkcollective.relix.conformance.oracle;

import com.darkcollective.relix.analysis.SymbolTable;
import com.darkcollective.relix.ast.RelNode;
import com.darkcollective.relix.ast.source.SourceText;
import com.darkcollective.relix.optimizer.OptimizationResult;
import com.darkcollective.relix.optimizer.QueryOptimizer;
import com.darkcollective.relix.sql.InputDialect;
import com.darkcollective.relix.sql.Sql;
import com.darkcollective.relix.sql.SqlDialect;
import com.darkcollective.relix.sql.SqlReader;
import com.darkcollective.relix.sql.SqlWriter;

/** The steps that a user's query takes through relix. */
public final class Plans {
    private static final SqlReader READER = Sql.reader(InputDialect.POSTGRESQL);

    private Plans() {}

    /** The symbols, and what a script declares over them. */
    public static SymbolTable declare(SymbolTable symbols, String script) {
        return symbols.with(
                READER.read(new SourceText("schema", script), symbols).declarations());
    }

    public static RelNode optimized(String query, SymbolTable symbols) {
        return optimized(query, symbols, QueryOptimizer.standard());
    }

    public static RelNode optimized(String query, SymbolTable symbols, QueryOptimizer optimizer) {
        return optimize(query, symbols, optimizer).plan();
    }

    public static OptimizationResult optimize(String query, SymbolTable symbols, QueryOptimizer optimizer) {
        return optimizer.optimize(READER.readQuery(query, symbols), symbols);
    }

    /** What {@code relix optimize --from postgresql} writes for a target. */
    public static String written(String query, SymbolTable symbols, QueryOptimizer optimizer, SqlDialect target) {
        return written(optimize(query, symbols, optimizer), target);
    }

    public static String written(OptimizationResult result, SqlDialect target) {
        SqlWriter writer = Sql.writer(target);
        return (target == SqlDialect.POSTGRESQL
                        ? writer.withTargetCollation().writeBack(result.plan(), result.original())
                        : writer.write(result.plan()))
                .text();
    }
}
