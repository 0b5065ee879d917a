package com.darkcollective.relix.optimizer.internal.aggregate;

import com.darkcollective.relix.analysis.typing.Rollup;
import com.darkcollective.relix.ast.Kind;
import com.darkcollective.relix.ast.Operand;
import com.darkcollective.relix.ast.RelNode;
import com.darkcollective.relix.ast.internal.Lists;
import com.darkcollective.relix.ast.operand.AggregateCall;
import com.darkcollective.relix.ast.relation.AggregationNode;
import com.darkcollective.relix.ast.relation.ProjectionNode;
import com.darkcollective.relix.optimizer.OptimizationCode;
import com.darkcollective.relix.optimizer.internal.driver.LocalRule;
import com.darkcollective.relix.optimizer.internal.driver.Site;
import com.darkcollective.relix.optimizer.internal.precondition.Gates;
import com.darkcollective.relix.optimizer.internal.precondition.Payoff;
import com.darkcollective.relix.optimizer.internal.trace.Brief;
import com.darkcollective.relix.optimizer.internal.trace.Reason;
import org.jspecify.annotations.Nullable;

/** AGG-005: where each group is one row, a γ is a π. */
public final class NeedlessGrouping extends LocalRule<AggregationNode> {

    public NeedlessGrouping() {
        super(OptimizationCode.AGG_005, Kind.AGGREGATION);
    }

    @Override
    protected @Nullable AggregationNode match(RelNode node, Site site) {
        AggregationNode grouping = (AggregationNode) node;
        return !grouping.isGlobal()
                        && grouping.groupingSets().isEmpty()
                        && Items.identifyRows(
                                grouping.expressions(),
                                grouping.input(),
                                site.scope().properties())
                ? grouping
                : null;
    }

    @Override
    protected @Nullable Reason gate(AggregationNode grouping, Site site) {
        for (Operand item : grouping.expressions()) {
            if (item instanceof AggregateCall call
                    && !Rollup.isAdditive(call)
                    && !(Rollup.isExtreme(call) && Rollup.splits(call))) {
                return () -> Brief.of(call) + " of one row has no simpler form";
            }
            if (item.isVolatile()) {
                return Gates.deterministic(item);
            }
        }
        return Payoff.quotients(site.scope().target(), grouping);
    }

    @Override
    protected RelNode rewrite(AggregationNode grouping, Site site) {
        return new ProjectionNode(
                Lists.map(
                        grouping.expressions(),
                        item -> item instanceof AggregateCall call ? Rollup.ofOneRow(call) : item),
                grouping.declaredColumns(),
                grouping.input(),
                grouping.location());
    }

    @Override
    protected String fired(AggregationNode grouping, RelNode result) {
        return "dropped γ: each of its groups is one row";
    }

    @Override
    protected String kept(AggregationNode grouping, Site site) {
        return "γ stayed, though each of its groups is one row";
    }
}
