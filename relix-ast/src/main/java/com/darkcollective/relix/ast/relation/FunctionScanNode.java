package com.darkcollective.relix.ast.relation;

import com.darkcollective.relix.ast.Column;
import com.darkcollective.relix.ast.Kind;
import com.darkcollective.relix.ast.Operand;
import com.darkcollective.relix.ast.RelNode;
import com.darkcollective.relix.ast.internal.FixedList;
import com.darkcollective.relix.ast.internal.Lists;
import com.darkcollective.relix.ast.source.SourceLocation;
import java.util.List;

/**
 * The rows of some calls, side by side and in the order in which each gives them. The shorter are padded with NULLs. A
 * call that returns no set gives one row, and one whose values are rows gives a column for each field.
 */
public final class FunctionScanNode extends LeafNode {
    /** A field that the query asks of a function of any record, with its type as the engine spells it. */
    public record Field(String name, String type) {}

    private final List<List<Field>> fields;
    private final boolean ordinality;

    public FunctionScanNode(
            List<Operand> calls,
            List<List<Field>> fields,
            boolean ordinality,
            List<Column> columns,
            SourceLocation location) {
        super(Kind.FUNCTION_SCAN, PURE, null, calls, columns, location);
        if (calls.isEmpty() || calls.size() != fields.size()) {
            throw new IllegalArgumentException("a function scan needs a call, and a list of fields for each");
        }
        this.fields = FixedList.copyOf(Lists.map(fields, List::copyOf));
        this.ordinality = ordinality;
    }

    /** The column definition list of each call, which is empty for most. */
    public List<List<Field>> fields() {
        return fields;
    }

    /** Whether the last column numbers the rows, from 1. */
    public boolean hasOrdinality() {
        return ordinality;
    }

    /** Whether a column is the one that numbers the rows. */
    public boolean isOrdinality(Column column) {
        return ordinality && declaredColumns().get(declaredColumns().size() - 1) == column;
    }

    @Override
    public RelNode with(List<Operand> expressions, List<Column> columns) {
        return new FunctionScanNode(expressions, fields, ordinality, columns, location());
    }

    @Override
    protected Object attributes() {
        return FixedList.of(fields, ordinality);
    }
}
