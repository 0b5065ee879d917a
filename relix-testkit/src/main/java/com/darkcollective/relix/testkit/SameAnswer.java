package com.darkcollective.relix.testkit;

import com.darkcollective.relix.analysis.Binder;
import com.darkcollective.relix.analysis.SymbolTable;
import com.darkcollective.relix.analysis.reference.Answer;
import com.darkcollective.relix.analysis.reference.EvaluationException;
import com.darkcollective.relix.analysis.reference.ReferenceEvaluator;
import com.darkcollective.relix.ast.RelNode;
import com.darkcollective.relix.ast.internal.Lists;
import com.darkcollective.relix.ast.script.Declaration;
import com.darkcollective.relix.ast.script.Table;
import com.darkcollective.relix.ast.source.RelixException;
import com.darkcollective.relix.testkit.random.RandomDatabases;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Holds a rewritten plan to the promise of the optimizer, on the rows that the tables hold and then on random ones: the
 * same heading, the same bag of rows, the order that the original asks for, and no new error but an overflow.
 *
 * <p>The original must have only one right answer, up to ties in its order and to equal values such as 1.0 and 1.00. On
 * each database every volatile draw is one constant, which no sound rewrite can tell from chance.
 */
public final class SameAnswer {
    private static final List<Double> DRAWS = List.of(0.3, 0.7, 0.0, 0.99);
    private static final int RECURSION_LIMIT = 2_000;

    private final SymbolTable symbols;
    private final long seed;
    private final int databases;
    private final boolean countsDraws;

    private SameAnswer(SymbolTable symbols, long seed, int databases, boolean countsDraws) {
        this.symbols = symbols;
        this.seed = seed;
        this.databases = databases;
        this.countsDraws = countsDraws;
    }

    /** Compares on 30 random databases that fit these declarations. */
    public static SameAnswer over(SymbolTable symbols) {
        return new SameAnswer(symbols, 0, 30, false);
    }

    public SameAnswer withSeed(long other) {
        return new SameAnswer(symbols, other, databases, countsDraws);
    }

    public SameAnswer withDatabases(int count) {
        return new SameAnswer(symbols, seed, count, countsDraws);
    }

    /**
     * Also fails a rewrite that makes more volatile draws than the original. That catches a copied call, which constant
     * draws hide. It asks more than the promise does, which allows a draw for a row that is discarded later.
     */
    public SameAnswer countingDraws() {
        return new SameAnswer(symbols, seed, databases, true);
    }

    /**
     * Compares two plans, bound or not.
     *
     * @return on how many databases the original gave any rows, which says how much the comparison was worth
     * @throws AssertionError if they differ, with both plans and a database of as few rows as will show it
     */
    public int check(RelNode original, RelNode rewritten) {
        RelNode bound = Binder.bind(original, symbols).plan();
        checkHeading(bound, rewritten);
        RandomDatabases source = RandomDatabases.over(symbols).drawingOn(bound);
        int withRows = 0;
        for (int i = 0; i <= databases; i++) {
            long databaseSeed = seed * 1_000_003 + i;
            SymbolTable database = i == 0 ? symbols : source.generate(databaseSeed);
            Trial trial = new Trial(bound, rewritten, source.parameters(databaseSeed), DRAWS.get(i % DRAWS.size()));
            Verdict verdict = judge(trial, database);
            if (verdict.difference() != null) {
                SymbolTable smallest = shrink(trial, database);
                throw failure(
                        judge(trial, smallest).difference() + "\nparameters: " + trial.parameters() + "\nevery draw: "
                                + trial.draw(),
                        bound,
                        rewritten,
                        smallest);
            }
            withRows += verdict.hadRows() ? 1 : 0;
        }
        return withRows;
    }

    private record Trial(RelNode original, RelNode rewritten, List<@Nullable Object> parameters, double draw) {}

    private record Verdict(@Nullable String difference, boolean hadRows) {}

    /** Binding again would mend a wrong type, so a bound plan's own heading is checked too. */
    private void checkHeading(RelNode original, RelNode rewritten) {
        RelNode rebound;
        try {
            rebound = Binder.bind(rewritten, symbols).plan();
        } catch (RelixException e) {
            throw failure("the rewritten plan does not bind: " + e.getMessage(), original, rewritten, symbols);
        }
        for (RelNode plan : List.of(rewritten.isBound() ? rewritten : rebound, rebound)) {
            if (!heading(plan).equals(heading(original))) {
                throw failure(
                        "the heading " + heading(original) + " became " + heading(plan), original, rewritten, symbols);
            }
        }
    }

    private static List<String> heading(RelNode plan) {
        return Lists.map(plan.heading(), column -> column.name() + ": " + column.type());
    }

    private Verdict judge(Trial trial, SymbolTable database) {
        long[] draws = {0};
        ReferenceEvaluator evaluator = ReferenceEvaluator.over(database)
                .withParameters(trial.parameters())
                .withRecursionLimit(RECURSION_LIMIT)
                .withRandom(() -> {
                    draws[0]++;
                    return trial.draw();
                });
        Answer expected;
        try {
            expected = evaluator.evaluate(trial.original());
        } catch (EvaluationException e) {
            return new Verdict(null, false); // Nothing is promised where the original fails.
        }
        long drawn = draws[0];
        try {
            String difference = Answers.difference(expected, evaluator.evaluate(trial.rewritten()));
            if (difference == null && countsDraws && draws[0] - drawn > drawn) {
                difference = drawn + " volatile draws became " + (draws[0] - drawn);
            }
            return new Verdict(difference, !expected.rows().isEmpty());
        } catch (EvaluationException e) {
            return new Verdict(e.isOverflow() ? null : "only the rewritten plan fails: " + e.getMessage(), false);
        }
    }

    /** Drops each row that the difference does not need. */
    private SymbolTable shrink(Trial trial, SymbolTable database) {
        SymbolTable smallest = database;
        for (Declaration declaration : database.declarations()) {
            if (declaration instanceof Table table) {
                List<List<@Nullable Object>> kept = table.rows();
                for (int i = kept.size() - 1; i >= 0; i--) {
                    List<List<@Nullable Object>> fewer =
                            Lists.concat(kept.subList(0, i), kept.subList(i + 1, kept.size()));
                    SymbolTable smaller = smallest.with(List.of(table.withRows(fewer)));
                    if (judge(trial, smaller).difference() != null) {
                        smallest = smaller;
                        kept = fewer;
                    }
                }
            }
        }
        return smallest;
    }

    private static AssertionError failure(String problem, RelNode original, RelNode rewritten, SymbolTable database) {
        return new AssertionError(
                problem + "\noriginal:  " + original + "\nrewritten: " + rewritten + "\n" + ScriptText.of(database));
    }
}
