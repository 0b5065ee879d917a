package com.darkcollective.relix.testkit.random;

import com.darkcollective.relix.ast.Column;
import com.darkcollective.relix.ast.Operand;
import com.darkcollective.relix.ast.internal.Lists;
import com.darkcollective.relix.ast.operand.AttributeOperand;
import com.darkcollective.relix.ast.source.SourceLocation;
import java.util.List;

/** A column of a plan in the making. It is firm if no operator was free to choose among values equal to its own. */
record Field(Column column, Domain domain, boolean firm) {
    Operand read() {
        return new AttributeOperand(column, SourceLocation.NONE);
    }

    Field loosened() {
        return new Field(column, domain, false);
    }

    static List<Operand> reads(List<Field> fields) {
        return Lists.map(fields, Field::read);
    }

    static List<Column> columns(List<Field> fields) {
        return Lists.map(fields, Field::column);
    }
}
