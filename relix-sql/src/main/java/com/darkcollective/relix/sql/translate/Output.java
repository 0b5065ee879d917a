package com.darkcollective.relix.sql.translate;

import com.darkcollective.relix.ast.Name;
import com.darkcollective.relix.ast.Operand;

/** A column of a query's result. */
record Output(Operand value, Name name) {}
