package com.darkcollective.relix.ast.relation;

import com.darkcollective.relix.ast.Column;
import com.darkcollective.relix.ast.Kind;
import com.darkcollective.relix.ast.Name;
import com.darkcollective.relix.ast.Operand;
import com.darkcollective.relix.ast.RelNode;
import com.darkcollective.relix.ast.operand.AttributeOperand;
import com.darkcollective.relix.ast.source.SourceLocation;
import java.util.List;

/**
 * An operator that gives each of its {@link #declaredColumns()} the value of the expression at the same position. Before
 * binding, a column is {@link #UNNAMED} when no name was written for it.
 */
public abstract sealed class ComputingNode extends UnaryNode
        permits ProjectionNode, RenameNode, AggregationNode, WindowNode, ProjectSetNode {
    /** Stands for the name that binding gives: that of a plain column, or else the text of the expression. */
    public static final Column UNNAMED = Column.named(null, Name.of(""));

    ComputingNode(
            Kind kind,
            int effects,
            RelNode input,
            List<Operand> expressions,
            List<Column> columns,
            SourceLocation location) {
        super(kind, effects, input, expressions, columns, location);
        if (expressions.size() != columns.size() && !(kind == Kind.RENAME && expressions.isEmpty())) {
            throw new IllegalArgumentException("every expression needs one column");
        }
    }

    /** Whether the column at a position is a column of the input, handed on under the same identity. */
    public final boolean passesThrough(int position) {
        return expressions().get(position) instanceof AttributeOperand attribute
                && attribute.column() == declaredColumns().get(position);
    }
}
