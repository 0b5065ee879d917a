package com.darkcollective.relix.ast.script;

import com.darkcollective.relix.ast.Column;
import com.darkcollective.relix.ast.RelNode;
import com.darkcollective.relix.ast.RelationName;
import com.darkcollective.relix.ast.source.SourceLocation;
import java.util.List;

/** A query with parameters, each a {@link Column#declared} name and type that the body reads like a column. */
public record TableFunction(RelationName name, List<Column> parameters, RelNode body, SourceLocation location)
        implements Declaration {
    public TableFunction {
        parameters = List.copyOf(parameters);
    }
}
