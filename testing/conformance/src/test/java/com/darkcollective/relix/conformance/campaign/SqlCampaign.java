package com.darkcollective.relix.conformance.campaign;

import static com.darkcollective.relix.testkit.sql.RandomPostgresSql.QUERIES_TO_A_DATABASE;

import com.darkcollective.relix.conformance.campaign.Ruling.Outcome;
import com.darkcollective.relix.optimizer.OptimizationCode;
import com.darkcollective.relix.optimizer.QueryOptimizer;
import com.darkcollective.relix.testkit.random.Dice;
import com.darkcollective.relix.testkit.source.PostgresServer;
import com.darkcollective.relix.testkit.sql.RandomPostgresSql;
import com.darkcollective.relix.testkit.sql.RandomPostgresSql.Query;
import java.io.IOException;
import java.time.Duration;
import java.util.Collections;
import java.util.EnumSet;
import java.util.Locale;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.Callable;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;
import java.util.concurrent.atomic.AtomicLong;
import picocli.CommandLine.Command;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Option;
import picocli.CommandLine.ParameterException;
import picocli.CommandLine.Spec;

/** The command behind {@code testing/conformance/campaign sql}. */
@Command(
        name = "sql",
        showDefaultValues = true,
        sortOptions = false,
        description = "Holds relix to PostgreSQL's own answers to random SQL. Exits with 1 on a difference.")
final class SqlCampaign implements Callable<Integer> {
    private static final int SUBSET_PERCENT = 20;
    private static final int SEEDS_TO_A_PROGRESS_LINE = 2_000;

    @Option(names = "--seed", description = "The first seed.")
    private long firstSeed;

    @Option(names = "--count", description = "How many seeds. Each gives a query.")
    private int count = 2_000;

    @Option(names = "--every", description = "Takes only one seed in this many, to see more databases.")
    private int every = 1;

    @Option(names = "--threads", description = "How many threads share the seeds.")
    private int threads = 1;

    @Option(
            names = "--routes",
            split = ",",
            defaultValue = "postgresql,again,run,duckdb,sqlite",
            description = "The routes to judge.")
    private Set<Route> routes;

    @Option(names = "--show", description = "How many differences of one kind are printed in full.")
    private int shown = 3;

    @Option(
            names = "--shrink",
            description = "Cuts each query that is printed down to a small one with the same kind of difference.")
    private boolean shrink;

    @Option(names = "--help", usageHelp = true, description = "Shows this help.")
    boolean help;

    @Spec
    private CommandSpec spec;

    private final QueryOptimizer optimizer;
    private final Scoreboard scoreboard = new Scoreboard();
    private final AtomicLong nextDatabase = new AtomicLong();
    private final AtomicLong finished = new AtomicLong();
    private final long startNanos = System.nanoTime();

    SqlCampaign(QueryOptimizer optimizer) {
        this.optimizer = optimizer;
    }

    @Override
    public Integer call() throws InterruptedException, ExecutionException {
        if (count < 1 || threads < 1 || every < 1) {
            throw new ParameterException(spec.commandLine(), "--count, --every and --threads must be at least 1");
        }
        if (!PostgresServer.isInstalled()) {
            throw new ParameterException(spec.commandLine(), "PostgreSQL's initdb is not installed");
        }
        nextDatabase.set(Math.floorDiv(firstSeed, QUERIES_TO_A_DATABASE));
        ExecutorService pool = Executors.newFixedThreadPool(threads);
        try (PostgresServer postgres = PostgresServer.start()) {
            Callable<Void> worker = () -> {
                work(postgres);
                return null;
            };
            for (Future<Void> each : pool.invokeAll(Collections.nCopies(threads, worker))) {
                each.get();
            }
        } finally {
            pool.shutdown();
        }
        scoreboard.print(spec.commandLine().getOut());
        return scoreboard.differences() == 0 ? 0 : 1;
    }

    private void work(PostgresServer postgres) throws IOException {
        long end = firstSeed + (long) count * every;
        try (Testbed testbed = new Testbed(postgres)) {
            for (long from = claim(); from < end; from = claim()) {
                RandomPostgresSql database = RandomPostgresSql.of(from);
                testbed.load(database, from);
                for (long seed = Math.max(from, firstSeed);
                        seed < Math.min(end, from + QUERIES_TO_A_DATABASE);
                        seed++) {
                    if ((seed - firstSeed) % every == 0) {
                        judge(testbed, database, seed);
                        showProgress(finished.incrementAndGet());
                    }
                }
            }
        }
    }

    private long claim() {
        return nextDatabase.getAndIncrement() * QUERIES_TO_A_DATABASE;
    }

    private void judge(Testbed testbed, RandomPostgresSql database, long seed) {
        Dice dice = new Dice(~seed);
        Set<OptimizationCode> off = EnumSet.allOf(OptimizationCode.class);
        int percentOff = dice.chance(SUBSET_PERCENT) ? dice.oneOf(10, 30, 60, 100) : 0;
        off.removeIf(code -> !dice.chance(percentOff));
        QueryOptimizer rules = off.isEmpty() ? optimizer : optimizer.without(off);
        Query query = database.query(seed);
        Judge judge = new Judge(testbed, query, rules);
        if (judge.rejection().isPresent()) {
            scoreboard.reject(seed, judge.rejection().get());
            return;
        }
        scoreboard.admit(judge.hasRows());
        for (Route route : EnumSet.copyOf(routes)) {
            if (testbed.offers(route)) {
                Ruling ruling = judge.rule(route);
                if (scoreboard.add(seed, route, ruling) <= shown && ruling.outcome() == Outcome.DIFFERS) {
                    Query small = shrink ? shrunk(testbed, query, rules, route, ruling) : query;
                    spec.commandLine()
                            .getOut()
                            .printf(
                                    "DIFFERENCE at seed %d, %s, in %s, without %d rules%n%s%s;%n%s%nrerun: testing/conformance/campaign sql --seed %d --count 1 --routes %s%n%n",
                                    seed,
                                    route.label,
                                    testbed.zone(route),
                                    off.size(),
                                    database.script(),
                                    small.text(),
                                    (shrink ? new Judge(testbed, small, rules).rule(route) : ruling).detail(),
                                    seed,
                                    route.name().toLowerCase(Locale.ROOT));
                }
            }
        }
    }

    private static Query shrunk(Testbed testbed, Query query, QueryOptimizer rules, Route route, Ruling ruling) {
        String text = Shrinker.shrink(query.text(), candidate -> {
            Judge judge = new Judge(testbed, new Query(candidate, query.ordered(), Optional.empty()), rules);
            return judge.hasOneAnswer(route) && judge.rule(route).kind().equals(ruling.kind());
        });
        return new Query(text, query.ordered(), query.core());
    }

    private void showProgress(long done) {
        if (done % SEEDS_TO_A_PROGRESS_LINE == 0 || done == count) {
            spec.commandLine()
                    .getErr()
                    .printf(
                            Locale.ROOT,
                            "%,d of %,d seeds in %,d s; differences: %,d%n",
                            done,
                            count,
                            Duration.ofNanos(System.nanoTime() - startNanos).toSeconds(),
                            scoreboard.differences());
        }
    }
}
