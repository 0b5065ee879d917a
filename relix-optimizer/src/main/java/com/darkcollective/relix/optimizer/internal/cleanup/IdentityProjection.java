package com.darkcollective.relix.optimizer.internal.cleanup;

import com.darkcollective.relix.ast.Column;
import com.darkcollective.relix.ast.Kind;
import com.darkcollective.relix.ast.RelNode;
import com.darkcollective.relix.ast.internal.InputFact;
import com.darkcollective.relix.ast.internal.Lists;
import com.darkcollective.relix.ast.internal.RelOperator;
import com.darkcollective.relix.ast.operand.AttributeOperand;
import com.darkcollective.relix.ast.relation.ComputingNode;
import com.darkcollective.relix.ast.relation.ConditionalJoinNode;
import com.darkcollective.relix.ast.relation.JoinNode;
import com.darkcollective.relix.ast.relation.ProductNode;
import com.darkcollective.relix.optimizer.OptimizationCode;
import com.darkcollective.relix.optimizer.internal.driver.LocalRule;
import com.darkcollective.relix.optimizer.internal.driver.Site;
import com.darkcollective.relix.optimizer.internal.trace.Brief;
import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** Drops a π, or a ρ, that lists its input's heading as it is. */
public final class IdentityProjection extends LocalRule<ComputingNode> {
    public IdentityProjection(OptimizationCode code, Kind kind) {
        super(code, kind);
    }

    @Override
    protected @Nullable ComputingNode match(RelNode node, Site site) {
        List<Column> columns = node.declaredColumns();
        for (int i = 0; i < columns.size(); i++) {
            if (!(node.expressions().get(i) instanceof AttributeOperand source
                    && source.column().name().equals(columns.get(i).name())
                    && Objects.equals(
                            source.column().qualifier(), columns.get(i).qualifier()))) {
                return null;
            }
        }
        ComputingNode projection = (ComputingNode) node;
        if (joinsMoreThan(projection.input(), columns.size())) {
            return null;
        }
        List<Column> listed = Lists.map(node.expressions(), source -> ((AttributeOperand) source).column());
        return projection.input().heading().equals(listed) ? projection : null;
    }

    /** Whether the last few joins of a chain already give more columns, which saves listing those of all. */
    private static boolean joinsMoreThan(RelNode input, int columns) {
        int unused = columns;
        RelNode chain = input;
        while (unused >= 0 && (chain instanceof ProductNode || chain instanceof ConditionalJoinNode)) {
            JoinNode join = (JoinNode) chain;
            unused -= RelOperator.onRight(join, InputFact.KEEPS_COLUMNS)
                    ? join.right().heading().size()
                    : 0;
            chain = join.left();
        }
        return unused < 0;
    }

    @Override
    protected RelNode rewrite(ComputingNode projection, Site site) {
        site.replaceColumns(projection.declaredColumns(), projection.input().heading());
        return projection.input();
    }

    @Override
    protected String fired(ComputingNode projection, RelNode input) {
        return "dropped a " + Brief.of(projection) + " that changes nothing";
    }
}
