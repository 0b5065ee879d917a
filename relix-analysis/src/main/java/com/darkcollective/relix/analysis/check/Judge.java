package com.darkcollective.relix.analysis.check;

import com.darkcollective.relix.analysis.SymbolTable;
import com.darkcollective.relix.analysis.check.database.RandomDatabases;
import com.darkcollective.relix.analysis.check.database.Refresh;
import com.darkcollective.relix.analysis.reference.Answer;
import com.darkcollective.relix.analysis.reference.EvaluationException;
import com.darkcollective.relix.analysis.reference.ReferenceEvaluator;
import com.darkcollective.relix.ast.RelNode;
import com.darkcollective.relix.ast.internal.Interruption;
import com.darkcollective.relix.ast.script.Table;
import java.util.List;
import java.util.stream.LongStream;
import org.jspecify.annotations.Nullable;

/** Runs two queries on one database, and says what that shows. */
final class Judge {
    static final long MOST_WORK = 1_000_000;
    private static final int RECURSION_LIMIT = 2_000;

    enum Finding {
        SAME,
        SAME_AND_EMPTY,
        DIFFERENT,
        /** A query has more than one right answer here. */
        OPEN,
        /** A query fails here in a way that shows nothing, or the evaluator cannot run it. */
        UNDECIDED
    }

    record Ruling(Finding finding, String reason, Outcome first, Outcome second) {}

    private final SymbolTable symbols;
    private final RelNode first;
    private final RelNode second;
    private final boolean isRewrite;
    private final Refresh refresh;
    private long work;
    private long randomCalls;

    /** If the second query {@code isRewrite} of the first, it may settle what that leaves open, and fail less often. */
    Judge(SymbolTable symbols, RelNode first, RelNode second, boolean isRewrite) {
        this.symbols = symbols;
        this.first = first;
        this.second = second;
        this.isRewrite = isRewrite;
        this.refresh = Refresh.forPlans(symbols, first, second);
    }

    /** The materialized views that the queries read. */
    List<Table> views() {
        return refresh.views();
    }

    /** How many values all evaluations so far have handled. */
    long work() {
        return work;
    }

    /** A difference stands only if the queries keep their answers through this many shuffles of their ties. */
    Ruling rule(Trial trial, int shuffles) {
        Interruption.check();
        ReferenceEvaluator evaluator;
        try {
            evaluator = evaluator(trial);
        } catch (EvaluationException refreshFails) {
            Outcome none = new Outcome(null, refreshFails);
            return new Ruling(Finding.UNDECIDED, refreshFails.problem(), none, none);
        }
        long earlierCalls = randomCalls;
        Outcome expected = run(evaluator, first);
        if (isRewrite && expected.failure().isPresent()) { // Nothing is promised where the original fails.
            return new Ruling(Finding.UNDECIDED, expected.failure().get().problem(), expected, expected);
        }
        Outcome actual = run(evaluator, second);
        for (Outcome outcome : List.of(expected, actual)) {
            EvaluationException failure = outcome.failure().orElse(null);
            boolean both = expected.failure().isPresent() && actual.failure().isPresent();
            if (failure != null && (both || failure.isUndecided())) {
                return new Ruling(Finding.UNDECIDED, failure.problem(), expected, actual);
            }
        }
        String difference = difference(expected, actual);
        if (difference == null) {
            return new Ruling(
                    expected.answer().orElseThrow().rows().isEmpty() ? Finding.SAME_AND_EMPTY : Finding.SAME,
                    "",
                    expected,
                    actual);
        }
        boolean open = varies(evaluator, first, expected, shuffles)
                || (!isRewrite && (randomCalls > earlierCalls || varies(evaluator, second, actual, shuffles)));
        return new Ruling(open ? Finding.OPEN : Finding.DIFFERENT, difference, expected, actual);
    }

    /** Whether one shuffle of its ties changes the answer of either query. */
    boolean showsAChoice(Trial trial, Ruling ruling) {
        ReferenceEvaluator evaluator = evaluator(trial);
        return varies(evaluator, first, ruling.first(), 1)
                || (!isRewrite && varies(evaluator, second, ruling.second(), 1));
    }

    private boolean varies(ReferenceEvaluator evaluator, RelNode query, Outcome usual, int shuffles) {
        long start = work;
        return LongStream.range(start, start + shuffles)
                .anyMatch(seed -> difference(usual, run(evaluator.withShuffledTies(seed), query)) != null);
    }

    private @Nullable String difference(Outcome expected, Outcome actual) {
        if (expected.failure().isPresent() == actual.failure().isPresent()) {
            return expected.failure().isPresent()
                    ? null
                    : Answers.difference(
                            expected.answer().orElseThrow(), actual.answer().orElseThrow());
        }
        String which = expected.failure().isPresent()
                ? "the first query"
                : isRewrite ? "the rewritten plan" : "the second query";
        return "only " + which + " fails: "
                + expected.failure().or(actual::failure).orElseThrow().problem();
    }

    /** Every random number is one constant, which no sound rewrite can tell from chance. */
    private ReferenceEvaluator evaluator(Trial trial) {
        return ReferenceEvaluator.over(refresh.of(
                        symbols.withFilterValues(trial.filterValues()).with(trial.tables())))
                .withParameters(trial.parameters())
                .withTime(RandomDatabases.NOW)
                .withRecursionLimit(RECURSION_LIMIT)
                .withWorkLimit(MOST_WORK)
                .withRandom(() -> {
                    randomCalls++;
                    return trial.random();
                });
    }

    private Outcome run(ReferenceEvaluator evaluator, RelNode query) {
        work += 4L * query.size(); // Binding it.
        try {
            Answer answer = evaluator.evaluate(query);
            work += answer.work();
            return new Outcome(answer, null);
        } catch (EvaluationException failure) {
            work += failure.isUndecided() ? MOST_WORK / 10 : 100;
            return new Outcome(null, failure);
        }
    }
}
