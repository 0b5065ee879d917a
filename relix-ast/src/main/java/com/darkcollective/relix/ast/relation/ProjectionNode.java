package com.darkcollective.relix.ast.relation;

import com.darkcollective.relix.ast.Column;
import com.darkcollective.relix.ast.Kind;
import com.darkcollective.relix.ast.Operand;
import com.darkcollective.relix.ast.RelNode;
import com.darkcollective.relix.ast.internal.Lists;
import com.darkcollective.relix.ast.operand.AttributeOperand;
import com.darkcollective.relix.ast.source.SourceLocation;
import java.util.List;

/** π: computes a new heading for each row, and keeps duplicates. */
public final class ProjectionNode extends ComputingNode {

    public ProjectionNode(List<Operand> expressions, List<Column> columns, RelNode input, SourceLocation location) {
        super(Kind.PROJECTION, PURE, input, expressions, columns, location);
    }

    /** Hands on these resolved columns of the input, and no others. */
    public static ProjectionNode keeping(List<Column> columns, RelNode input) {
        return new ProjectionNode(
                Lists.map(columns, column -> new AttributeOperand(column, input.location())),
                columns,
                input,
                input.location());
    }

    @Override
    RelNode over(RelNode input) {
        return new ProjectionNode(expressions(), declaredColumns(), input, location());
    }

    @Override
    public RelNode with(List<Operand> expressions, List<Column> columns) {
        return new ProjectionNode(expressions, columns, input(), location());
    }
}
