package com.darkcollective.relix.ast.operand;

import com.darkcollective.relix.ast.Kind;
import com.darkcollective.relix.ast.Operand;
import com.darkcollective.relix.ast.RelNode;
import com.darkcollective.relix.ast.Subquery;
import com.darkcollective.relix.ast.Type;
import com.darkcollective.relix.ast.internal.FixedList;
import com.darkcollective.relix.ast.relation.AggregationNode;
import com.darkcollective.relix.ast.relation.LimitNode;
import com.darkcollective.relix.ast.relation.UnaryNode;
import com.darkcollective.relix.ast.relation.ValuesNode;
import com.darkcollective.relix.ast.source.SourceLocation;
import java.util.List;

/** The one value of a one-column relation: NULL if it has no row, and an error if it has two. */
public final class ScalarSubquery extends Operand implements Subquery {
    private final RelNode relation;

    public ScalarSubquery(RelNode relation, Type type, SourceLocation location) {
        super(
                Kind.SCALAR_SUBQUERY,
                type,
                plainlyOneRow(relation) ? PURE : MAY_FAIL,
                FixedList.of(),
                relation,
                location);
        this.relation = relation;
    }

    private static boolean plainlyOneRow(RelNode relation) {
        RelNode node = relation;
        while (node instanceof UnaryNode unary && node.kind() != Kind.PROJECT_SET) {
            if (unary instanceof AggregationNode aggregation) {
                return aggregation.isGlobal();
            }
            if (unary instanceof LimitNode limit && limit.constantCount().orElse(2) <= 1) {
                return true;
            }
            node = unary.input();
        }
        return node instanceof ValuesNode values && values.rowCount() <= 1;
    }

    @Override
    public RelNode relation() {
        return relation;
    }

    @Override
    public Operand withRelation(RelNode other) {
        return other == relation ? this : new ScalarSubquery(other, type(), location());
    }

    @Override
    public Operand withOperands(List<Operand> operands) {
        return this;
    }
}
