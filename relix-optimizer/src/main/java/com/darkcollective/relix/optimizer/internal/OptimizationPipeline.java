package com.darkcollective.relix.optimizer.internal;

import static com.darkcollective.relix.optimizer.OptimizationCode.PROJ_001;
import static com.darkcollective.relix.optimizer.OptimizationCode.PROJ_002;
import static com.darkcollective.relix.optimizer.OptimizationCode.RENAME_001;

import com.darkcollective.relix.analysis.BoundPlan;
import com.darkcollective.relix.analysis.SchemaAnnotations;
import com.darkcollective.relix.ast.Kind;
import com.darkcollective.relix.ast.KindSet;
import com.darkcollective.relix.ast.RelNode;
import com.darkcollective.relix.ast.internal.DeepStack;
import com.darkcollective.relix.ast.internal.Interruption;
import com.darkcollective.relix.ast.internal.Lists;
import com.darkcollective.relix.optimizer.Phase;
import com.darkcollective.relix.optimizer.Rule;
import com.darkcollective.relix.optimizer.internal.aggregate.EagerAggregation;
import com.darkcollective.relix.optimizer.internal.aggregate.NeedlessGrouping;
import com.darkcollective.relix.optimizer.internal.aggregate.StackedGroupings;
import com.darkcollective.relix.optimizer.internal.cleanup.ConstantKeys;
import com.darkcollective.relix.optimizer.internal.cleanup.IdentityProjection;
import com.darkcollective.relix.optimizer.internal.cleanup.IdleSortKeys;
import com.darkcollective.relix.optimizer.internal.cleanup.NeedlessDistinct;
import com.darkcollective.relix.optimizer.internal.cleanup.PaddingOnlyJoin;
import com.darkcollective.relix.optimizer.internal.cleanup.SingleRow;
import com.darkcollective.relix.optimizer.internal.cleanup.StackedLimits;
import com.darkcollective.relix.optimizer.internal.cleanup.StackedProjections;
import com.darkcollective.relix.optimizer.internal.decorrelate.Decorrelator;
import com.darkcollective.relix.optimizer.internal.decorrelate.Unnester;
import com.darkcollective.relix.optimizer.internal.driver.Budget;
import com.darkcollective.relix.optimizer.internal.driver.Explainer;
import com.darkcollective.relix.optimizer.internal.driver.LocalRule;
import com.darkcollective.relix.optimizer.internal.driver.Probe;
import com.darkcollective.relix.optimizer.internal.driver.RuleDriver;
import com.darkcollective.relix.optimizer.internal.driver.RuleScope;
import com.darkcollective.relix.optimizer.internal.eliminate.JoinElimination;
import com.darkcollective.relix.optimizer.internal.eliminate.ReferenceFinder;
import com.darkcollective.relix.optimizer.internal.limit.TopN;
import com.darkcollective.relix.optimizer.internal.pushdown.FilterProbe;
import com.darkcollective.relix.optimizer.internal.reorder.CostBasedOrder;
import com.darkcollective.relix.optimizer.internal.shared.StoredDimensions;
import com.darkcollective.relix.optimizer.internal.simplify.Simplifier;
import java.util.ArrayList;
import java.util.EnumMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.function.BiFunction;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** The passes, in their phases. Rules that undo each other never share a phase, and no loop runs across phases. */
public final class OptimizationPipeline {
    /** A further round is needed only where one pass opens the way for another. The cap keeps the time linear. */
    private static final int MAX_ROUNDS = 24;

    /** A pass returns the very plan that it was given if it changes nothing, and does all it can in one go. */
    interface Pass {
        RelNode apply(RelNode plan, String phase, SchemaAnnotations schemas, OptimizationContext context);
    }

    /**
     * A pass, and how to ask it why it left an operator of a plan alone, if it can say.
     *
     * @param needs a plan with none of these is not offered to it
     */
    private record Stage(KindSet needs, Pass pass, @Nullable BiFunction<RelNode, RuleScope, Probe> probe) {
        Stage needing(Kind kind) {
            return new Stage(KindSet.of(kind), pass, probe);
        }
    }

    private static final KindSet ANY = KindSet.of(Kind.values());

    private static final List<Phase> ORDER = List.of(
            Phase.PREAMBLE,
            Phase.SIMPLIFY,
            Phase.VIEWS,
            Phase.DECORRELATE,
            Phase.PUSHDOWN,
            Phase.JOINS,
            Phase.SIMPLIFY,
            Phase.CLEANUP,
            Phase.LIMIT,
            Phase.PRUNE,
            Phase.CLEANUP);

    /** Grouping early makes new joins to order, and new columns that nothing may read. */
    private static final List<Phase> AFTER_AGGREGATE = List.of(Phase.JOINS, Phase.PRUNE, Phase.CLEANUP);

