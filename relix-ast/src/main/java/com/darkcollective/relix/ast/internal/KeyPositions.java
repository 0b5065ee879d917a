package com.darkcollective.relix.ast.internal;

import com.darkcollective.relix.ast.operand.AttributeOperand;
import com.darkcollective.relix.ast.script.ForeignKey;
import com.darkcollective.relix.ast.script.Index;
import com.darkcollective.relix.ast.script.Table;
import java.util.List;

/** Where the columns of a foreign key or an index are in a table. What is not a column of it has -1. */
public final class KeyPositions {
    private KeyPositions() {}

    /** Those that a foreign key refers to in its parent. */
    public static List<Integer> referenced(ForeignKey key, Table parent) {
        return key.referencedColumns().isEmpty()
                ? parent.primaryKey()
                : Lists.map(key.referencedColumns(), parent::positionOf);
    }

    public static List<Integer> of(Index index, Table table) {
        return Lists.map(
                index.keys(),
                key -> key.value() instanceof AttributeOperand read
                        ? table.positionOf(read.column().name())
                        : -1);
    }
}
