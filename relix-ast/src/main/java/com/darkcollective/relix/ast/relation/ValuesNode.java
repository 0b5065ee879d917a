package com.darkcollective.relix.ast.relation;

import com.darkcollective.relix.ast.Column;
import com.darkcollective.relix.ast.Kind;
import com.darkcollective.relix.ast.Operand;
import com.darkcollective.relix.ast.RelNode;
import com.darkcollective.relix.ast.internal.FixedList;
import com.darkcollective.relix.ast.source.SourceLocation;
import java.util.List;

/** Rows written out, whose cells, row after row, are its expressions. With no rows it is the empty relation. */
public final class ValuesNode extends LeafNode {
    private final int rowCount;

    public ValuesNode(List<Column> columns, int rowCount, List<Operand> cells, SourceLocation location) {
        super(Kind.VALUES, PURE, null, cells, columns, location);
        if (cells.size() != rowCount * columns.size()) {
            throw new IllegalArgumentException("every row needs one cell for each column");
        }
        this.rowCount = rowCount;
    }

    public static ValuesNode empty(List<Column> columns, SourceLocation location) {
        return new ValuesNode(columns, 0, FixedList.of(), location);
    }

    public int rowCount() {
        return rowCount;
    }

    public List<Operand> row(int index) {
        return expressions()
                .subList(
                        index * declaredColumns().size(),
                        (index + 1) * declaredColumns().size());
    }

    @Override
    public RelNode with(List<Operand> expressions, List<Column> columns) {
        return new ValuesNode(columns, rowCount, expressions, location());
    }

    @Override
    protected Object attributes() {
        return rowCount;
    }
}