    private static final Pass MOVE_FILTERS = (plan, phase, schemas, context) -> SimplificationPass.apply(
            SelectionPushdownPass.apply(plan, phase, schemas, context), phase, schemas, context);

    private final Map<Phase, List<Stage>> stages = new EnumMap<>(Phase.class);

    public OptimizationPipeline(List<Rule> usersRules) {
        for (Phase phase : Phase.values()) {
            List<Stage> all = new ArrayList<>();
            for (Rule rule : usersRules) {
                if (rule.phase() == phase) {
                    all.add(pass(ANY, new UserRulePass(rule)));
                }
            }
            all.addAll(builtIn(phase));
            stages.put(phase, all);
        }
    }

    private static List<Stage> builtIn(Phase phase) {
        return switch (phase) {
            case PREAMBLE ->
                List.of(
                        pass(
                                ViewInliner.NAMED,
                                (plan, name, schemas, context) -> ViewInliner.apply(plan, context, name)),
                        new Stage(
                                LateralDecorrelationPass.RULES.roots(),
                                (plan, name, schemas, context) -> LateralDecorrelationPass.apply(plan, context, name),
                                (plan, scope) -> LateralDecorrelationPass.RULES.probe(scope)));
            case SIMPLIFY -> List.of(pass(Simplifier.MATCHES, SimplificationPass::apply));
            case VIEWS -> List.of(pass(ANY, (plan, name, schemas, context) -> context.answerFromViews(plan)));
            case DECORRELATE ->
                List.of(
                        pass(
                                Decorrelator.CORRELATING,
                                (plan, name, schemas, context) ->
                                        context.elimination().beforeUnnesting(plan, context.scope(name))),
                        new Stage(
                                Decorrelator.CORRELATING,
                                (plan, name, schemas, context) ->
                                        new Decorrelator(plan, context.scope(name)).rewrite(plan),
                                Decorrelator::probe),
                        new Stage(
                                Decorrelator.CORRELATING,
                                (plan, name, schemas, context) -> Unnester.apply(plan, context.scope(name)),
                                Unnester::probe));
            case PUSHDOWN ->
                List.of(
                        new Stage(
                                OuterJoinDemotionPass.PADDING,
                                OuterJoinDemotionPass::apply,
                                OuterJoinDemotionPass::probe),
                        pass(
                                JoinElimination.JOINS,
                                (plan, name, schemas, context) ->
                                        context.elimination().ofJoins(plan, context.scope(name))),
                        new Stage(JoinElimination.JOINS, TransitiveEqualityPass::apply, TransitiveEqualityPass::probe),
                        new Stage(ANY, SelectionPushdownPass::apply, FilterProbe::new),
                        new Stage(
                                KindSet.of(Kind.OR),
                                ImpliedFilterPass::apply,
                                (plan, scope) -> ImpliedFilterPass.probe(scope)),
                        rules(new PaddingOnlyJoin()).needing(Kind.NULL_TEST),
                        new Stage(
                                KindSet.of(Kind.WITH),
                                (plan, name, schemas, context) ->
                                        SharedWithPass.apply(plan, name, context, MOVE_FILTERS),
                                (plan, scope) -> SharedWithPass.probe(plan, scope, MOVE_FILTERS)));
            case JOINS ->
                List.of(
                        new Stage(
                                CostBasedOrder.JOINS,
                                (plan, name, schemas, context) -> CostBasedOrder.apply(plan, context.scope(name)),
                                (plan, scope) -> CostBasedOrder.probe(scope)),
                        new Stage(
                                KindSet.of(Kind.PRODUCT),
                                JoinOrderPass::apply,
                                (plan, scope) -> JoinOrderPass.probe(scope)));
            case CLEANUP ->
                List.of(
                        new Stage(
                                EmptyRelationPass.CAUSES,
                                EmptyRelationPass::apply,
                                (plan, scope) -> EmptyRelationPass.probe(scope)),
                        rules(
                                new StackedProjections(PROJ_002),
                                new StackedProjections(RENAME_001),
                                new IdentityProjection(PROJ_001, Kind.PROJECTION),
                                new IdentityProjection(RENAME_001, Kind.RENAME)),
                        new Stage(
                                SelectionMergePass.RULES.roots(),
                                SelectionMergePass::apply,
                                (plan, scope) -> SelectionMergePass.RULES.probe(scope)),
                        rules(new IdleSortKeys(), new SingleRow()),
                        rules(
                                new ConstantKeys(),
                                new StackedLimits(),
                                new NeedlessDistinct(),
                                new StackedGroupings(),
                                new NeedlessGrouping()),
                        pass(UnobservedWorkPass.WORK, UnobservedWorkPass::apply));
            case LIMIT ->
                List.of(
                        new Stage(
                                KindSet.of(Kind.LIMIT),
                                LimitPushdownPass::apply,
                                (plan, scope) -> LimitPushdownPass.probe(scope)),
                        new Stage(
                                TopN.FORMS,
                                (plan, name, schemas, context) ->
                                        topN(plan, context.scope(name)).rewrite(plan),
                                (plan, scope) -> topN(plan, scope).probe()));
            case PRUNE ->
                List.of(
                        pass(ANY, ColumnPruningPass::apply),
                        new Stage(
                                ANY,
                                (plan, name, schemas, context) ->
                                        context.elimination().ofJoinsAndKeys(plan, context.scope(name)),
                                JoinElimination::probe),
                        new Stage(
                                CostBasedOrder.JOINS,
                                (plan, name, schemas, context) -> StoredDimensions.apply(plan, context.scope(name)),
                                StoredDimensions::probe));
            case AGGREGATE ->
                List.of(new Stage(
                        KindSet.of(Kind.AGGREGATION),
                        (plan, name, schemas, context) -> EagerAggregation.apply(plan, context.scope(name)),
                        (plan, scope) -> EagerAggregation.probe(scope)));
        };
    }

