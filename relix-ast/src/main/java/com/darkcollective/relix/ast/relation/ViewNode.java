package com.darkcollective.relix.ast.relation;

import com.darkcollective.relix.ast.Column;
import com.darkcollective.relix.ast.Kind;
import com.darkcollective.relix.ast.Name;
import com.darkcollective.relix.ast.Operand;
import com.darkcollective.relix.ast.RelNode;
import com.darkcollective.relix.ast.RelationName;
import com.darkcollective.relix.ast.internal.FixedList;
import com.darkcollective.relix.ast.source.SourceLocation;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** A bound use of a view. Its columns are those of its body, by position. The body is no child, so no rule enters it. */
public final class ViewNode extends LeafNode {
    private final RelationName name;
    private final @Nullable Name alias;
    private final RelNode body;
    private final @Nullable RowLock lock;

    public ViewNode(
            RelationName name, @Nullable Name alias, RelNode body, List<Column> columns, SourceLocation location) {
        this(name, alias, body, null, columns, location);
    }

    private ViewNode(
            RelationName name,
            @Nullable Name alias,
            RelNode body,
            @Nullable RowLock lock,
            List<Column> columns,
            SourceLocation location) {
        super(Kind.VIEW, PURE, body, FixedList.of(), columns, location);
        this.lock = lock;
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

    /** The lock that binding gives to the tables of the body. */
    public @Nullable RowLock lock() {
        return lock;
    }

    /** This use, under one more locking clause. */
    public ViewNode locked(RowLock added) {
        return new ViewNode(name, alias, body, added.and(lock), declaredColumns(), location());
    }

    public ViewNode withBody(RelNode other) {
        return other == body ? this : new ViewNode(name, alias, other, lock, declaredColumns(), location());
    }

    @Override
    public RelNode with(List<Operand> expressions, List<Column> columns) {
        return new ViewNode(name, alias, body, lock, columns, location());
    }

    @Override
    protected Object attributes() {
        return lock == null ? name : FixedList.of(name, lock);
    }
}
