package com.darkcollective.relix.analysis.reference;

import com.darkcollective.relix.analysis.Binder;
import com.darkcollective.relix.analysis.BindingException;
import com.darkcollective.relix.analysis.SymbolTable;
import com.darkcollective.relix.ast.RelNode;
import com.darkcollective.relix.ast.internal.DeepStack;
import com.darkcollective.relix.ast.operand.LiteralOperand;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Consumer;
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
    private final Settings settings;

    private ReferenceEvaluator(Settings settings) {
        this.settings = settings;
    }

    /** Evaluates queries over these declarations. A scan reads the rows of the table of its name here. */
    public static ReferenceEvaluator over(SymbolTable symbols) {
        return new ReferenceEvaluator(new Settings(symbols));
    }

    /** Gives values to {@code $1}, {@code $2} and so on. Each is cast to the type of its parameter. */
    public ReferenceEvaluator withParameters(List<? extends @Nullable Object> values) {
        List<LiteralOperand> parameters = new ArrayList<>();
        for (Object value : values) {
            parameters.add(LiteralOperand.of(value));
        }
        return with(changed -> changed.parameters = parameters);
    }

    /** Takes the numbers of {@code Rand()} and of an unseeded SAMPLE from here. Each is at least 0 and below 1. */
    public ReferenceEvaluator withRandom(DoubleSupplier random) {
        return with(changed -> changed.random = random);
    }

    /** Fails a recursion that finds more rows than this, in place of a million. */
    public ReferenceEvaluator withRecursionLimit(int rows) {
        return with(changed -> changed.recursionLimit = rows);
    }

    /** Gives up once its {@linkplain Answer#work() work} passes this. */
    public ReferenceEvaluator withWorkLimit(long values) {
        return with(changed -> changed.workLimit = values);
    }

    /** Takes this for {@code Now()}, in place of the time at which each evaluation begins. */
    public ReferenceEvaluator withTime(Instant now) {
        return with(changed -> changed.now = now);
    }

    /** Shuffles rows wherever the query leaves their order open. If that changes its answer, it has more than one. */
    public ReferenceEvaluator withShuffledTies(long seed) {
        return with(changed -> changed.shuffleSeed = seed);
    }

    private ReferenceEvaluator with(Consumer<Settings> change) {
        return new ReferenceEvaluator(settings.with(change));
    }

    /**
     * Binds a query, whether or not it was bound before, and runs it.
     *
     * @throws BindingException if the query does not fit the declarations
     * @throws EvaluationException if it fails on these rows
     */
    public Answer evaluate(RelNode query) {
        RelNode plan = Binder.bind(query, settings.symbols).plan();
        return DeepStack.over(
                plan,
                () -> DeepStack.restartable(() -> {
                    Run run = new Run(settings);
                    Relation result = Relations.evaluate(plan, Environment.of(run));
                    return new Answer(result, run.work());
                }));
    }
}
