package com.darkcollective.relix.ast.relation;

import com.darkcollective.relix.ast.Column;
import com.darkcollective.relix.ast.Kind;
import com.darkcollective.relix.ast.Name;
import com.darkcollective.relix.ast.Operand;
import com.darkcollective.relix.ast.RelNode;
import com.darkcollective.relix.ast.RelationName;
import com.darkcollective.relix.ast.source.SourceLocation;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** A bound use of a view. Its columns are those of its body, by position. The body is no child, so no rule enters it. */
public final class ViewNode extends LeafNode {
    private final RelationName name;
    private final @Nullable Name alias;
    private final RelNode body;

    public ViewNode(
            RelationName name, @Nullable Name alias, RelNode body, List<Column> columns, SourceLocation location) {
        super(Kind.VIEW, PURE, body, List.of(), columns, location);
        this.name = name;
        this.alias = alias;
        this.body = body;
    }

    public RelationName name() {
        return name;
    }

    /** The qualifier of the columns, when it is not the name. */
    public @Nullable Name alias() {
        return alias;
    }

    public RelNode body() {
        return body;
    }

    @Override
    public RelNode with(List<Operand> expressions, List<Column> columns) {
        return new ViewNode(name, alias, body, columns, location());
    }

    @Override
    protected Object attributes() {
        return name;
    }
}
