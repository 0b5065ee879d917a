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

/** A call of a table function, whose arguments are its expressions. Once bound, its columns are those of its body, by position. */
public final class RelationFunctionCall extends LeafNode {
    private final Name name;
    private final @Nullable Name alias;
    private final List<Column> parameters;
    private final @Nullable RelNode body;

    public RelationFunctionCall(
            Name name,
            @Nullable Name alias,
            List<Operand> arguments,
            List<Column> parameters,
            @Nullable RelNode body,
            List<Column> columns,
            SourceLocation location) {
        super(Kind.RELATION_FUNCTION_CALL, body == null ? UNBOUND : PURE, body, arguments, columns, location);
        this.name = name;
        this.alias = alias;
        this.parameters = FixedList.copyOf(parameters);
        this.body = body;
    }

    /** An unbound call. */
    public RelationFunctionCall(Name name, @Nullable Name alias, List<Operand> arguments, SourceLocation location) {
        this(name, alias, arguments, FixedList.of(), null, FixedList.of(), location);
    }

    public Name name() {
        return name;
    }

    /** The qualifier of the columns, when it is not the name. */
    public @Nullable Name alias() {
        return alias;
    }

    /** The columns through which the body reads the arguments, each of which is evaluated once. */
    public List<Column> parameters() {
        return parameters;
    }

    /** The body of a bound call. It is no child, so no rule enters it. */
    public RelNode body() {
        if (body == null) {
            throw new IllegalStateException(name + " is not bound");
        }
        return body;
    }

    @Override
    public RelNode with(List<Operand> expressions, List<Column> columns) {
        return new RelationFunctionCall(name, alias, expressions, parameters, body, columns, location());
    }

    @Override
    protected Object attributes() {
        return body != null || alias == null ? name.folded() : FixedList.of(name.folded(), alias.folded());
    }
}
