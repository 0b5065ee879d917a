package com.darkcollective.relix.optimizer.internal;

import com.darkcollective.relix.analysis.BoundPlan;
import com.darkcollective.relix.analysis.SchemaAnnotations;
import com.darkcollective.relix.ast.RelNode;
import com.darkcollective.relix.ast.internal.DeepStack;
import com.darkcollective.relix.ast.internal.Interruption;
import com.darkcollective.relix.optimizer.Phase;
import com.darkcollective.relix.optimizer.Rule;
import com.darkcollective.relix.optimizer.internal.precondition.GroupingKeys;
import java.util.ArrayList;
import java.util.EnumMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.function.Consumer;

/** The passes, in their phases. Rules that undo each other never share a phase, and no loop runs across phases. */
public final class OptimizationPipeline {
    /** A further round is needed only where one pass opens the way for another. The cap keeps the time linear. */
    private static final int MAX_ROUNDS = 24;

    /** A pass returns the very plan that it was given if it changes nothing, and does all it can in one go. */
    interface Pass {
        RelNode apply(RelNode plan, String phase, SchemaAnnotations schemas, OptimizationContext context);
    }

    private static final List<Phase> ORDER = List.of(
            Phase.PREAMBLE,
            Phase.SIMPLIFY,
            Phase.DECORRELATE,
            Phase.PUSHDOWN,
            Phase.JOINS,
            Phase.SIMPLIFY,
            Phase.CLEANUP,
            Phase.LIMIT,
            Phase.PRUNE,
            Phase.CLEANUP);

    private final Map<Phase, List<Pass>> passes = new EnumMap<>(Phase.class);

    public OptimizationPipeline(List<Rule> usersRules) {
        for (Phase phase : Phase.values()) {
            List<Pass> all = new ArrayList<>(builtIn(phase));
            for (Rule rule : usersRules) {
                if (rule.phase() == phase) {
                    all.add(new UserRulePass(rule));
                }
            }
            passes.put(phase, all);
        }
    }

    private static List<Pass> builtIn(Phase phase) {
        return switch (phase) {
            case PREAMBLE ->
                List.of(
                        (plan, name, schemas, context) -> ViewInliner.apply(plan, context, name),
                        (plan, name, schemas, context) ->
                                LateralDecorrelationPass.apply(plan, context.symbols(), context, name));
            case SIMPLIFY -> List.of(SimplificationPass::apply);
            case DECORRELATE -> List.of(DecorrelationPass::apply);
            case PUSHDOWN ->
                List.of(
                        OuterJoinDemotionPass::apply,
                        TransitiveEqualityPass::apply,
                        SelectionPushdownPass::apply,
                        ImpliedFilterPass::apply,
                        AntiJoinPass::apply);
            case JOINS -> List.of(JoinOrderPass::apply);
            case CLEANUP ->
                List.of(
                        EmptyRelationPass::apply,
                        ProjectionMergePass::apply,
                        SelectionMergePass::apply,
                        DistinctEliminationPass::apply,
                        UnobservedWorkPass::apply);
            case LIMIT -> List.of(LimitPushdownPass::apply);
            case PRUNE -> List.of(ColumnPruningPass::apply);
        };
    }

    public RelNode run(BoundPlan bound, OptimizationContext context) {
        return run(bound, context, phase -> {});
    }

    /** Also reports the end of each phase, so that the benchmark can time it. */
    public RelNode run(BoundPlan bound, OptimizationContext context, Consumer<Phase> ended) {
        return DeepStack.over(bound.plan(), () -> {
            RelNode plan = bound.plan();
            if (GroupingKeys.couldMergeIn(plan)) {
                return plan;
            }
            for (Phase phase : ORDER) {
                plan = settle(phase, plan, bound.annotations(), context);
                ended.accept(phase);
            }
            return plan;
        });
    }

    /** Runs the passes in turn, until each has seen the plan as it stands. */
    private RelNode settle(Phase phase, RelNode start, SchemaAnnotations schemas, OptimizationContext context) {
        List<Pass> inTurn = Objects.requireNonNull(passes.get(phase));
        int count = inTurn.size();
        RelNode plan = start;
        for (int turn = 0, settled = 0; settled < count && turn < MAX_ROUNDS * count; turn++) {
            Interruption.check();
            Pass pass = inTurn.get(turn % count);
            RelNode before = plan;
            plan = DeepStack.over(before, () -> pass.apply(before, phase.toString(), schemas, context));
            context.ran(phase, before, plan);
            settled = plan == before ? settled + 1 : 1;
            if (plan != before && turn / count == MAX_ROUNDS - 1 && pass instanceof UserRulePass user) {
                context.unsettled(user.rule().code());
            }
        }
        return plan;
    }
}
