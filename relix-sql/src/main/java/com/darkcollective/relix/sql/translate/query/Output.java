package com.darkcollective.relix.sql.translate.query;

import com.darkcollective.relix.ast.Name;
import com.darkcollective.relix.ast.Operand;
import com.darkcollective.relix.ast.operand.AggregateCall;
import com.darkcollective.relix.ast.operand.AttributeOperand;
import com.darkcollective.relix.ast.operand.WindowCall;

/** A column of a query's result. */
record Output(Operand value, Name name) {
    /** A name for a value that is computed on the way to the result. */
    static Name nameFor(Operand value) {
        Operand named = value instanceof WindowCall window ? window.function() : value;
        if (!(named instanceof AggregateCall call)) {
            return Name.of("group_key");
        }
        boolean ofAColumn = call.arguments().size() == 1 && call.arguments().get(0) instanceof AttributeOperand;
        return Name.of(call.name().folded()
                + (ofAColumn
                        ? "_"
                                + ((AttributeOperand) call.arguments().get(0))
                                        .column()
                                        .name()
                        : ""));
    }
}
