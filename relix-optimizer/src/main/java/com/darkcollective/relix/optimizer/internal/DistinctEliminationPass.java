package com.darkcollective.relix.optimizer.internal;

import static com.darkcollective.relix.optimizer.OptimizationCode.DIST_001;

import com.darkcollective.relix.analysis.SchemaAnnotations;
import com.darkcollective.relix.ast.Kind;
import com.darkcollective.relix.ast.KindSet;
import com.darkcollective.relix.ast.RelNode;
import com.darkcollective.relix.ast.relation.DistinctNode;
import com.darkcollective.relix.optimizer.internal.trace.Brief;
import com.darkcollective.relix.optimizer.internal.trace.Trace;
import com.darkcollective.relix.optimizer.internal.traversal.BottomUpRewrite;

/** DIST-001: {@code δ R ≡ R}, when R has no duplicates. A nullable UNIQUE column proves nothing, since NULL equals NULL here. */
final class DistinctEliminationPass {
    private static final KindSet DISTINCTS = KindSet.of(Kind.DISTINCT);

    private DistinctEliminationPass() {}

    static RelNode apply(RelNode plan, String phase, SchemaAnnotations schemas, OptimizationContext context) {
        Trace trace = context.trace(phase);
        if (!trace.isOn(DIST_001)) {
            return plan;
        }
        return new BottomUpRewrite(DISTINCTS) {
            @Override
            protected RelNode visit(RelNode node) {
                if (!(node instanceof DistinctNode distinct)
                        || !schemas.properties().isDuplicateFree(distinct.input())) {
                    return node;
                }
                trace.fired(DIST_001, node, () -> "dropped δ: " + Brief.of(distinct.input()) + " gives no duplicates");
                return distinct.input();
            }
        }.rewrite(plan);
    }
}
