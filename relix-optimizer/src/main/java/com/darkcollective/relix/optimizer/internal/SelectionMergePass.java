package com.darkcollective.relix.optimizer.internal;

import static com.darkcollective.relix.optimizer.OptimizationCode.SEL_002;
import static com.darkcollective.relix.optimizer.OptimizationCode.SEL_010;

import com.darkcollective.relix.analysis.SchemaAnnotations;
import com.darkcollective.relix.analysis.columns.Substitution;
import com.darkcollective.relix.ast.Kind;
import com.darkcollective.relix.ast.KindSet;
import com.darkcollective.relix.ast.Predicate;
import com.darkcollective.relix.ast.Predicates;
import com.darkcollective.relix.ast.RelNode;
import com.darkcollective.relix.ast.predicate.AndPredicate;
import com.darkcollective.relix.ast.relation.DistinctNode;
import com.darkcollective.relix.ast.relation.SelectionNode;
import com.darkcollective.relix.ast.relation.SetOperationNode;
import com.darkcollective.relix.optimizer.internal.precondition.FilteredBranch;
import com.darkcollective.relix.optimizer.internal.trace.Brief;
import com.darkcollective.relix.optimizer.internal.trace.Trace;
import com.darkcollective.relix.optimizer.internal.traversal.BottomUpRewrite;
import java.util.List;

/**
 * Puts filters back together.
 *
 * <p>SEL-002: {@code σ p (σ q (R)) ≡ σ q ∧ p (R)}. The lower filter stays first, since it may guard the upper one.
 *
 * <p>SEL-010: {@code σ i (A) ∪ σ q (A) ≡ δ σ i ∨ q (A)}; ∩ gives {@code i ∧ q}, and − gives {@code i ∧ q IS NOT TRUE}.
 *
 * <ul>
 *   <li>Both branches are deterministic, since A is now evaluated once.
 *   <li>A conjunction that may fail is not nested: there, unlike at the top of a filter, it goes on past an unknown.
 *   <li>For ∩ and −, equal rows must pass or fail together, so the filters read only what the branches return, and
 *       cannot tell equal values apart.
 *   <li>The δ is left out only if A has no duplicates.
 * </ul>
 */
final class SelectionMergePass {
    private static final KindSet FILTERS = KindSet.of(Kind.SELECTION);

    /** A larger filter is not copied or searched again, so that merging a long chain takes linear time. */
    private static final int LARGEST_REWORKED = 1_000;

    private SelectionMergePass() {}

    static RelNode apply(RelNode plan, String phase, SchemaAnnotations schemas, OptimizationContext context) {
        Trace trace = context.trace(phase);
        return new BottomUpRewrite(FILTERS) {
            @Override
            protected RelNode visit(RelNode node) {
                RelNode merged = switch (node.kind()) {
                    case SELECTION -> trace.isOn(SEL_002) ? adjacent((SelectionNode) node, trace) : node;
                    case UNION, INTERSECTION, DIFFERENCE ->
                        trace.isOn(SEL_010) && context.determinism().isDeterministic(node)
                                ? branches((SetOperationNode) node, schemas, trace)
                                : node;
                    default -> node;
                };
                if (merged != node && node instanceof SetOperationNode) {
                    replaceColumns(node.declaredColumns(), merged.heading());
                }
                return merged;
            }
        }.rewrite(plan);
    }

    private static RelNode adjacent(SelectionNode upper, Trace trace) {
        if (!(upper.input() instanceof SelectionNode lower)) {
            return upper;
        }
        trace.fired(
                SEL_002,
                upper,
                () -> "put " + Brief.of(upper.predicate()) + " in one σ with " + Brief.of(lower.predicate()));
        return new SelectionNode(both(lower.predicate(), upper.predicate()), lower.input(), lower.location());
    }

    private static RelNode branches(SetOperationNode operation, SchemaAnnotations schemas, Trace trace) {
        FilteredBranch left = FilteredBranch.of(operation.left());
        FilteredBranch right = FilteredBranch.of(operation.right());
        if (left == null
                || right == null
                || isLarge(left.filter().predicate())
                || isLarge(right.filter().predicate())
                || !left.readsSameAs(right)) {
            return operation;
        }
        Predicate first = left.filter().predicate();
        Predicate second = Substitution.byPosition(
                        right.filter().heading(), left.filter().heading())
                .in(right.filter().predicate());
        boolean allowed = switch (operation.kind()) {
            case UNION -> canBeNested(first) && canBeNested(second);
            case INTERSECTION -> left.decidesByOutput() && right.decidesByOutput();
            default -> left.decidesByOutput() && right.decidesByOutput() && canBeNested(second);
        };
        if (!allowed) {
            return operation;
        }
        Predicate merged = switch (operation.kind()) {
            case UNION -> Predicates.or(List.of(first, second));
            case INTERSECTION -> both(first, second);
            default -> both(first, SelectionComplement.of(second));
        };
        trace.fired(
                SEL_010,
                operation,
                () -> "replaced " + Brief.of(operation) + " of two filters on one input by σ " + Brief.of(merged));
        RelNode filtered = left.filteredBy(merged);
        return schemas.properties().isDuplicateFree(left.unfiltered())
                ? filtered
                : new DistinctNode(filtered, operation.location());
    }

    private static boolean canBeNested(Predicate predicate) {
        return !(predicate instanceof AndPredicate && predicate.mayFail());
    }

    private static Predicate both(Predicate first, Predicate second) {
        return isLarge(first)
                ? new AndPredicate(List.of(first, second), first.location())
                : Predicates.and(List.of(first, second));
    }

    private static boolean isLarge(Predicate predicate) {
        return predicate.size() > LARGEST_REWORKED;
    }
}
