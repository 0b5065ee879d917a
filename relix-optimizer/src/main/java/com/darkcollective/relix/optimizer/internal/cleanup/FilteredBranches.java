package com.darkcollective.relix.optimizer.internal.cleanup;

import static com.darkcollective.relix.optimizer.OptimizationCode.SEL_010;

import com.darkcollective.relix.analysis.RelationDeterminism;
import com.darkcollective.relix.analysis.columns.Substitution;
import com.darkcollective.relix.ast.Kind;
import com.darkcollective.relix.ast.MaterializationMode;
import com.darkcollective.relix.ast.Predicate;
import com.darkcollective.relix.ast.Predicates;
import com.darkcollective.relix.ast.RelNode;
import com.darkcollective.relix.ast.predicate.AndPredicate;
import com.darkcollective.relix.ast.predicate.Truth;
import com.darkcollective.relix.ast.predicate.TruthPredicate;
import com.darkcollective.relix.ast.relation.DistinctNode;
import com.darkcollective.relix.ast.relation.SelectionNode;
import com.darkcollective.relix.ast.relation.SetOperationNode;
import com.darkcollective.relix.optimizer.internal.driver.Budget;
import com.darkcollective.relix.optimizer.internal.driver.LocalRule;
import com.darkcollective.relix.optimizer.internal.driver.Site;
import com.darkcollective.relix.optimizer.internal.precondition.Gates;
import com.darkcollective.relix.optimizer.internal.precondition.Payoff;
import com.darkcollective.relix.optimizer.internal.trace.Brief;
import com.darkcollective.relix.optimizer.internal.trace.Reason;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** A set operation over two filters of one input: ∪ gives {@code p ∨ q}, ∩ gives {@code p ∧ q}, and − {@code p ∧ q IS NOT TRUE}. */
public final class FilteredBranches extends LocalRule<FilteredBranches.Pair> {
    /** Two branches that may turn out to read the same. */
    protected static final class Pair {
        final SetOperationNode operation;
        final FilteredBranch left;
        final FilteredBranch right;

        Pair(SetOperationNode operation, FilteredBranch left, FilteredBranch right) {
            this.operation = operation;
            this.left = left;
            this.right = right;
        }
    }

    public FilteredBranches() {
        super(
                SEL_010,
                Kind.UNION,
                Kind.INTERSECTION,
                Kind.DIFFERENCE,
                Kind.UNION_ALL,
                Kind.INTERSECTION_ALL,
                Kind.DIFFERENCE_ALL,
                Kind.SYMMETRIC_DIFFERENCE);
    }

    @Override
    protected @Nullable Pair match(RelNode node, Site site) {
        SetOperationNode operation = (SetOperationNode) node;
        FilteredBranch left = FilteredBranch.of(operation.left());
        FilteredBranch right = left == null ? null : FilteredBranch.of(operation.right());
        return left == null || right == null ? null : new Pair(operation, left, right);
    }

    @Override
    protected @Nullable Reason gate(Pair pair, Site site) {
        SetOperationNode operation = pair.operation;
        Predicate first = pair.left.filter().predicate();
        Predicate second = pair.right.filter().predicate();
        if (operation.mode() == MaterializationMode.BAG) {
            return () -> "how often a row occurs is part of the answer";
        }
        if (operation.kind() == Kind.SYMMETRIC_DIFFERENCE) {
            return () -> "no rule merges " + Brief.of(operation);
        }
        if (!RelationDeterminism.isDeterministic(operation, site.scope().symbols())) {
            return Gates.deterministic(operation); // The input would be evaluated once, and not twice.
        }
        if (AdjacentFilters.isLarge(first) || AdjacentFilters.isLarge(second)) {
            return Budget.SPENT;
        }
        if (!pair.left.readsSameAs(pair.right)) {
            return () -> "the branches read different inputs";
        }
        if (operation.kind() == Kind.UNION) {
            return Reason.either(
                    Reason.either(nestable(first), nestable(second)),
                    Payoff.disjunction(site.scope().target(), operation));
        }
        if (!pair.left.decidesByOutput() || !pair.right.decidesByOutput()) {
            return () -> "equal rows could pass one filter and fail it too";
        }
        return operation.kind() == Kind.DIFFERENCE ? nestable(second) : null;
    }

    /** Nested, unlike at the top of a filter, a conjunction goes on past an unknown part. */
    private static @Nullable Reason nestable(Predicate predicate) {
        return predicate instanceof AndPredicate ? Gates.cannotFail(predicate) : null;
    }

    @Override
    protected RelNode rewrite(Pair pair, Site site) {
        RelNode filtered = pair.left.filteredBy(merged(pair));
        site.replaceColumns(pair.operation.declaredColumns(), filtered.heading());
        return site.scope().properties().isDuplicateFree(pair.left.unfiltered())
                ? filtered
                : new DistinctNode(filtered, pair.operation.location());
    }

    private static Predicate merged(Pair pair) {
        SelectionNode left = pair.left.filter();
        SelectionNode right = pair.right.filter();
        Predicate second =
                Substitution.byPosition(right.heading(), left.heading()).in(right.predicate());
        if (pair.operation.kind() == Kind.UNION) {
            return Predicates.or(List.of(left.predicate(), second));
        }
        return AdjacentFilters.both(
                left.predicate(), pair.operation.kind() == Kind.DIFFERENCE ? complement(second) : second);
    }

    /**
     * The rows that a filter drops. {@code ¬q} would also drop those for which q is unknown, and {@code ¬q ∨ q IS UNKNOWN}
     * would double at each nested difference.
     */
    private static Predicate complement(Predicate predicate) {
        return new TruthPredicate(predicate, Truth.TRUE, true, predicate.location());
    }

    @Override
    protected String fired(Pair pair, RelNode result) {
        return "replaced " + Brief.of(pair.operation) + " of two filters on one input by σ " + Brief.of(merged(pair));
    }

    @Override
    protected @Nullable String kept(Pair pair, Site site) {
        return pair.left.readsSameAs(pair.right) ? Brief.of(pair.operation) + " of two filters was not merged" : null;
    }
}
