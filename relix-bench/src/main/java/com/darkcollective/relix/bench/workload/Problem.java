package com.darkcollective.relix.bench.workload;

import com.darkcollective.relix.analysis.SymbolTable;
import com.darkcollective.relix.ast.RelNode;
import org.jspecify.annotations.Nullable;

/**
 * One query to optimize.
 *
 * @param query a tree of names, not yet bound
 * @param sql the query's text, if it came from one, for a peer to read in its own way
 */
public record Problem(
        RelNode query, SymbolTable symbols, @Nullable String sql) {
    public Problem {
        if (query.isBound()) {
            throw new IllegalArgumentException("the query must be unbound, so that binding is timed");
        }
    }
}
