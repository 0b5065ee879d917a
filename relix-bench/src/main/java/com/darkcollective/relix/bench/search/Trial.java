package com.darkcollective.relix.bench.search;

import com.darkcollective.relix.analysis.Binder;
import com.darkcollective.relix.ast.RelNode;
import com.darkcollective.relix.bench.search.Graph.Form;
import com.darkcollective.relix.bench.side.calcite.CalciteSearch;
import com.darkcollective.relix.bench.workload.Problem;
import com.darkcollective.relix.optimizer.OptimizationCode;
import com.darkcollective.relix.optimizer.QueryOptimizer;
import java.util.EnumSet;
import java.util.List;
import java.util.function.Supplier;
import java.util.stream.Stream;

/** One side's search of one graph. */
record Trial(Graph graph, boolean byCalcite) {
    /** Both sides search these exactly. */
    static final List<Graph> SMALL = List.of(
            new Graph(Form.CHAIN, 5),
            new Graph(Form.CHAIN, 10),
            new Graph(Form.CHAIN, 20),
            new Graph(Form.CYCLE, 14),
            new Graph(Form.STAR, 11),
            new Graph(Form.SNOWFLAKE, 14),
            new Graph(Form.CLIQUE, 8));

    /** Calcite's search takes no more than 64 tables. */
    static final List<Graph> LARGE = Stream.of(100, 1_000)
            .flatMap(tables -> Stream.of(Form.CHAIN, Form.STAR, Form.SNOWFLAKE).map(form -> new Graph(form, tables)))
            .toList();

    static final QueryOptimizer SEARCH_ALONE =
            QueryOptimizer.standard().without(EnumSet.complementOf(EnumSet.of(OptimizationCode.JOIN_008)));

    static List<Trial> all(boolean withCalcite) {
        return Stream.concat(SMALL.stream(), LARGE.stream())
                .flatMap(graph -> withCalcite && SMALL.contains(graph)
                        ? Stream.of(new Trial(graph, false), new Trial(graph, true))
                        : Stream.of(new Trial(graph, false)))
                .toList();
    }

    /** Relix's time includes making the graph, estimating from statistics and building the plan. Calcite's has none of those. */
    Supplier<Object> prepare() {
        Problem problem = graph.problem();
        if (byCalcite) {
            return new CalciteSearch(problem, 1.0 / Graph.DISTINCT)::search;
        }
        RelNode bound = Binder.bind(problem.query(), problem.symbols()).plan();
        return () -> SEARCH_ALONE.optimize(bound, problem.symbols());
    }
}
