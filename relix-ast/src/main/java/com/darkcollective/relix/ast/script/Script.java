package com.darkcollective.relix.ast.script;

import com.darkcollective.relix.ast.RelNode;
import java.util.List;

/** What a text holds: declarations, and queries over them. */
public final class Script {
    private final List<Declaration> declarations;
    private final List<RelNode> queries;

    public Script(List<? extends Declaration> declarations, List<RelNode> queries) {
        this.declarations = List.copyOf(declarations);
        this.queries = List.copyOf(queries);
    }

    public List<Declaration> declarations() {
        return declarations;
    }

    public List<RelNode> queries() {
        return queries;
    }
}
