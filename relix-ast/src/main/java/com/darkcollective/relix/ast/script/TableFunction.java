package com.darkcollective.relix.ast.script;

import com.darkcollective.relix.ast.Column;
import com.darkcollective.relix.ast.RelNode;
import com.darkcollective.relix.ast.RelationName;
import com.darkcollective.relix.ast.source.SourceLocation;
import java.util.List;

/** A query with parameters, each a {@link Column#declared} name and type that the body reads like a column. */
public final class TableFunction implements Declaration {
    private final RelationName name;
    private final List<Column> parameters;
    private final RelNode body;
    private final SourceLocation location;

    public TableFunction(RelationName name, List<Column> parameters, RelNode body, SourceLocation location) {
        this.name = name;
        this.parameters = List.copyOf(parameters);
        this.body = body;
        this.location = location;
    }

    @Override
    public RelationName name() {
        return name;
    }

    public List<Column> parameters() {
        return parameters;
    }

    public RelNode body() {
        return body;
    }

    @Override
    public SourceLocation location() {
        return location;
    }

    @Override
    public String toString() {
        return "table function " + name;
    }
}
