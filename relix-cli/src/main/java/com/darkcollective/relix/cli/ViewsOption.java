package com.darkcollective.relix.cli;

import com.darkcollective.relix.ast.script.Table;
import com.darkcollective.relix.optimizer.QueryOptimizer;
import picocli.CommandLine.Option;

/** The option that lets queries be answered from materialized views. */
final class ViewsOption {
    @Option(
            names = "--use-materialized-views",
            description = "Answer from a materialized view that holds the rows, and so as of its last refresh.")
    boolean on;

    QueryOptimizer optimizer(java.util.function.Predicate<Table> usable) {
        return on ? QueryOptimizer.standard().withMaterializedViews(usable) : QueryOptimizer.standard();
    }
}
