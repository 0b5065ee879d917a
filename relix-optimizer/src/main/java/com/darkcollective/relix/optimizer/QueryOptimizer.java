package com.darkcollective.relix.optimizer;

import com.darkcollective.relix.analysis.Binder;
import com.darkcollective.relix.analysis.BoundPlan;
import com.darkcollective.relix.analysis.SymbolTable;
import com.darkcollective.relix.ast.RelNode;
import com.darkcollective.relix.ast.internal.DeepStack;
import com.darkcollective.relix.optimizer.internal.DeterminismSource;
import com.darkcollective.relix.optimizer.internal.OptimizationContext;
import com.darkcollective.relix.optimizer.internal.OptimizationPipeline;
import java.util.Arrays;
import java.util.EnumSet;
import java.util.Set;

/**
 * Rewrites a query into one that gives the same rows under the same heading, raises no new error, and neither repeats
 * nor shares a volatile draw. That holds for every subset of the rules. Immutable, and safe to share between threads.
 */
public final class QueryOptimizer {
    private static final QueryOptimizer STANDARD = new QueryOptimizer(EnumSet.allOf(OptimizationCode.class));

    private final EnumSet<OptimizationCode> enabled;

    private QueryOptimizer(EnumSet<OptimizationCode> enabled) {
        this.enabled = enabled;
    }

    /** The optimizer with every rule on. */
    public static QueryOptimizer standard() {
        return STANDARD;
    }

    /** This optimizer with some rules off. */
    public QueryOptimizer without(Set<OptimizationCode> codes) {
        EnumSet<OptimizationCode> remaining = enabled.clone();
        remaining.removeAll(codes);
        return new QueryOptimizer(remaining);
    }

    /** This optimizer with some rules off. */
    public QueryOptimizer without(OptimizationCode... codes) {
        return without(Set.copyOf(Arrays.asList(codes)));
    }

    /**
     * Binds a query and optimizes it.
     *
     * @throws RelixException if the query cannot be bound
     * @throws CancellationException if the thread is interrupted, which it stays
     */
    public OptimizationResult optimize(RelNode query, SymbolTable symbols) {
        return DeepStack.over(query, () -> {
            BoundPlan bound = Binder.bind(query, symbols);
            OptimizationContext context = new OptimizationContext(enabled, DeterminismSource.of(symbols));
            RelNode plan = OptimizationPipeline.run(bound, symbols, context);
            return new OptimizationResult(bound.plan(), plan, context.entries());
        });
    }
}
