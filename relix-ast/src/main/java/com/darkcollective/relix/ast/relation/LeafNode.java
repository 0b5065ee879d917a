package com.darkcollective.relix.ast.relation;

import com.darkcollective.relix.ast.Column;
import com.darkcollective.relix.ast.Kind;
import com.darkcollective.relix.ast.Operand;
import com.darkcollective.relix.ast.RelNode;
import com.darkcollective.relix.ast.internal.FixedList;
import com.darkcollective.relix.ast.source.SourceLocation;
import java.util.List;
import java.util.function.UnaryOperator;
import org.jspecify.annotations.Nullable;

/** A relation with no input. Its {@link #declaredColumns()} are its heading. */
public abstract sealed class LeafNode extends RelNode
        permits RelationNode, ViewNode, RelationFunctionCall, FunctionScanNode, ValuesNode, WithReferenceNode {
    LeafNode(
            Kind kind,
            int effects,
            @Nullable RelNode hiddenBody,
            List<Operand> expressions,
            List<Column> columns,
            SourceLocation location) {
        super(kind, effects, hiddenBody, null, expressions, columns, location);
    }

    @Override
    public final List<RelNode> children() {
        return FixedList.of();
    }

    @Override
    public final RelNode mapChildren(UnaryOperator<RelNode> rewrite) {
        return this;
    }
}
