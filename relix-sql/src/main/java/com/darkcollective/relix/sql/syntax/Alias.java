package com.darkcollective.relix.sql.syntax;

import com.darkcollective.relix.ast.Name;
import java.util.List;

/** A name for a relation, and perhaps for its first columns. */
public record Alias(Name name, List<Name> columns, int at) {}
