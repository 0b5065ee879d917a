package com.darkcollective.relix.optimizer.internal;

import static com.darkcollective.relix.optimizer.OptimizationCode.INLINE_001;

import com.darkcollective.relix.ast.Kind;
import com.darkcollective.relix.ast.KindSet;
import com.darkcollective.relix.ast.Name;
import com.darkcollective.relix.ast.Operand;
import com.darkcollective.relix.ast.RelNode;
import com.darkcollective.relix.ast.internal.Lists;
import com.darkcollective.relix.ast.operand.AttributeOperand;
import com.darkcollective.relix.ast.relation.RenameNode;
import com.darkcollective.relix.ast.relation.ViewNode;
import com.darkcollective.relix.optimizer.internal.rewrite.BottomUpRewrite;
import com.darkcollective.relix.optimizer.internal.rewrite.Trace;
import java.util.List;
import java.util.Objects;

/**
 * INLINE-001: {@code V ≡ ρ V (body)}. A view is evaluated afresh at each use, so there is no gate. The binder has
 * already given each use its own copy of the body.
 */
final class ViewInliner {
    private static final KindSet VIEWS = KindSet.of(Kind.VIEW);

    private ViewInliner() {}

    static RelNode apply(RelNode plan, OptimizationContext context, String phase) {
        Trace trace = context.trace(phase);
        if (!trace.isOn(INLINE_001)) {
            return plan;
        }
        return new BottomUpRewrite(VIEWS) {
            @Override
            protected RelNode visit(RelNode node) {
                if (!(node instanceof ViewNode view)) {
                    return node;
                }
                trace.fired(INLINE_001, view, () -> "replaced the view " + view.name() + " by its body");
                Name qualifier =
                        Objects.requireNonNullElse(view.alias(), view.name().name());
                RelNode body = rewrite(view.body());
                List<Operand> heading =
                        Lists.map(body.heading(), column -> new AttributeOperand(column, view.location()));
                return new RenameNode(qualifier, heading, view.columns(), body, view.location());
            }
        }.rewrite(plan);
    }
}
