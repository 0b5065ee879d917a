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
import org.jspecify.annotations.Nullable;

/** A rewrite that enters subqueries and laterals, and knows there which columns belong to the queries around them. */
public abstract class ScopedRewrite {
    private final KindSet matches;
    private Set<Column> outer = Set.of();

    /** The subquery or lateral being rewritten, until {@link #outer()} is first asked of it. Most rules never ask. */
    private @Nullable RelNode unasked;

    /** A subtree with none of {@code matches} is left alone. */
    protected ScopedRewrite(KindSet matches) {
        this.matches = matches;
    }

    /** Rewrites a relation on its own, knowing nothing of what is above it. */
    public abstract RelNode rewrite(RelNode node);

    /** The columns of enclosing queries that the relation being rewritten reads. */
    public final Set<Column> outer() {
        if (unasked != null) {
            outer = unasked.freeColumns();
            unasked = null;
        }
        return outer;
    }

    public final boolean canMatch(RelNode node) {
        Interruption.checkAt(node);
        return node.containsAny(matches);
    }

    public final JoinSides sides(JoinNode join) {
        return JoinSides.of(join, outer());
    }

    /** Runs work on a relation that may read columns from outside itself. */
    public final RelNode correlated(RelNode relation, UnaryOperator<RelNode> work) {
        Set<Column> around = outer;
        RelNode unaskedAround = unasked;
        unasked = relation;
        RelNode rewritten = work.apply(relation);
        outer = around;
        unasked = unaskedAround;
        return rewritten;
    }

    /** Runs work at a place that another walk has reached. */
    public final void within(Set<Column> columns, Runnable work) {
        outer = columns;
        work.run();
    }

    /** Rewrites the subqueries in the node's own expressions. */
    public final RelNode inSubqueries(RelNode node) {
        return Subqueries.standIn(node) ? Subqueries.rewrite(node, this::rewriteCorrelated) : node;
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
        return correlated(relation, this::rewrite);
    }
}
