package com.darkcollective.relix.ast.relation;

import com.darkcollective.relix.ast.Column;
import com.darkcollective.relix.ast.Kind;
import com.darkcollective.relix.ast.Name;
import com.darkcollective.relix.ast.Operand;
import com.darkcollective.relix.ast.RelNode;
import com.darkcollective.relix.ast.source.SourceLocation;
import java.util.List;

/** WITH: names a relation for its body to read. The definition is evaluated at most once, at the first read, and all reads share its rows. */
public final class WithNode extends BinaryNode {
    private final Name name;

    public WithNode(Name name, RelNode definition, RelNode body, SourceLocation location) {
        super(Kind.WITH, PURE, definition, body, List.of(), List.of(), location);
        this.name = name;
    }

    public Name name() {
        return name;
    }

    public RelNode definition() {
        return left();
    }

    public RelNode body() {
        return right();
    }

    @Override
    RelNode over(RelNode left, RelNode right) {
        return new WithNode(name, left, right, location());
    }

    @Override
    public RelNode with(List<Operand> expressions, List<Column> columns) {
        return this;
    }

    @Override
    protected Object attributes() {
        return name.folded();
    }
}
