package com.darkcollective.relix.optimizer.internal;

import static com.darkcollective.relix.optimizer.OptimizationCode.INLINE_001;

import com.darkcollective.relix.ast.Kind;
import com.darkcollective.relix.ast.KindSet;
import com.darkcollective.relix.ast.Name;
import com.darkcollective.relix.ast.Operand;
import com.darkcollective.relix.ast.RelNode;
import com.darkcollective.relix.ast.internal.Projections;
import com.darkcollective.relix.ast.internal.Subqueries;
import com.darkcollective.relix.ast.relation.BarrierNode;
import com.darkcollective.relix.ast.relation.RenameNode;
import com.darkcollective.relix.ast.relation.ViewNode;
import com.darkcollective.relix.ast.relation.WithNode;
import com.darkcollective.relix.ast.relation.WithReferenceNode;
import com.darkcollective.relix.optimizer.internal.precondition.WithReads;
import com.darkcollective.relix.optimizer.internal.trace.Trace;
import java.util.List;
import java.util.Objects;

/**
 * INLINE-001: a view is evaluated afresh at each use, so there is no gate, and the binder has
 * already given each use its own copy of the body.
 *
 * <p>A WITH query is evaluated once for all its reads. It is inlined only if it has one, and if it is volatile, only
 * where that read is not repeated: outside any subquery, lateral or recursive step. One that is a barrier, as
 * {@code AS MATERIALIZED} makes it, stays. So does one that locks rows, which an engine would let a filter into.
 */
final class ViewInliner {
    static final KindSet NAMED = KindSet.of(Kind.VIEW, Kind.WITH, Kind.WITH_REFERENCE);

    private ViewInliner() {}

    static RelNode apply(RelNode plan, OptimizationContext context, String phase) {
        Trace trace = context.trace(phase);
        return trace.isOn(INLINE_001) && plan.containsAny(NAMED)
                ? new Inlining(WithReads.of(plan), trace).rewrite(plan)
                : plan;
    }

    private static final class Inlining {
        private final WithReads reads;
        private final Trace trace;

        Inlining(WithReads reads, Trace trace) {
            this.reads = reads;
            this.trace = trace;
        }

        RelNode rewrite(RelNode node) {
            if (!node.containsAny(NAMED)) {
                return node;
            }
            if (node instanceof ViewNode view) {
                return inline(
                        view.body(),
                        view,
                        "the view " + view.name(),
                        Objects.requireNonNullElse(view.alias(), view.name().name()));
            }
            if (node instanceof WithNode with && isInlined(with)) {
                return rewrite(with.body());
            }
            if (node instanceof WithReferenceNode reference
                    && reads.definitionOf(reference) instanceof WithNode with
                    && isInlined(with)) {
                return inline(
                        with.definition(),
                        reference,
                        "the WITH query " + with.name(),
                        Objects.requireNonNullElse(reference.alias(), with.name()));
            }
            return Subqueries.rewrite(node.mapChildren(this::rewrite), this::rewrite);
        }

        private boolean isInlined(WithNode with) {
            return reads.of(with).size() == 1
                    && !(with.definition() instanceof BarrierNode)
                    && !with.definition().contains(Kind.LOCK)
                    && !(with.definition().isVolatile() && reads.isRepeated(with));
        }

        private RelNode inline(RelNode definition, RelNode use, String what, Name qualifier) {
            trace.fired(INLINE_001, use, () -> "replaced " + what + " by its body");
            RelNode body = rewrite(definition);
            List<Operand> heading = Projections.reading(body.heading(), use.location());
            return new RenameNode(qualifier, heading, use.declaredColumns(), body, use.location());
        }
    }
}
