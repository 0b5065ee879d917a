package com.darkcollective.relix.bench.federation;

import com.darkcollective.relix.engine.Federation;
import com.darkcollective.relix.testkit.source.SpreadTpch;
import com.darkcollective.relix.testkit.source.TpchLayout;
import java.nio.file.Path;
import java.util.List;
import java.util.concurrent.TimeUnit;
import org.openjdk.jmh.annotations.Benchmark;
import org.openjdk.jmh.annotations.BenchmarkMode;
import org.openjdk.jmh.annotations.Level;
import org.openjdk.jmh.annotations.Mode;
import org.openjdk.jmh.annotations.OutputTimeUnit;
import org.openjdk.jmh.annotations.Param;
import org.openjdk.jmh.annotations.Scope;
import org.openjdk.jmh.annotations.Setup;
import org.openjdk.jmh.annotations.State;
import org.openjdk.jmh.annotations.TearDown;

/** Runs one case in each iteration, taking the cases in turn, over sources that stay open. */
@State(Scope.Thread)
@BenchmarkMode(Mode.SingleShotTime)
@OutputTimeUnit(TimeUnit.NANOSECONDS)
public class FederationBenchmark {
    @Param({})
    public String layout = "";

    @Param({})
    public String server = "";

    @Param({})
    public String folder = "";

    @Param({})
    public String queries = "";

    @Param({})
    public String cases = "";

    private Federation federation = Federation.of();
    private List<Case> all = List.of();
    private int current = -1;

    /** Connects and loads the drivers, so that no case pays for that. */
    @Setup(Level.Trial)
    public void open() {
        federation = Case.open(new SpreadTpch(TpchLayout.named(layout), server, Path.of(folder)));
        all = Case.decode(cases, Path.of(queries));
        all.stream().filter(Case::optimized).forEach(each -> each.run(federation));
    }

    @Setup(Level.Iteration)
    public void nextCase() {
        current = (current + 1) % all.size();
    }

    @Benchmark
    public Object run() {
        return all.get(current).run(federation);
    }

    @TearDown(Level.Trial)
    public void close() {
        federation.close();
    }
}
