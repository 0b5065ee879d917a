package com.darkcollective.relix.optimizer.internal.cleanup;

import com.darkcollective.relix.ast.Column;
import com.darkcollective.relix.ast.Kind;
import com.darkcollective.relix.ast.RelNode;
import com.darkcollective.relix.ast.internal.Lists;
import com.darkcollective.relix.ast.operand.AttributeOperand;
import com.darkcollective.relix.ast.relation.ComputingNode;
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
        List<Column> listed = Lists.map(node.expressions(), source -> ((AttributeOperand) source).column());
        return projection.input().heading().equals(listed) ? projection : null;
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
