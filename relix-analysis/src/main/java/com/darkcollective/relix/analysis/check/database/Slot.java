package com.darkcollective.relix.analysis.check.database;

import com.darkcollective.relix.ast.Type;
import com.darkcollective.relix.ast.operand.ParameterOperand;
import com.darkcollective.relix.ast.script.Table;
import org.jspecify.annotations.Nullable;

/** A place for a value: a column of a table, or else a parameter. */
record Slot(@Nullable Table table, int position, Type type) {
    static Slot of(Table table, int position) {
        return new Slot(table, position, table.columns().get(position).type());
    }

    static Slot of(ParameterOperand parameter) {
        return new Slot(null, parameter.number(), parameter.type());
    }
}
