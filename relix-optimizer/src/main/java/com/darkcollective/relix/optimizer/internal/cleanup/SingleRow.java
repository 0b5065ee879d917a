package com.darkcollective.relix.optimizer.internal.cleanup;

import static com.darkcollective.relix.optimizer.OptimizationCode.SORT_006;

import com.darkcollective.relix.ast.Kind;
import com.darkcollective.relix.ast.Operand;
import com.darkcollective.relix.ast.RelNode;
import com.darkcollective.relix.ast.internal.Lists;
import com.darkcollective.relix.ast.internal.Projections;
import com.darkcollective.relix.ast.relation.AggregationNode;
import com.darkcollective.relix.ast.relation.LimitNode;
import com.darkcollective.relix.ast.relation.UnaryNode;
import com.darkcollective.relix.optimizer.internal.driver.LocalRule;
import com.darkcollective.relix.optimizer.internal.driver.Site;
import com.darkcollective.relix.optimizer.internal.trace.Brief;
import org.jspecify.annotations.Nullable;

/**
 * One row is in every order, and within any limit but 0. A λ goes only from a total, since above a filter it may also keep
 * an engine from testing other rows with what could fail.
 */
public final class SingleRow extends LocalRule<UnaryNode> {
    /** Deriving the keys of a larger input costs more than sorting its one row could. */
    private static final int SMALL = 30;

    public SingleRow() {
        super(SORT_006, Kind.SORT, Kind.LIMIT);
    }

    /** A λ WITH TIES needs the τ below it as it is. */
    @Override
    protected boolean mayApplyIn(RelNode plan) {
        return !plan.contains(Kind.LIMIT_WITH_TIES);
    }

    @Override
    protected @Nullable UnaryNode match(RelNode node, Site site) {
        UnaryNode step = (UnaryNode) node;
        boolean idle = step instanceof LimitNode limit
                ? limit.constantOffset().orElse(1) == 0 && limit.constantCount().orElse(0) > 0 && isTotal(step.input())
                : !Lists.any(step.expressions(), Operand::isVolatile)
                        && (isTotal(step.input())
                                || (step.input().size() <= SMALL
                                        && site.scope().properties().hasAtMostOneRow(step.input())));
        return idle ? step : null;
    }

    private static boolean isTotal(RelNode relation) {
        return Projections.beneath(relation) instanceof AggregationNode grouping && grouping.isGlobal();
    }

    @Override
    protected RelNode rewrite(UnaryNode step, Site site) {
        return step.input();
    }

    @Override
    protected String fired(UnaryNode step, RelNode input) {
        return "dropped a " + Brief.of(step) + " of at most one row";
    }
}
