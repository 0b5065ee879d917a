package com.darkcollective.relix.ast.script;

import com.darkcollective.relix.ast.RelNode;
import com.darkcollective.relix.ast.RelationName;
import com.darkcollective.relix.ast.source.SourceLocation;

/** A named query, which is evaluated afresh wherever it is used. */
public record View(RelationName name, RelNode body, SourceLocation location) implements Declaration {}
