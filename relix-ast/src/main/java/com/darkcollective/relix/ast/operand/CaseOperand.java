package com.darkcollective.relix.ast.operand;

import com.darkcollective.relix.ast.Kind;
import com.darkcollective.relix.ast.Operand;
import com.darkcollective.relix.ast.Type;
import com.darkcollective.relix.ast.source.SourceLocation;
import java.util.List;

/** The result of the first branch whose condition is true. Its operands are each condition and result in turn, then the fallback; only those needed are evaluated. */
public final class CaseOperand extends Operand {

    public CaseOperand(List<Operand> operands, Type type, SourceLocation location) {
        super(Kind.CASE, type, PURE, operands, null, location);
        if (operands.size() < 3 || operands.size() % 2 == 0) {
            throw new IllegalArgumentException("a CASE takes pairs of condition and result, then a fallback");
        }
    }

    public int branches() {
        return operands().size() / 2;
    }

    public Operand condition(int branch) {
        return operands().get(2 * branch);
    }

    public Operand result(int branch) {
        return operands().get(2 * branch + 1);
    }

    public Operand otherwise() {
        return operands().get(operands().size() - 1);
    }

    @Override
    public Operand withOperands(List<Operand> operands) {
        return new CaseOperand(operands, type(), location());
    }
}
