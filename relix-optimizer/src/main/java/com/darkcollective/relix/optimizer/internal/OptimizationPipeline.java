package com.darkcollective.relix.optimizer.internal;

import com.darkcollective.relix.analysis.BoundPlan;
import com.darkcollective.relix.analysis.SchemaAnnotations;
import com.darkcollective.relix.analysis.SymbolTable;
import com.darkcollective.relix.ast.RelNode;
import com.darkcollective.relix.ast.internal.DeepStack;
import java.util.List;
import java.util.concurrent.CancellationException;

/** The passes, in their phases. Rules that undo each other never share a phase, and no loop runs across phases. */
public final class OptimizationPipeline {
    /** A further round is needed only where one pass opens the way for another. The cap keeps the time linear. */
    private static final int MAX_ROUNDS = 24;

    /** A pass returns the very plan that it was given if it changes nothing, and does all it can in one go. */
    private interface Pass {
        RelNode apply(RelNode plan, String phase, SchemaAnnotations schemas, OptimizationContext context);
    }

    private record Phase(String name, List<Pass> passes) {
        Phase(String name, Pass... passes) {
            this(name, List.of(passes));
        }
    }

    private static final String PREAMBLE = "preamble";
    private static final Phase PUSHDOWN = new Phase(
            "pushdown", OuterJoinDemotionPass::apply, TransitiveEqualityPass::apply, SelectionPushdownPass::apply);
    private static final Phase CLEANUP =
            new Phase("cleanup", SelectionMergePass::apply, DistinctEliminationPass::apply);

    private OptimizationPipeline() {}

    public static RelNode run(BoundPlan bound, SymbolTable symbols, OptimizationContext context) {
        return DeepStack.over(bound.plan(), () -> {
            RelNode plan = ViewInliner.apply(bound.plan(), context, PREAMBLE);
            plan = LateralDecorrelationPass.apply(plan, symbols, context, PREAMBLE);
            plan = settle(PUSHDOWN, plan, bound.annotations(), context);
            return settle(CLEANUP, plan, bound.annotations(), context);
        });
    }

    /** Runs the passes in turn, until each has seen the plan as it stands. */
    private static RelNode settle(Phase phase, RelNode start, SchemaAnnotations schemas, OptimizationContext context) {
        int passes = phase.passes().size();
        RelNode plan = start;
        for (int turn = 0, settled = 0; settled < passes && turn < MAX_ROUNDS * passes; turn++) {
            if (Thread.currentThread().isInterrupted()) {
                throw new CancellationException("optimizing was interrupted");
            }
            Pass pass = phase.passes().get(turn % passes);
            RelNode before = plan;
            plan = DeepStack.over(before, () -> pass.apply(before, phase.name(), schemas, context));
            settled = plan == before ? settled + 1 : 1;
        }
        return plan;
    }
}
