package com.darkcollective.relix.optimizer.internal.traversal;

import com.darkcollective.relix.analysis.JoinSides;
import com.darkcollective.relix.ast.Column;
import com.darkcollective.relix.ast.Kind;
import com.darkcollective.relix.ast.KindSet;
import com.darkcollective.relix.ast.RelNode;
import com.darkcollective.relix.ast.internal.Interruption;
import com.darkcollective.relix.ast.internal.Subqueries;
import com.darkcollective.relix.ast.relation.BinaryNode;
import com.darkcollective.relix.ast.relation.JoinNode;
import com.darkcollective.relix.ast.relation.UnaryNode;
import java.util.Set;
import java.util.function.UnaryOperator;

/** A rewrite that enters subqueries and laterals, and knows there which columns belong to the queries around them. */
public abstract class ScopedRewrite {
    private final KindSet matches;
    private Set<Column> outer = Set.of();

    /** A subtree with none of {@code matches} is left alone. */
    protected ScopedRewrite(KindSet matches) {
        this.matches = matches;
    }

    /** Rewrites a relation on its own, knowing nothing of what is above it. */
    public abstract RelNode rewrite(RelNode node);

    /** The columns of enclosing queries that the relation being rewritten reads. */
    public final Set<Column> outer() {
        return outer;
    }

    public final boolean canMatch(RelNode node) {
        Interruption.check();
        return node.containsAny(matches);
    }

    public final JoinSides sides(JoinNode join) {
        return JoinSides.of(join, outer);
    }

    /** Runs work on a relation that may read columns from outside itself. */
    public final RelNode correlated(RelNode relation, UnaryOperator<RelNode> work) {
        Set<Column> around = outer;
        outer = relation.freeColumns();
        RelNode rewritten = work.apply(relation);
        outer = around;
        return rewritten;
    }

    /** Rewrites the subqueries in the node's own expressions. */
    public final RelNode inSubqueries(RelNode node) {
        return node.containsAny(KindSet.SUBQUERIES) ? Subqueries.rewrite(node, this::rewriteCorrelated) : node;
    }

    /** Rewrites each input on its own. */
    public final RelNode inChildren(RelNode node) {
        if (node instanceof UnaryNode unary) {
            return unary.withInput(rewrite(unary.input()));
        }
        if (node instanceof BinaryNode binary) {
            RelNode left = rewrite(binary.left());
            return binary.withInputs(
                    left,
                    node.kind() == Kind.LATERAL_JOIN ? rewriteCorrelated(binary.right()) : rewrite(binary.right()));
        }
        return node;
    }

    private RelNode rewriteCorrelated(RelNode relation) {
        return canMatch(relation) ? correlated(relation, this::rewrite) : relation;
    }
}
