package com.darkcollective.relix.ast.relation;

import com.darkcollective.relix.ast.Column;
import com.darkcollective.relix.ast.Kind;
import com.darkcollective.relix.ast.Operand;
import com.darkcollective.relix.ast.RelNode;
import com.darkcollective.relix.ast.operand.AttributeOperand;
import com.darkcollective.relix.ast.operand.WindowCall;
import com.darkcollective.relix.ast.source.SourceLocation;
import java.util.HashSet;
import java.util.List;
import java.util.Set;

/** ω: appends the value of each {@link WindowCall} to every row of its input. */
public final class WindowNode extends ComputingNode {

    public WindowNode(List<Operand> calls, List<Column> columns, RelNode input, SourceLocation location) {
        super(Kind.WINDOW, PURE, input, calls, columns, location);
    }

    @Override
    RelNode over(RelNode input) {
        return new WindowNode(expressions(), declaredColumns(), input, location());
    }

    @Override
    public RelNode with(List<Operand> expressions, List<Column> columns) {
        return new WindowNode(expressions, columns, input(), location());
    }

    /** The plain columns by which every one of the windows is partitioned. */
    public Set<Column> commonPartitionColumns() {
        Set<Column> common = null;
        for (Operand call : expressions()) {
            Set<Column> own = new HashSet<>();
            for (Operand key : ((WindowCall) call).partitionBy()) {
                if (key instanceof AttributeOperand plain && (common == null || common.contains(plain.column()))) {
                    own.add(plain.column());
                }
            }
            common = own;
        }
        return common == null ? Set.of() : common;
    }
}
