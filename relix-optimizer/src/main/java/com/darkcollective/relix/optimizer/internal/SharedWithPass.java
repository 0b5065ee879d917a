package com.darkcollective.relix.optimizer.internal;

import com.darkcollective.relix.analysis.SchemaAnnotations;
import com.darkcollective.relix.ast.Kind;
import com.darkcollective.relix.ast.RelNode;
import com.darkcollective.relix.optimizer.OptimizationCode;
import com.darkcollective.relix.optimizer.internal.driver.Probe;
import com.darkcollective.relix.optimizer.internal.driver.RuleScope;
import com.darkcollective.relix.optimizer.internal.shared.SharedFilters;
import java.util.EnumSet;
import java.util.HashSet;

/** WITH-001 and WITH-002, whose laws are in the {@code shared} package. They estimate a copy by moving its filters. */
final class SharedWithPass {
    private SharedWithPass() {}

    static RelNode apply(
            RelNode plan, String phase, OptimizationContext context, OptimizationPipeline.Pass moveFilters) {
        if (!plan.contains(Kind.WITH) || !plan.contains(Kind.SELECTION)) {
            return plan;
        }
        return new SharedFilters(
                        plan, context.scope(phase), context.filteredWiths(), copy -> tried(copy, context, moveFilters))
                .apply();
    }

    static Probe probe(RelNode plan, RuleScope scope, OptimizationPipeline.Pass moveFilters) {
        OptimizationContext context = new OptimizationContext(
                EnumSet.allOf(OptimizationCode.class), scope.symbols(), scope.schemas(), scope.target());
        return (node, outer) -> {
            if (node == plan && plan.contains(Kind.WITH)) {
                new SharedFilters(plan, scope, new HashSet<>(), copy -> tried(copy, context, moveFilters)).apply();
            }
        };
    }

    /** A relation with its filters moved down, of which the trace hears nothing. */
    private static RelNode tried(RelNode relation, OptimizationContext context, OptimizationPipeline.Pass moveFilters) {
        SchemaAnnotations schemas = context.schemas();
        OptimizationContext trial =
                new OptimizationContext(context.enabled(), context.symbols(), schemas, context.target());
        return moveFilters.apply(relation, "", schemas, trial);
    }
}
