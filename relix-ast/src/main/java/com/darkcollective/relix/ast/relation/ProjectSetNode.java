package com.darkcollective.relix.ast.relation;

import com.darkcollective.relix.ast.Column;
import com.darkcollective.relix.ast.Kind;
import com.darkcollective.relix.ast.Operand;
import com.darkcollective.relix.ast.RelNode;
import com.darkcollective.relix.ast.operand.FunctionCall;
import com.darkcollective.relix.ast.operand.FunctionProperty;
import com.darkcollective.relix.ast.source.SourceLocation;
import java.util.List;

/**
 * Repeats each row of its input with the values of some set-returning calls appended. The calls run in lockstep, and the
 * shorter are padded with NULLs. A row for which all are empty is dropped.
 */
public final class ProjectSetNode extends ComputingNode {
    public ProjectSetNode(List<Operand> calls, List<Column> columns, RelNode input, SourceLocation location) {
        super(Kind.PROJECT_SET, PURE, input, calls, columns, location);
    }

    /** Whether an expression is itself a call that gives any number of values. */
    public static boolean returnsSet(Operand expression) {
        return expression instanceof FunctionCall call && call.has(FunctionProperty.RETURNS_SET);
    }

    @Override
    RelNode over(RelNode input) {
        return new ProjectSetNode(expressions(), declaredColumns(), input, location());
    }

    @Override
    public RelNode with(List<Operand> expressions, List<Column> columns) {
        return new ProjectSetNode(expressions, columns, input(), location());
    }
}
