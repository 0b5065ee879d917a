package com.darkcollective.relix.optimizer.internal.decorrelate;

import static com.darkcollective.relix.optimizer.OptimizationCode.LATERAL_001;

import com.darkcollective.relix.analysis.RelationDeterminism;
import com.darkcollective.relix.ast.Column;
import com.darkcollective.relix.ast.Kind;
import com.darkcollective.relix.ast.Predicates;
import com.darkcollective.relix.ast.RelNode;
import com.darkcollective.relix.ast.relation.LateralJoinNode;
import com.darkcollective.relix.ast.relation.LeftOuterJoinNode;
import com.darkcollective.relix.ast.relation.ProductNode;
import com.darkcollective.relix.ast.relation.RelationFunctionCall;
import com.darkcollective.relix.optimizer.internal.driver.LocalRule;
import com.darkcollective.relix.optimizer.internal.driver.Site;
import com.darkcollective.relix.optimizer.internal.precondition.Gates;
import com.darkcollective.relix.optimizer.internal.trace.Brief;
import com.darkcollective.relix.optimizer.internal.trace.Reason;
import org.jspecify.annotations.Nullable;

/** Evaluating the right input once must give what evaluating it for each left row does. An outer lateral gives ⟕. */
public final class UncorrelatedLateral extends LocalRule<LateralJoinNode> {
    public UncorrelatedLateral() {
        super(LATERAL_001, Kind.LATERAL_JOIN);
    }

    @Override
    protected LateralJoinNode match(RelNode node, Site site) {
        return (LateralJoinNode) node;
    }

    @Override
    protected @Nullable Reason gate(LateralJoinNode lateral, Site site) {
        RelNode right = lateral.right();
        Column read = firstLeftColumn(lateral, site);
        if (read != null) {
            return () -> "an argument reads " + read;
        }
        // The left rows would share one volatile value; and with none of them, what fails was never evaluated.
        return RelationDeterminism.isDeterministic(right, site.scope().symbols())
                ? Gates.cannotFail(right)
                : Gates.deterministic(right);
    }

    @Override
    protected RelNode rewrite(LateralJoinNode lateral, Site site) {
        return lateral.isOuter()
                ? new LeftOuterJoinNode(lateral.left(), Predicates.TRUE, lateral.right(), lateral.location())
                : new ProductNode(lateral.left(), lateral.right(), lateral.location());
    }

    @Override
    protected String fired(LateralJoinNode lateral, RelNode product) {
        return "LATERAL " + Brief.of(lateral.right()) + " reads nothing from its left, so it runs once";
    }

    /** Any other correlated lateral is for LATERAL-002 to explain. */
    @Override
    protected @Nullable String kept(LateralJoinNode lateral, Site site) {
        return lateral.right() instanceof RelationFunctionCall || firstLeftColumn(lateral, site) == null
                ? stayed(lateral)
                : null;
    }

    static String stayed(LateralJoinNode lateral) {
        return "LATERAL " + Brief.of(lateral.right()) + " stayed lateral";
    }

    private static @Nullable Column firstLeftColumn(LateralJoinNode lateral, Site site) {
        for (Column column : lateral.right().freeColumns()) {
            if (!site.outer().contains(column)) {
                return column;
            }
        }
        return null;
    }
}
