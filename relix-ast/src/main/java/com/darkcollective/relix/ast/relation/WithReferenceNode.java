package com.darkcollective.relix.ast.relation;

import com.darkcollective.relix.ast.Column;
import com.darkcollective.relix.ast.Kind;
import com.darkcollective.relix.ast.Name;
import com.darkcollective.relix.ast.Operand;
import com.darkcollective.relix.ast.RelNode;
import com.darkcollective.relix.ast.internal.FixedList;
import com.darkcollective.relix.ast.source.SourceLocation;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** A bound read of the nearest enclosing {@link WithNode} or {@link RecursionNode} of its name, whose columns it
 * takes by position. The first read evaluates the definition, so it may fail if that may. */
public final class WithReferenceNode extends LeafNode {
    private final Name name;
    private final @Nullable Name alias;

    public WithReferenceNode(
            Name name, @Nullable Name alias, List<Column> columns, boolean mayFail, SourceLocation location) {
        super(Kind.WITH_REFERENCE, mayFail ? MAY_FAIL : PURE, null, FixedList.of(), columns, location);
        this.name = name;
        this.alias = alias;
    }

    public Name name() {
        return name;
    }

    /** The qualifier of the columns, when it is not the name. */
    public @Nullable Name alias() {
        return alias;
    }

    @Override
    public RelNode with(List<Operand> expressions, List<Column> columns) {
        return new WithReferenceNode(name, alias, columns, mayFail(), location());
    }

    @Override
    protected Object attributes() {
        return name.folded();
    }
}
