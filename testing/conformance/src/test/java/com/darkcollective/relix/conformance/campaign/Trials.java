package com.darkcollective.relix.conformance.campaign;

import com.darkcollective.relix.analysis.SymbolTable;
import com.darkcollective.relix.analysis.check.database.RandomDatabases;
import com.darkcollective.relix.analysis.reference.EvaluationException;
import com.darkcollective.relix.ast.RelNode;
import com.darkcollective.relix.ast.script.Script;
import com.darkcollective.relix.ast.script.Table;
import com.darkcollective.relix.ast.source.SourceText;
import com.darkcollective.relix.ast.source.SyntaxException;
import com.darkcollective.relix.conformance.campaign.Tally.Count;
import com.darkcollective.relix.conformance.engine.Portability;
import com.darkcollective.relix.optimizer.OptimizationCode;
import com.darkcollective.relix.optimizer.OptimizationResult;
import com.darkcollective.relix.optimizer.QueryOptimizer;
import com.darkcollective.relix.sql.InputDialect;
import com.darkcollective.relix.sql.Sql;
import com.darkcollective.relix.testkit.random.Dice;
import com.darkcollective.relix.testkit.random.RandomPlan;
import com.darkcollective.relix.testkit.random.RandomPlans;
import com.darkcollective.relix.testkit.sql.RandomSql;
import java.io.PrintWriter;
import java.io.StringWriter;
import java.util.EnumSet;
import java.util.List;
import java.util.Set;

/** One thread's share of a campaign. All that is tried for a seed follows from the seed. */
final class Trials {
    private static final RandomPlans STEADY = RandomPlans.standard().withSize(6).inBulk();
    private static final RandomPlans VOLATILE = STEADY.withVolatileCalls();
    private static final int SQL_PERCENT = 5;
    /** Neighbouring seeds share a schema, so they share this choice too. */
    private static final int VOLATILE_PERCENT = 20;

    private final QueryOptimizer optimizer;
    private final List<RealEngine> engines;
    private final int engineEvery;
    private final Tally tally;
    private final Findings findings;

    Trials(QueryOptimizer optimizer, List<RealEngine> engines, int engineEvery, Tally tally, Findings findings) {
        this.optimizer = optimizer;
        this.engines = engines;
        this.engineEvery = engineEvery;
        this.tally = tally;
        this.findings = findings;
    }

    void run(long seed) {
        Dice dice = new Dice(~seed);
        Set<OptimizationCode> off = rulesOff(dice);
        boolean withSql = dice.chance(SQL_PERCENT);
        boolean onEngines = dice.between(0, engineEvery - 1) == 0;
        attempt(seed, "a random plan", off, () -> plan(seed, off, onEngines));
        if (withSql) {
            InputDialect from = dice.oneOf(InputDialect.values());
            attempt(seed, "a random " + from + " query", off, () -> query(seed, from, off));
        }
    }

    private static Set<OptimizationCode> rulesOff(Dice dice) {
        int percent = dice.chance(50) ? 0 : dice.oneOf(5, 15, 30, 50, 80);
        Set<OptimizationCode> off = EnumSet.allOf(OptimizationCode.class);
        off.removeIf(code -> !dice.chance(percent));
        return off;
    }

    private void attempt(long seed, String subject, Set<OptimizationCode> off, Runnable trial) {
        try {
            trial.run();
        } catch (AssertionError | RuntimeException | StackOverflowError failure) {
            StringWriter text = new StringWriter();
            if (failure instanceof AssertionError) {
                text.append(failure.getMessage());
            } else {
                failure.printStackTrace(new PrintWriter(text));
            }
            findings.difference(
                    seed, subject + ", with " + Steering.of(seed) + ", without the rules " + off + "\n" + text);
        }
    }

    private void plan(long seed, Set<OptimizationCode> off, boolean onEngines) {
        tally.add(Count.PLANS);
        boolean isVolatile = new Dice(Math.floorDiv(seed, RandomPlans.PLANS_TO_A_SCHEMA)).chance(VOLATILE_PERCENT);
        RandomPlan random = (isVolatile ? VOLATILE : STEADY).generate(seed);
        SymbolTable symbols = withViews(seed, random.plan(), random.symbols());
        OptimizationResult result = optimize(seed, random.plan(), symbols, off);
        if (!onEngines) {
            return;
        }
        if (random.plan().isVolatile() || !Portability.isPortable(random.plan())) {
            engines.forEach(engine -> tally.add(Count.NOT_ON_ENGINE));
            return;
        }
        SymbolTable database;
        try {
            database = RandomDatabases.over(symbols).drawingOn(random.plan()).generate(seed);
        } catch (EvaluationException aViewFails) {
            engines.forEach(engine -> tally.add(Count.NOT_ON_ENGINE));
            return;
        }
        engines.forEach(engine -> engine.check(seed, result, database));
    }

    private static SymbolTable withViews(long seed, RelNode query, SymbolTable symbols) {
        List<Table> views = Steering.of(seed).views(query, symbols);
        return views.isEmpty() ? symbols : symbols.with(views);
    }

    private void query(long seed, InputDialect from, Set<OptimizationCode> off) {
        tally.add(Count.QUERIES);
        RandomSql sql = RandomSql.of(seed);
        Script script;
        try {
            script = Sql.reader(from).read(new SourceText("random", sql.tables() + sql.query()), SymbolTable.empty());
        } catch (SyntaxException fault) {
            if (!fault.problem().contains("is not supported")) {
                throw fault;
            }
            tally.add(Count.REFUSED);
            return;
        }
        RelNode query = script.queries().get(0);
        optimize(seed, query, withViews(seed, query, SymbolTable.of(script)), off);
    }

    private OptimizationResult optimize(long seed, RelNode query, SymbolTable symbols, Set<OptimizationCode> off) {
        Steering steering = Steering.of(seed);
        OptimizationResult result = steering.aim(off.isEmpty() ? optimizer : optimizer.without(off))
                .withMaterializedViews()
                .optimize(query, steering.inform(symbols));
        tally.add(result.trace());
        if (!off.isEmpty()) {
            tally.add(Count.SUBSETS);
        }
        Promise.check(result.original(), result.plan(), symbols, seed, tally);
        return result;
    }
}
