package com.darkcollective.relix.ast.script;

import com.darkcollective.relix.ast.RelNode;
import com.darkcollective.relix.ast.RelationName;
import com.darkcollective.relix.ast.source.SourceLocation;

/** A named query, which is evaluated afresh wherever it is used. */
public final class View implements Declaration {
    private final RelationName name;
    private final RelNode body;
    private final SourceLocation location;

    public View(RelationName name, RelNode body, SourceLocation location) {
        this.name = name;
        this.body = body;
        this.location = location;
    }

    public static View of(String name, RelNode body) {
        return new View(RelationName.of(name), body, SourceLocation.NONE);
    }

    @Override
    public RelationName name() {
        return name;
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
        return "view " + name;
    }
}
