package com.darkcollective.relix.ast.relation;

import com.darkcollective.relix.ast.Column;
import com.darkcollective.relix.ast.Kind;
import com.darkcollective.relix.ast.Operand;
import com.darkcollective.relix.ast.RelNode;
import com.darkcollective.relix.ast.internal.FixedList;
import com.darkcollective.relix.ast.source.SourceLocation;
import java.util.List;
import java.util.function.UnaryOperator;

/** An operator with one input. */
public abstract sealed class UnaryNode extends RelNode
        permits SelectionNode,
                DistinctOnNode,
                LimitWithTiesNode,
                LockNode,
                ComputingNode,
                SortNode,
                LimitNode,
                DistinctNode,
                SampleNode,
                BarrierNode {
    private final RelNode input;

    UnaryNode(
            Kind kind,
            int effects,
            RelNode input,
            List<Operand> expressions,
            List<Column> columns,
            SourceLocation location) {
        super(kind, effects, input, null, expressions, columns, location);
        this.input = input;
    }

    public final RelNode input() {
        return input;
    }

    /** This operator over another input; itself, if that is the same. */
    public final RelNode withInput(RelNode other) {
        return other == input ? this : over(other);
    }

    abstract RelNode over(RelNode input);

    @Override
    public final List<RelNode> children() {
        return FixedList.of(input);
    }

    @Override
    public final RelNode mapChildren(UnaryOperator<RelNode> rewrite) {
        return withInput(rewrite.apply(input));
    }
}
