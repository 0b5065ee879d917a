package com.darkcollective.relix.optimizer;

import com.darkcollective.relix.ast.RelNode;

/** A rule of your own, added with {@link QueryOptimizer#with(Rule)}. It must be safe to call from several threads. */
public interface Rule {
    /** The code under which the trace names the rule, such as {@code ACME-001}. */
    String code();

    /** The phase that runs the rule, in turn with that phase's own, until none changes the plan. */
    Phase phase();

    /**
     * Is offered every relation of the plan, inputs and subqueries first.
     *
     * @return the node itself to leave it; or a bound relation with the same rows, and the same names and types in its heading
     */
    RelNode rewrite(RelNode node, RuleContext context);
}
