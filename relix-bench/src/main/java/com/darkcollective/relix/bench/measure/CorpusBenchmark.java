package com.darkcollective.relix.bench.measure;

import com.darkcollective.relix.analysis.Binder;
import com.darkcollective.relix.analysis.BoundPlan;
import com.darkcollective.relix.analysis.SymbolTable;
import com.darkcollective.relix.bench.side.relix.Floor;
import com.darkcollective.relix.bench.workload.Problem;
import com.darkcollective.relix.bench.workload.Workload;
import com.darkcollective.relix.optimizer.OptimizationCode;
import com.darkcollective.relix.optimizer.Phase;
import com.darkcollective.relix.optimizer.QueryOptimizer;
import com.darkcollective.relix.optimizer.internal.OptimizationContext;
import com.darkcollective.relix.optimizer.internal.OptimizationPipeline;
import java.nio.file.Path;
import java.util.EnumSet;
import java.util.List;
import java.util.Set;
import java.util.concurrent.TimeUnit;
import org.openjdk.jmh.annotations.AuxCounters;
import org.openjdk.jmh.annotations.Benchmark;
import org.openjdk.jmh.annotations.BenchmarkMode;
import org.openjdk.jmh.annotations.Level;
import org.openjdk.jmh.annotations.Mode;
import org.openjdk.jmh.annotations.OutputTimeUnit;
import org.openjdk.jmh.annotations.Param;
import org.openjdk.jmh.annotations.Scope;
import org.openjdk.jmh.annotations.Setup;
import org.openjdk.jmh.annotations.State;
import org.openjdk.jmh.infra.Blackhole;

/** relix alone, on every query of a corpus in each call. Threads share the queries and their schema. */
@State(Scope.Benchmark)
@BenchmarkMode(Mode.Throughput)
@OutputTimeUnit(TimeUnit.SECONDS)
public class CorpusBenchmark {
    @Param({})
    public String workload = "";

    @Param({})
    public String corpus = "";

    private final OptimizationPipeline pipeline = new OptimizationPipeline(List.of());
    private final Set<OptimizationCode> everyRule = EnumSet.allOf(OptimizationCode.class);
    private List<Problem> problems = List.of();

    @Setup(Level.Trial)
    public void prepare() {
        Workload queries = Workload.named(workload, Path.of(corpus)).orElseThrow();
        problems = queries.cases().stream().map(queries::problem).toList();
    }

    @Benchmark
    public void optimize(Blackhole results) {
        for (Problem problem : problems) {
            results.consume(QueryOptimizer.standard().optimize(problem.query(), problem.symbols()));
        }
    }

    /** Does what {@link QueryOptimizer} does, reading the clock after each step, and then copies the bound plan. */
    @Benchmark
    public void phases(Laps laps, Blackhole results) {
        for (Problem problem : problems) {
            SymbolTable symbols = problem.symbols();
            laps.start();
            BoundPlan bound = Binder.bind(problem.query(), symbols);
            laps.bind += laps.lap();
            OptimizationContext context = new OptimizationContext(everyRule, symbols, bound.annotations());
            results.consume(pipeline.run(bound, context, laps::ended));
            results.consume(Floor.copy(bound.plan()));
            laps.floor += laps.lap();
        }
    }

    /** The nanoseconds of one iteration, by step. JMH reports each public field under its name. */
    @State(Scope.Thread)
    @AuxCounters(AuxCounters.Type.EVENTS)
    public static class Laps {
        public long queries,
                bind,
                preamble,
                simplify,
                views,
                decorrelate,
                pushdown,
                joins,
                cleanup,
                limit,
                prune,
                aggregate,
                floor;
        private long last;

        @Setup(Level.Iteration)
        public void reset() {
            queries = bind = preamble =
                    simplify = views = decorrelate = pushdown = joins = cleanup = limit = prune = aggregate = floor = 0;
        }

        void start() {
            queries++;
            last = System.nanoTime();
        }

        long lap() {
            long before = last;
            last = System.nanoTime();
            return last - before;
        }

        void ended(Phase phase) {
            switch (phase) {
                case PREAMBLE -> preamble += lap();
                case SIMPLIFY -> simplify += lap();
                case VIEWS -> views += lap();
                case DECORRELATE -> decorrelate += lap();
                case PUSHDOWN -> pushdown += lap();
                case JOINS -> joins += lap();
                case CLEANUP -> cleanup += lap();
                case LIMIT -> limit += lap();
                case PRUNE -> prune += lap();
                case AGGREGATE -> aggregate += lap();
            }
        }
    }
}
