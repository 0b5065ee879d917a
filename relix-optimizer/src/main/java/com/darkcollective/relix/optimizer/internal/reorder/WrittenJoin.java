package com.darkcollective.relix.optimizer.internal.reorder;

import com.darkcollective.relix.ast.Kind;
import com.darkcollective.relix.ast.Predicate;
import com.darkcollective.relix.ast.Predicates;
import com.darkcollective.relix.ast.RelNode;
import com.darkcollective.relix.ast.relation.ConditionalJoinNode;
import com.darkcollective.relix.ast.relation.JoinNode;
import java.util.List;

/**
 * A join as the query has it. Its left side has the inputs from {@code from} up to {@code split}, and its right those from
 * there up to {@code to}. A × counts as a θ-join, and a ⟖ as the ⟕ with its sides swapped.
 */
record WrittenJoin(JoinNode node, int from, int split, int to) {
    Kind kind() {
        Kind written = node.kind();
        return written == Kind.PRODUCT
                ? Kind.THETA_JOIN
                : written == Kind.RIGHT_OUTER_JOIN ? Kind.LEFT_OUTER_JOIN : written;
    }

    static RelNode leftOf(JoinNode node) {
        return node.kind() == Kind.RIGHT_OUTER_JOIN ? node.right() : node.left();
    }

    static RelNode rightOf(JoinNode node) {
        return node.kind() == Kind.RIGHT_OUTER_JOIN ? node.left() : node.right();
    }

    boolean isInner() {
        return kind() == Kind.THETA_JOIN;
    }

    List<Predicate> conjuncts() {
        return node instanceof ConditionalJoinNode join ? Predicates.conjuncts(join.condition()) : List.of();
    }

    long left() {
        return Subsets.range(from, split);
    }

    long right() {
        return Subsets.range(split, to);
    }

    long inputs() {
        return Subsets.range(from, to);
    }
}
