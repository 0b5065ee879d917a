package com.darkcollective.relix.optimizer.internal.shared;

import com.darkcollective.relix.analysis.columns.Substitution;
import com.darkcollective.relix.ast.Operand;
import com.darkcollective.relix.ast.Predicate;
import com.darkcollective.relix.ast.Predicates;
import com.darkcollective.relix.ast.RelNode;
import com.darkcollective.relix.ast.internal.Lists;
import com.darkcollective.relix.ast.internal.Projections;
import com.darkcollective.relix.ast.internal.Subqueries;
import com.darkcollective.relix.ast.operand.LiteralOperand;
import com.darkcollective.relix.ast.predicate.AndPredicate;
import com.darkcollective.relix.ast.predicate.ComparisonOperator;
import com.darkcollective.relix.ast.predicate.ComparisonPredicate;
import com.darkcollective.relix.ast.predicate.InPredicate;
import com.darkcollective.relix.ast.predicate.OrPredicate;
import com.darkcollective.relix.ast.relation.UnaryNode;
import com.darkcollective.relix.ast.relation.UnionAllNode;
import com.darkcollective.relix.optimizer.internal.precondition.Constants;
import java.util.ArrayList;
import java.util.List;

/** A branch of a definition's ⊎, or else all of it, with a filter in terms of its columns. */
record Branch(RelNode relation, Predicate filter) {
    /** Substitution could double a filter at each π. */
    private static final int LARGEST_FILTER = 1_000;

    /** The branches that constants do not rule out. */
    static List<Branch> live(RelNode definition, List<Predicate> filters) {
        List<Branch> live = new ArrayList<>();
        collect(definition, Predicates.and(filters), live);
        return live;
    }

    private static void collect(RelNode node, Predicate filter, List<Branch> live) {
        if (isNeverTrue(filter)) {
            return;
        }
        if (node instanceof UnionAllNode) {
            for (RelNode branch : node.children()) {
                collect(
                        branch,
                        Substitution.byPosition(node.declaredColumns(), branch.heading())
                                .in(filter),
                        live);
            }
        } else if (Projections.isProjection(node) && !Subqueries.standIn(node) && filter.size() < LARGEST_FILTER) {
            collect(
                    ((UnaryNode) node).input(),
                    Substitution.of(node.declaredColumns(), node.expressions()).in(filter),
                    live);
        } else {
            live.add(new Branch(node, filter));
        }
    }

    private static boolean isNeverTrue(Operand filter) {
        if (filter instanceof AndPredicate) {
            return Lists.any(filter.operands(), Branch::isNeverTrue);
        }
        if (filter instanceof OrPredicate) {
            return Lists.all(filter.operands(), Branch::isNeverTrue);
        }
        if (filter instanceof InPredicate in) {
            return !in.isNegated()
                    && Lists.all(in.members(), member -> fails(in.value(), ComparisonOperator.EQUAL, member));
        }
        return filter instanceof ComparisonPredicate test
                ? fails(test.left(), test.operator(), test.right())
                : Constants.isNeverTrue(filter);
    }

    private static boolean fails(Operand left, ComparisonOperator operator, Operand right) {
        return left instanceof LiteralOperand first
                && right instanceof LiteralOperand second
                && !first.isNull()
                && !second.isNull()
                && Boolean.FALSE.equals(Constants.holds(first, operator, second));
    }
}
