package com.darkcollective.relix.analysis.reference;

import com.darkcollective.relix.analysis.Binder;
import com.darkcollective.relix.analysis.SymbolTable;
import com.darkcollective.relix.ast.RelNode;
import com.darkcollective.relix.ast.internal.DeepStack;
import com.darkcollective.relix.ast.operand.LiteralOperand;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.ThreadLocalRandom;
import java.util.function.DoubleSupplier;
import org.jspecify.annotations.Nullable;

/**
 * Runs a query on the rows that its tables hold. It shares no logic with the rules, which are tested against it.
 *
 * <p>It is eager, so that it meets every error that an engine could: both inputs of a join are evaluated, a join's
 * condition sees every pair, and a limit or a subquery evaluates its whole input. Only ∧, ∨, CASE, Coalesce, Nz, IIf, an
 * aggregate's FILTER and the definition of a WITH are lazy. Sorts are stable, and the time zone is UTC. Immutable.
 */
public final class ReferenceEvaluator {
    private static final int DEFAULT_RECURSION_LIMIT = 1_000_000;

    private final Settings settings;

    private ReferenceEvaluator(Settings settings) {
        this.settings = settings;
    }

    /** Evaluates queries over these declarations. A scan reads the rows of the table of its name here. */
    public static ReferenceEvaluator over(SymbolTable symbols) {
        return new ReferenceEvaluator(new Settings(
                symbols,
                List.of(),
                () -> ThreadLocalRandom.current().nextDouble(),
                DEFAULT_RECURSION_LIMIT,
                Instant.EPOCH));
    }

    /** Gives values to {@code $1}, {@code $2} and so on. Each is cast to the type of its parameter. */
    public ReferenceEvaluator withParameters(List<? extends @Nullable Object> values) {
        List<LiteralOperand> parameters = new ArrayList<>();
        for (Object value : values) {
            parameters.add(LiteralOperand.of(value));
        }
        return new ReferenceEvaluator(new Settings(
                settings.symbols(), parameters, settings.draws(), settings.recursionLimit(), settings.now()));
    }

    /** Takes the draws of {@code Rand()} and of an unseeded SAMPLE from here. Each is at least 0 and below 1. */
    public ReferenceEvaluator withRandom(DoubleSupplier draws) {
        return new ReferenceEvaluator(new Settings(
                settings.symbols(), settings.parameters(), draws, settings.recursionLimit(), settings.now()));
    }

    /** Fails a recursion that finds more rows than this, in place of a million. */
    public ReferenceEvaluator withRecursionLimit(int rows) {
        return new ReferenceEvaluator(
                new Settings(settings.symbols(), settings.parameters(), settings.draws(), rows, settings.now()));
    }

    /**
     * Binds a query, whether or not it was bound before, and runs it.
     *
     * @throws BindingException if the query does not fit the declarations
     * @throws EvaluationException if it fails on these rows
     */
    public Answer evaluate(RelNode query) {
        RelNode plan = Binder.bind(query, settings.symbols()).plan();
        Settings started = settings.startingNow();
        return new Answer(DeepStack.over(
                plan, () -> DeepStack.restartable(() -> Relations.evaluate(plan, Environment.of(started)))));
    }
}
