package com.darkcollective.relix.conformance.campaign;

import com.darkcollective.relix.conformance.campaign.Tally.Count;
import com.darkcollective.relix.conformance.corpus.CorpusCommand;
import com.darkcollective.relix.conformance.engine.Engines;
import com.darkcollective.relix.optimizer.QueryOptimizer;
import com.darkcollective.relix.testkit.source.PostgresServer;
import java.io.PrintWriter;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Set;
import java.util.concurrent.Callable;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.Executors;
import java.util.concurrent.atomic.AtomicLong;
import java.util.stream.Collectors;
import picocli.CommandLine;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Option;
import picocli.CommandLine.ParameterException;
import picocli.CommandLine.Spec;

/** The command behind {@code testing/conformance/campaign}. */
@Command(
        name = "testing/conformance/campaign",
        showDefaultValues = true,
        sortOptions = false,
        description =
                "Holds the optimizer to its promise. Each seed gives a plan, and one in twenty a SQL query too. Exits with 1 on a difference.")
public final class Campaign implements Callable<Integer> {
    private static final int SEEDS_TO_A_BATCH = 100;

    enum Target {
        DUCKDB,
        POSTGRESQL,
        NONE
    }

    @Mixin
    private Seeds seeds = new Seeds(10_000);

    @Option(
            names = "--engines",
            split = ",",
            defaultValue = "duckdb,postgresql",
            description = "The real engines to compare with, or none.")
    private Set<Target> targets;

    @Option(names = "--engine-every", description = "One plan in this many also runs on the engines.")
    private int engineEvery = 1_000;

    @Spec
    private CommandSpec spec;

    private final QueryOptimizer optimizer;
    private final Tally tally = new Tally();
    private final AtomicLong claimed = new AtomicLong();

    private Campaign(QueryOptimizer optimizer) {
        this.optimizer = optimizer;
    }

    public static void main(String[] arguments) {
        System.exit(commandLine(QueryOptimizer.standard()).execute(arguments));
    }

    static CommandLine commandLine(QueryOptimizer optimizer) {
        return new CommandLine(new Campaign(optimizer))
                .addSubcommand(new SqlCampaign(optimizer))
                .addSubcommand(new CorpusCommand())
                .setCaseInsensitiveEnumValuesAllowed(true);
    }

    @Override
    public Integer call() throws InterruptedException, ExecutionException {
        seeds.check();
        if (engineEvery < 1) {
            throw new ParameterException(spec.commandLine(), "--engine-every must be at least 1");
        }
        if (targets.contains(Target.POSTGRESQL) && !PostgresServer.isInstalled()) {
            throw new ParameterException(
                    spec.commandLine(), "PostgreSQL's initdb is not installed; pass --engines duckdb to do without it");
        }
        PrintWriter out = spec.commandLine().getOut();
        String engines = targets.stream().map(Target::name).collect(Collectors.joining(","));
        Findings findings = new Findings(
                out,
                tally,
                spec.name() + " --engines " + engines.toLowerCase(Locale.ROOT) + " --engine-every " + engineEvery);
        try (PostgresServer postgres = targets.contains(Target.POSTGRESQL) ? PostgresServer.start() : null) {
            seeds.share(Executors.callable(() -> work(postgres, findings)));
        }
        tally.print(out);
        return tally.of(Count.DIFFERENCES) == 0 ? 0 : 1;
    }

    private void work(PostgresServer postgres, Findings findings) {
        List<RealEngine> engines = new ArrayList<>();
        try {
            if (targets.contains(Target.DUCKDB)) {
                engines.add(new RealEngine(Engines::newDuckDb, tally, findings));
            }
            if (postgres != null) {
                engines.add(new RealEngine(() -> Engines.newPostgres(postgres.newDatabase()), tally, findings));
            }
            Trials trials = new Trials(optimizer, engines, engineEvery, tally, findings);
            for (long from = claimed.getAndAdd(SEEDS_TO_A_BATCH);
                    from < seeds.count;
                    from = claimed.getAndAdd(SEEDS_TO_A_BATCH)) {
                for (long i = from; i < Math.min(seeds.count, from + SEEDS_TO_A_BATCH); i++) {
                    trials.run(seeds.first + i);
                    seeds.finish(() -> tally.of(Count.DIFFERENCES));
                }
            }
        } finally {
            engines.forEach(RealEngine::close);
        }
    }
}
