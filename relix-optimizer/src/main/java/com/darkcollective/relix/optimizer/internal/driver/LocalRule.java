package com.darkcollective.relix.optimizer.internal.driver;

import com.darkcollective.relix.ast.AstNode;
import com.darkcollective.relix.ast.Kind;
import com.darkcollective.relix.ast.RelNode;
import com.darkcollective.relix.optimizer.OptimizationCode;
import com.darkcollective.relix.optimizer.internal.trace.Reason;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * A law that needs to see only one operator and what is beneath it. It has no state.
 *
 * @param <M> the parts of a plan that the law's left side names
 */
public abstract class LocalRule<M> {
    final OptimizationCode code;
    final List<Kind> roots;

    /** The rule is offered only nodes of the kinds in {@code roots}. */
    protected LocalRule(OptimizationCode code, Kind... roots) {
        this.code = code;
        this.roots = List.of(roots);
    }

    protected final OptimizationCode code() {
        return code;
    }

    /** False if the kinds in a plan already rule out a match, which saves a walk over it. */
    protected boolean mayApplyIn(RelNode plan) {
        return true;
    }

    /** The left side of the law, or null if the node has another shape. */
    protected abstract @Nullable M match(RelNode node, Site site);

    /** Why the law does not hold of this match, or null if it does. */
    protected @Nullable Reason gate(M match, Site site) {
        return null;
    }

    /** The right side. It has the same names and types; if it has other columns, it tells the site. */
    protected abstract RelNode rewrite(M match, Site site);

    /** What the trace says. */
    protected abstract String fired(M match, RelNode result);

    /** What {@code --why} says was left, before the gate's reason. Null if that would help nobody. */
    protected @Nullable String kept(M match, Site site) {
        return null;
    }

    /** The part of the query to point at. */
    protected AstNode subject(M match, RelNode node) {
        return node;
    }
}
