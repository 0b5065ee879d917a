package com.darkcollective.relix.conformance.campaign;

import static com.darkcollective.relix.testkit.sql.RandomPostgresSql.QUERIES_TO_A_DATABASE;

import com.darkcollective.relix.conformance.campaign.Ruling.Outcome;
import com.darkcollective.relix.conformance.oracle.Reply;
import com.darkcollective.relix.optimizer.OptimizationCode;
import com.darkcollective.relix.optimizer.QueryOptimizer;
import com.darkcollective.relix.testkit.random.Dice;
import com.darkcollective.relix.testkit.source.PostgresServer;
import com.darkcollective.relix.testkit.sql.RandomPostgresSql;
import com.darkcollective.relix.testkit.sql.RandomPostgresSql.Query;
import java.io.IOException;
import java.nio.file.Path;
import java.time.Duration;
import java.util.EnumSet;
import java.util.Locale;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.Callable;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.atomic.AtomicLong;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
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

    @Mixin
    private Seeds seeds = new Seeds(2_000);

    @Option(names = "--every", description = "Takes only one seed in this many, to see more databases.")
    private int every = 1;

    @Option(
            names = "--routes",
            split = ",",
            defaultValue = "postgresql,again,run,duckdb,sqlite",
            description = "The routes to judge. The others are mysql and mariadb.")
    private Set<Route> routes;

    @Option(
            names = "--own",
            description =
                    "Also generates what only PostgreSQL has: arrays, JSON, rows, set-returning functions and its clauses.")
    private boolean own;

    @Option(names = "--programs", defaultValue = "", description = "The bin folder of another PostgreSQL.")
    private Path programs;

    @Option(names = "--deadline", description = "The seconds after which a route that has not answered is a fault.")
    private int deadline = 3 * Reply.PATIENCE_SECONDS;

    @Option(names = "--show", description = "How many differences of one kind are printed in full.")
    private int shown = 3;

    @Option(
            names = "--shrink",
            description = "Cuts each query that is printed down to a small one with the same kind of difference.")
    private boolean shrink;

    @Spec
    private CommandSpec spec;

    private final QueryOptimizer optimizer;
    private final Scoreboard scoreboard = new Scoreboard();
    private final AtomicLong nextDatabase = new AtomicLong();

    SqlCampaign(QueryOptimizer optimizer) {
        this.optimizer = optimizer;
    }

    @Override
    public Integer call() throws InterruptedException, ExecutionException {
        seeds.check();
        if (every < 1 || deadline < 1) {
            throw new ParameterException(spec.commandLine(), "--every and --deadline must be at least 1");
        }
        if (!PostgresServer.isInstalled()) {
            throw new ParameterException(spec.commandLine(), "PostgreSQL's initdb is not installed");
        }
        for (Route route : routes) {
            if (route.server() != null && !route.server().isInstalled()) {
                throw new ParameterException(spec.commandLine(), route.server().absence());
            }
        }
        nextDatabase.set(Math.floorDiv(seeds.first, QUERIES_TO_A_DATABASE));
        try (PostgresServer postgres = PostgresServer.start(programs)) {
            seeds.share(() -> {
                work(postgres);
                return null;
            });
        }
        scoreboard.print(spec.commandLine().getOut());
        return scoreboard.differences() == 0 ? 0 : 1;
    }

    private void work(PostgresServer postgres) throws IOException, InterruptedException, ExecutionException {
        long end = seeds.first + (long) seeds.count * every;
        try (Watchdog watchdog = new Watchdog(postgres, Duration.ofSeconds(deadline))) {
            for (long from = claim(); from < end; from = claim()) {
                RandomPostgresSql database = own ? RandomPostgresSql.withOwnForms(from) : RandomPostgresSql.of(from);
                watchdog.load(database, from);
                for (long seed = Math.max(from, seeds.first);
                        seed < Math.min(end, from + QUERIES_TO_A_DATABASE);
                        seed++) {
                    if ((seed - seeds.first) % every == 0) {
                        judge(watchdog, database, seed);
                        seeds.finish(scoreboard::differences);
                    }
                }
            }
        }
    }

    private long claim() {
        return nextDatabase.getAndIncrement() * QUERIES_TO_A_DATABASE;
    }

    private void judge(Watchdog watchdog, RandomPostgresSql database, long seed)
            throws IOException, InterruptedException, ExecutionException {
        Dice dice = new Dice(~seed);
        Set<OptimizationCode> off = EnumSet.allOf(OptimizationCode.class);
        int percentOff = dice.chance(SUBSET_PERCENT) ? dice.oneOf(10, 30, 60, 100) : 0;
        off.removeIf(code -> !dice.chance(percentOff));
        QueryOptimizer rules = off.isEmpty() ? optimizer : optimizer.without(off);
        Steering steering = Steering.of(seed);
        Query query = database.query(seed);
        Judge judge = new Judge(watchdog.testbed(), query, rules, steering);
        if (judge.rejection().isPresent()) {
            scoreboard.reject(seed, judge.rejection().get());
            return;
        }
        scoreboard.admit(judge.hasRows());
        for (Route route : EnumSet.copyOf(routes)) {
            if (!watchdog.testbed().offers(route)) {
                continue;
            }
            Judge present = judge;
            Optional<Ruling> timely = watchdog.await(() -> present.rule(route));
            Testbed testbed = watchdog.testbed();
            if (route == Route.POSTGRESQL) {
                scoreboard.add(testbed.takeTrace());
            }
            if (timely.isEmpty()) {
                judge = new Judge(testbed, query, rules, steering);
            }
            Ruling ruling = timely.orElse(Ruling.of(Outcome.DIFFERS, "no answer by the deadline"));
            if (scoreboard.add(seed, route, ruling) <= shown && ruling.outcome() == Outcome.DIFFERS) {
                boolean shrinks = shrink && timely.isPresent();
                Query small = shrinks ? shrunk(testbed, query, rules, steering, route, ruling) : query;
                spec.commandLine()
                        .getOut()
                        .printf(
                                "DIFFERENCE at seed %d, %s, in %s, with %s, without %d rules%n%s%s;%n%s%nrerun: testing/conformance/campaign sql --seed %d --count 1 --routes %s%s%n%n",
                                seed,
                                route.label,
                                testbed.zone(route),
                                steering,
                                off.size(),
                                database.script(),
                                small.text(),
                                (shrinks ? new Judge(testbed, small, rules, steering).rule(route) : ruling).detail(),
                                seed,
                                route.name().toLowerCase(Locale.ROOT),
                                own ? " --own" : "");
            }
        }
    }

    private static Query shrunk(
            Testbed testbed, Query query, QueryOptimizer rules, Steering steering, Route route, Ruling ruling) {
        String text = Shrinker.shrink(query.text(), candidate -> {
            Judge judge = new Judge(testbed, new Query(candidate, query.ordered(), Optional.empty()), rules, steering);
            return judge.hasOneAnswer(route) && judge.rule(route).kind().equals(ruling.kind());
        });
        return new Query(text, query.ordered(), query.core());
    }
}