    private static TopN topN(RelNode plan, RuleScope scope) {
        return new TopN(plan, scope, () -> new ReferenceFinder(plan, scope)::referringColumns);
    }

    private static Stage pass(KindSet needs, Pass pass) {
        return new Stage(needs, pass, null);
    }

    /** Local rules that share one walk. */
    private static Stage rules(LocalRule<?>... rules) {
        RuleDriver driver = new RuleDriver(rules);
        return new Stage(
                driver.roots(),
                (plan, phase, schemas, context) -> driver.apply(plan, context.scope(phase)),
                (plan, scope) -> driver.probe(scope));
    }

    /** The rewrites that nearly apply to a finished plan, from its top down. */
    public List<Explainer.Finding> explain(RelNode plan, OptimizationContext context) {
        Explainer explainer = new Explainer(context.enabled());
        RuleScope scope =
                new RuleScope(context.symbols(), context.schemas(), context.target(), explainer, new Budget());
        List<Probe> probes = stages.values().stream()
                .flatMap(List::stream)
                .map(Stage::probe)
                .filter(Objects::nonNull)
                .map(probe -> probe.apply(plan, scope))
                .toList();
        return Lists.concat(context.unusedViews(), DeepStack.over(plan, () -> explainer.explain(plan, probes)));
    }

    public RelNode run(BoundPlan bound, OptimizationContext context) {
        return run(bound, context, phase -> {});
    }

    /** Also reports the end of each phase, so that the benchmark can time it. */
    public RelNode run(BoundPlan bound, OptimizationContext context, Consumer<Phase> ended) {
        return DeepStack.over(bound.plan(), () -> {
            RelNode plan = bound.plan();
            for (Phase phase : ORDER) {
                plan = settle(phase, plan, context.schemas(), context);
                ended.accept(phase);
            }
            RelNode late = plan;
            plan = settle(Phase.AGGREGATE, late, context.schemas(), context);
            ended.accept(Phase.AGGREGATE);
            for (Phase phase : plan == late ? List.<Phase>of() : AFTER_AGGREGATE) {
                plan = settle(phase, plan, context.schemas(), context);
                ended.accept(phase);
            }
            return plan;
        });
    }

    /** A plan as it is when materialized views are matched. */
    RelNode runUpToViews(BoundPlan bound, OptimizationContext context) {
        return DeepStack.over(bound.plan(), () -> {
            RelNode plan = bound.plan();
            for (Phase phase : ORDER.subList(0, ORDER.indexOf(Phase.VIEWS))) {
                plan = settle(phase, plan, context.schemas(), context);
            }
            return plan;
        });
    }

    /** Runs the passes in turn, until each has seen the plan as it stands. */
    private RelNode settle(Phase phase, RelNode start, SchemaAnnotations schemas, OptimizationContext context) {
        List<Stage> inTurn = Objects.requireNonNull(stages.get(phase));
        int count = inTurn.size();
        RelNode plan = start;
        for (int turn = 0, next = 0, settled = 0; settled < count && turn < MAX_ROUNDS * count; turn++) {
            Stage stage = inTurn.get(next);
            next = next + 1 == count ? 0 : next + 1;
            if (!plan.containsAny(stage.needs())) {
                settled++;
                continue;
            }
            Interruption.check();
            Pass pass = stage.pass();
            RelNode before = plan;
            plan = DeepStack.isShallow(before)
                    ? pass.apply(before, phase.toString(), schemas, context)
                    : DeepStack.over(before, () -> pass.apply(before, phase.toString(), schemas, context));
            context.ran(phase, before, plan);
            settled = plan == before ? settled + 1 : 1;
            if (plan != before && turn >= (MAX_ROUNDS - 1) * count && pass instanceof UserRulePass user) {
                context.unsettled(user.rule().code());
            }
        }
        return plan;
    }
}
