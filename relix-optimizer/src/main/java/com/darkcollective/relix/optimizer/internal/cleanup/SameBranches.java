package com.darkcollective.relix.optimizer.internal.cleanup;

import static com.darkcollective.relix.optimizer.OptimizationCode.SET_001;

import com.darkcollective.relix.ast.Kind;
import com.darkcollective.relix.ast.Predicates;
import com.darkcollective.relix.ast.RelNode;
import com.darkcollective.relix.ast.relation.DifferenceAllNode;
import com.darkcollective.relix.ast.relation.DifferenceNode;
import com.darkcollective.relix.ast.relation.SelectionNode;
import com.darkcollective.relix.ast.relation.SetOperationNode;
import com.darkcollective.relix.ast.relation.UnionNode;
import com.darkcollective.relix.optimizer.internal.driver.LocalRule;
import com.darkcollective.relix.optimizer.internal.driver.Site;
import com.darkcollective.relix.optimizer.internal.precondition.Gates;
import com.darkcollective.relix.optimizer.internal.trace.Brief;
import com.darkcollective.relix.optimizer.internal.trace.Reason;
import org.jspecify.annotations.Nullable;

/** A set operation of a relation with itself, or with a filter of itself, is settled by one branch. */
public final class SameBranches extends LocalRule<SameBranches.Pair> {
    /** Each row of {@code part} is in {@code whole}, at least as often. */
    protected record Pair(SetOperationNode operation, RelNode part, RelNode whole) {}

    public SameBranches() {
        super(SET_001, Kind.UNION, Kind.INTERSECTION, Kind.INTERSECTION_ALL, Kind.DIFFERENCE, Kind.DIFFERENCE_ALL);
    }

    @Override
    protected @Nullable Pair match(RelNode node, Site site) {
        SetOperationNode operation = (SetOperationNode) node;
        if (isWithin(operation.left(), operation.right())) {
            return new Pair(operation, operation.left(), operation.right());
        }
        return !subtracts(operation) && isWithin(operation.right(), operation.left())
                ? new Pair(operation, operation.right(), operation.left())
                : null;
    }

    private static boolean isWithin(RelNode part, RelNode whole) {
        if (part.size() <= whole.size()) {
            return part.size() == whole.size() && part.equals(whole);
        }
        FilteredBranch filtered = FilteredBranch.of(part);
        RelNode rows = filtered == null ? null : filtered.unfiltered();
        return rows != null && rows.size() == whole.size() && rows.equals(whole);
    }

    private static boolean subtracts(SetOperationNode operation) {
        return operation instanceof DifferenceNode || operation instanceof DifferenceAllNode;
    }

    @Override
    protected @Nullable Reason gate(Pair pair, Site site) {
        return Gates.deterministic(pair.operation);
    }

    @Override
    protected RelNode rewrite(Pair pair, Site site) {
        SetOperationNode operation = pair.operation;
        RelNode rows = SoleBranch.alone(operation, operation instanceof UnionNode ? pair.whole : pair.part);
        return subtracts(operation) ? new SelectionNode(Predicates.FALSE, rows, operation.location()) : rows;
    }

    @Override
    protected String fired(Pair pair, RelNode result) {
        return "settled " + Brief.of(pair.operation) + ": one branch holds all of the other";
    }

    @Override
    protected String kept(Pair pair, Site site) {
        return Brief.of(pair.operation) + " of a relation with itself stayed";
    }
}
