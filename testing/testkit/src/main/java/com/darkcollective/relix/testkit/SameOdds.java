package com.darkcollective.relix.testkit;

import com.darkcollective.relix.analysis.Binder;
import com.darkcollective.relix.analysis.SymbolTable;
import com.darkcollective.relix.analysis.check.database.RandomDatabases;
import com.darkcollective.relix.analysis.check.database.Refresh;
import com.darkcollective.relix.analysis.reference.Answer;
import com.darkcollective.relix.analysis.reference.EvaluationException;
import com.darkcollective.relix.analysis.reference.ReferenceEvaluator;
import com.darkcollective.relix.analysis.value.Values;
import com.darkcollective.relix.ast.RelNode;
import com.darkcollective.relix.ast.internal.Lists;
import com.darkcollective.relix.ast.script.Table;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.DoubleSupplier;
import org.jspecify.annotations.Nullable;

/**
 * Holds a rewritten plan to the promise that no volatile draw is repeated or shared. Each draw is the toss of a coin, and
 * both plans run on every sequence of tosses, which gives the exact chance of each answer. Skipping a draw that nothing
 * reads leaves those chances alone. Drawing again, or using one draw for several rows, moves them.
 */
public final class SameOdds {
    private static final double HEADS = 0.1;
    private static final double TAILS = 0.9;
    /** The runs double with each draw, so a database that needs more draws is made smaller. */
    private static final int MOST_DRAWS = 4;

    private static final int OUTCOMES = 1 << (2 * MOST_DRAWS);
    private static final int RECURSION_LIMIT = 2_000;

    private final RelNode original;
    private final RelNode rewritten;

    private SameOdds(RelNode original, RelNode rewritten) {
        this.original = original;
        this.rewritten = rewritten;
    }

    /** Compares two bound plans. */
    public static SameOdds of(RelNode original, RelNode rewritten) {
        return new SameOdds(original, rewritten);
    }

    /**
     * Compares on one random database.
     *
     * @return whether chance decided the answer there, which says whether the comparison was worth anything
     * @throws AssertionError if an answer became less likely
     */
    public boolean check(SymbolTable symbols, long seed) {
        RandomDatabases databases = RandomDatabases.over(symbols).drawingOn(original);
        List<Table> database = databases.fill(seed, 1);
        List<@Nullable Object> parameters = databases.parameters(seed);
        Refresh refresh = Refresh.forPlans(
                symbols,
                Binder.bind(original, symbols).plan(),
                Binder.bind(rewritten, symbols).plan());
        for (int rows = 4; rows > 0; rows--) {
            SymbolTable small;
            try {
                small = refresh.of(symbols.with(databases.integrity().cascaded(firstRows(database, rows))));
            } catch (EvaluationException noSuchDatabase) {
                continue;
            }
            ReferenceEvaluator evaluator =
                    ReferenceEvaluator.over(small).withParameters(parameters).withRecursionLimit(RECURSION_LIMIT);
            Odds before = Odds.of(original, evaluator, MOST_DRAWS);
            // A wrong rewrite may draw more often than the original, so it is given more room.
            Odds after = before == null ? null : Odds.of(rewritten, evaluator, 2 * MOST_DRAWS);
            if (before != null && after != null) {
                compare(before, after, small, parameters);
                return before.answers.size() > 1;
            }
        }
        return false;
    }

    /** What the original spends on errors, the rewritten plan may spend on anything. */
    private void compare(Odds before, Odds after, SymbolTable database, List<@Nullable Object> parameters) {
        before.answers.forEach((answer, expected) -> {
            int found = after.answers.getOrDefault(answer, 0);
            if (found + after.excused < expected) {
                throw new AssertionError(
                        "a volatile draw is repeated or shared: the chance of " + answer + " fell from "
                                + (double) expected / OUTCOMES + " to " + (double) found / OUTCOMES + "\nparameters: "
                                + parameters + "\noriginal:  " + original + "\nrewritten: " + rewritten + "\n"
                                + ScriptText.of(database));
            }
        });
    }

    private static List<Table> firstRows(List<Table> database, int count) {
        return Lists.map(
                database,
                table -> table.withRows(
                        table.rows().subList(0, Math.min(count, table.rows().size()))));
    }

    /** How many of the {@link #OUTCOMES} give each bag of rows, and how many cannot be evaluated. */
    private static final class Odds {
        final Map<Map<List<@Nullable Object>, Integer>, Integer> answers = new HashMap<>();
        int excused;

        /** Null if some run draws too often. */
        static @Nullable Odds of(RelNode plan, ReferenceEvaluator evaluator, int mostDraws) {
            Odds odds = new Odds();
            // The bits of an outcome are its tosses, highest first. A run stands for all that begin with those it used.
            for (int outcome = 0; outcome < OUTCOMES; ) {
                Coin coin = new Coin(outcome);
                Answer answer = null;
                boolean excused = false;
                try {
                    answer = evaluator.withRandom(coin).evaluate(plan);
                } catch (EvaluationException e) {
                    excused = e.isUndecided();
                }
                if (coin.tosses > mostDraws) {
                    return null;
                }
                int weight = OUTCOMES >> coin.tosses;
                if (answer != null) {
                    odds.answers.merge(bag(answer), weight, Integer::sum);
                } else if (excused) {
                    odds.excused += weight;
                }
                outcome += weight;
            }
            return odds;
        }

        private static Map<List<@Nullable Object>, Integer> bag(Answer answer) {
            Map<List<@Nullable Object>, Integer> counts = new HashMap<>();
            for (List<@Nullable Object> row : answer.rows()) {
                List<@Nullable Object> key = new ArrayList<>();
                for (int i = 0; i < row.size(); i++) {
                    Object value = row.get(i);
                    key.add(
                            value == null
                                    ? null
                                    : Values.key(value, answer.columns().get(i).type()));
                }
                counts.merge(key, 1, Integer::sum);
            }
            return counts;
        }
    }

    private static final class Coin implements DoubleSupplier {
        private final int outcome;
        private int bit = OUTCOMES;
        int tosses;

        Coin(int outcome) {
            this.outcome = outcome;
        }

        @Override
        public double getAsDouble() {
            tosses++;
            bit >>= 1;
            return (outcome & bit) == 0 ? HEADS : TAILS;
        }
    }
}
