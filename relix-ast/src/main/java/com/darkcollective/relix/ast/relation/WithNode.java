package com.darkcollective.relix.ast.relation;

import com.darkcollective.relix.ast.Column;
import com.darkcollective.relix.ast.Kind;
import com.darkcollective.relix.ast.Name;
import com.darkcollective.relix.ast.Operand;
import com.darkcollective.relix.ast.RelNode;
import com.darkcollective.relix.ast.internal.FixedList;
import com.darkcollective.relix.ast.source.SourceLocation;
import java.util.List;

/** WITH: names a relation for its body to read. The definition is evaluated at most once, at the first read, and all reads share its rows. */
public final class WithNode extends BinaryNode {
    private final Name name;
    private final boolean inlinable;

    public WithNode(Name name, RelNode definition, RelNode body, SourceLocation location) {
        this(name, definition, body, false, location);
    }

    private WithNode(Name name, RelNode definition, RelNode body, boolean inlinable, SourceLocation location) {
        super(Kind.WITH, PURE, definition, body, FixedList.of(), FixedList.of(), location);
        this.name = name;
        this.inlinable = inlinable;
    }

    /** This, with the hint that an engine had better plan the definition into each read, as NOT MATERIALIZED gives it. */
    public WithNode asInlinable() {
        return new WithNode(name, definition(), body(), true, location());
    }

    /** Whether it has that hint, which is no part of its meaning. */
    public boolean isInlinable() {
        return inlinable;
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
        return new WithNode(name, left, right, inlinable, location());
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
