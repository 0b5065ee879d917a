package com.darkcollective.relix.ast.script;

import com.darkcollective.relix.ast.RelationName;
import com.darkcollective.relix.ast.source.SourceLocation;

/** Something that a query can name. */
public sealed interface Declaration permits Table, View, TableFunction {
    RelationName name();

    SourceLocation location();
}
