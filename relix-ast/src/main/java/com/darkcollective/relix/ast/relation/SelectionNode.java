package com.darkcollective.relix.ast.relation;

import com.darkcollective.relix.ast.Column;
import com.darkcollective.relix.ast.Kind;
import com.darkcollective.relix.ast.Operand;
import com.darkcollective.relix.ast.Predicate;
import com.darkcollective.relix.ast.Predicates;
import com.darkcollective.relix.ast.RelNode;
import com.darkcollective.relix.ast.internal.FixedList;
import com.darkcollective.relix.ast.source.SourceLocation;
import java.util.List;

/** σ: the rows for which a predicate is true. */
public final class SelectionNode extends UnaryNode {

    public SelectionNode(Predicate predicate, RelNode input, SourceLocation location) {
        super(Kind.SELECTION, PURE, input, FixedList.of(predicate), FixedList.of(), location);
    }

    public Predicate predicate() {
        return (Predicate) expressions().get(0);
    }

    @Override
    RelNode over(RelNode input) {
        return new SelectionNode(predicate(), input, location());
    }

    @Override
    public RelNode with(List<Operand> expressions, List<Column> columns) {
        return new SelectionNode(Predicates.of(expressions.get(0)), input(), location());
    }
}
