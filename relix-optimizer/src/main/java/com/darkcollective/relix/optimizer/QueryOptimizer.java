package com.darkcollective.relix.optimizer;

import com.darkcollective.relix.analysis.Binder;
import com.darkcollective.relix.analysis.BoundPlan;
import com.darkcollective.relix.analysis.Planner;
import com.darkcollective.relix.analysis.RowEstimator;
import com.darkcollective.relix.analysis.SymbolTable;
import com.darkcollective.relix.ast.RelNode;
import com.darkcollective.relix.ast.internal.Binding;
import com.darkcollective.relix.ast.internal.DeepStack;
import com.darkcollective.relix.ast.internal.Lists;
import com.darkcollective.relix.ast.script.Table;
import com.darkcollective.relix.ast.source.RelixException;
import com.darkcollective.relix.optimizer.internal.MaterializedViews;
import com.darkcollective.relix.optimizer.internal.OptimizationContext;
import com.darkcollective.relix.optimizer.internal.OptimizationPipeline;
import com.darkcollective.relix.optimizer.internal.SourceViews;
import java.util.Arrays;
import java.util.EnumSet;
import java.util.List;
import java.util.Set;
import java.util.concurrent.CancellationException;
import org.jspecify.annotations.Nullable;

/**
 * Rewrites a query into one that gives the same rows under the same heading, raises no new error, and neither repeats
 * nor shares a volatile evaluation. That holds for every subset of the rules. Immutable, and safe to share between threads.
 */
public final class QueryOptimizer {
    private static final QueryOptimizer STANDARD = new QueryOptimizer(
            EnumSet.allOf(OptimizationCode.class), List.of(), false, Planner.NONE, RowEstimator.NONE, null);

    private final EnumSet<OptimizationCode> enabled;
    private final List<Rule> rules;
    private final boolean explains;
    private final Planner target;
    private final RowEstimator estimator;
    private final @Nullable MaterializedViews views;
    private final OptimizationPipeline pipeline;

    private QueryOptimizer(
            EnumSet<OptimizationCode> enabled,
            List<Rule> rules,
            boolean explains,
            Planner target,
            RowEstimator estimator,
            @Nullable MaterializedViews views) {
        this.views = views;
        this.target = target;
        this.estimator = estimator;
        this.enabled = enabled;
        this.rules = rules;
        this.explains = explains;
        this.pipeline = new OptimizationPipeline(rules);
    }

    /** The optimizer with every built-in rule on. */
    public static QueryOptimizer standard() {
        return STANDARD;
    }

    /** This optimizer with some rules off. */
    public QueryOptimizer without(Set<OptimizationCode> codes) {
        EnumSet<OptimizationCode> remaining = enabled.clone();
        remaining.removeAll(codes);
        return new QueryOptimizer(remaining, rules, explains, target, estimator, views);
    }

    /** This optimizer with some rules off. */
    public QueryOptimizer without(OptimizationCode... codes) {
        return without(Set.copyOf(Arrays.asList(codes)));
    }

    /** This optimizer with a rule of your own, whose code must be new. */
    public QueryOptimizer with(Rule rule) {
        if (OptimizationCode.parse(rule.code()).isPresent()
                || rules.stream().anyMatch(other -> other.code().equalsIgnoreCase(rule.code()))) {
            throw new IllegalArgumentException("there is already a rule with the code " + rule.code());
        }
        return new QueryOptimizer(enabled, Lists.concat(rules, List.of(rule)), explains, target, estimator, views);
    }

    /** This optimizer, for the engine that will run its plans. A rewrite that could lose there needs facts in its favour. */
    public QueryOptimizer withTarget(Planner planner) {
        return new QueryOptimizer(enabled, rules, explains, planner, estimator, views);
    }

    /** This optimizer, asking an estimator of your own for sizes before it works them out. */
    public QueryOptimizer withEstimator(RowEstimator sizes) {
        return new QueryOptimizer(enabled, rules, explains, target, sizes, views);
    }

    /**
     * This optimizer, answering from the {@linkplain SymbolTable#materializedViews() materialized views} that can, and so as of
     * their last refresh. It indexes the views of a symbol table once, so keep both.
     */
    public QueryOptimizer withMaterializedViews() {
        return withMaterializedViews(view -> true);
    }

    /** The same, with only the views that pass a test, which is made when they are indexed. */
    public QueryOptimizer withMaterializedViews(java.util.function.Predicate<Table> usable) {
        return new QueryOptimizer(enabled, rules, explains, target, estimator, new MaterializedViews(usable));
    }

    /**
     * This optimizer, also listing in each result the {@linkplain OptimizationResult#steps() steps} that it took and the
     * rewrites that it {@linkplain OptimizationResult#declined() declined}. The plan is the same.
     */
    public QueryOptimizer explaining() {
        return new QueryOptimizer(enabled, rules, true, target, estimator, views);
    }

    /**
     * Binds a query, unless {@linkplain Binder#bindOnce it needs no binding}, and optimizes it.
     *
     * @throws RelixException if the query cannot be bound, or a user's rule misbehaves
     * @throws CancellationException if the thread is interrupted, which it stays
     */
    public OptimizationResult optimize(RelNode query, SymbolTable symbols) {
        return DeepStack.over(query, () -> {
            BoundPlan bound = Binder.bindOnce(query, symbols);
            OptimizationResult byName = run(bound.plan(), bound, symbols, views);
            RelNode opened = enabled.contains(OptimizationCode.INLINE_001)
                    ? SourceViews.opened(bound.plan(), symbols, target)
                    : bound.plan();
            if (opened == bound.plan()) {
                return byName;
            }
            OptimizationResult inside =
                    run(bound.plan(), Binder.bindOnce(opened, symbols), symbols, views == null ? null : views.opened());
            int gain = Long.compare(substitutions(inside), substitutions(byName));
            boolean readsLess =
                    SourceViews.tablesRead(inside.plan(), symbols) < SourceViews.tablesRead(byName.plan(), symbols);
            return gain > 0 || (gain == 0 && readsLess) ? inside : byName;
        });
    }

    private static long substitutions(OptimizationResult result) {
        return result.trace().stream()
                .filter(firing -> firing.phase() == Phase.VIEWS)
                .count();
    }

    private OptimizationResult run(
            RelNode original, BoundPlan bound, SymbolTable symbols, @Nullable MaterializedViews usable) {
        OptimizationContext context =
                new OptimizationContext(enabled, symbols, bound.annotations().withEstimator(estimator), target);
        if (explains) {
            context.keepSteps();
        }
        if (usable != null) {
            context.use(usable, explains);
        }
        RelNode plan = pipeline.run(bound, context);
        new Binding(null, bound.annotations().columns().count(), original).attachTo(plan);
        List<DeclinedRewrite> declined = explains
                ? pipeline.explain(plan, context).stream()
                        .map(DeclinedRewrite::new)
                        .toList()
                : List.of();
        return new OptimizationResult(
                bound.plan(), plan, context.entries(), context.steps(), declined, context.unsettledRules());
    }
}
