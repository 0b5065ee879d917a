package com.darkcollective.relix.ast.relation;

import com.darkcollective.relix.ast.Column;
import com.darkcollective.relix.ast.Kind;
import com.darkcollective.relix.ast.Operand;
import com.darkcollective.relix.ast.RelNode;
import com.darkcollective.relix.ast.internal.FixedList;
import com.darkcollective.relix.ast.source.SourceLocation;
import java.util.List;
import java.util.function.UnaryOperator;

/** An operator with two inputs. */
public abstract sealed class BinaryNode extends RelNode permits JoinNode, SetOperationNode, WithNode, RecursionNode {
    private final RelNode left;
    private final RelNode right;

    BinaryNode(
            Kind kind,
            int effects,
            RelNode left,
            RelNode right,
            List<Operand> expressions,
            List<Column> columns,
            SourceLocation location) {
        super(kind, effects, left, right, expressions, columns, location);
        this.left = left;
        this.right = right;
    }

    public final RelNode left() {
        return left;
    }

    public final RelNode right() {
        return right;
    }

    /** This operator over other inputs; itself, if they are the same. */
    public final RelNode withInputs(RelNode newLeft, RelNode newRight) {
        return newLeft == left && newRight == right ? this : over(newLeft, newRight);
    }

    abstract RelNode over(RelNode left, RelNode right);

    @Override
    public final List<RelNode> children() {
        return FixedList.of(left, right);
    }

    @Override
    public final RelNode mapChildren(UnaryOperator<RelNode> rewrite) {
        return withInputs(rewrite.apply(left), rewrite.apply(right));
    }
}
