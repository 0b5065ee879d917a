package com.darkcollective.relix.ast.script;

import com.darkcollective.relix.ast.Name;
import com.darkcollective.relix.ast.Type;

/** A column as a table declares it. */
public record TableColumn(Name name, Type type, boolean nullable) {}
