package com.darkcollective.relix.sql.lower;

import com.darkcollective.relix.analysis.SymbolTable;
import com.darkcollective.relix.analysis.reference.EvaluationException;
import com.darkcollective.relix.analysis.reference.ReferenceEvaluator;
import com.darkcollective.relix.ast.Kind;
import com.darkcollective.relix.ast.Operand;
import com.darkcollective.relix.ast.RelNode;
import com.darkcollective.relix.ast.Type;
import com.darkcollective.relix.ast.internal.Lists;
import com.darkcollective.relix.ast.operand.LiteralOperand;
import com.darkcollective.relix.ast.operand.ScalarSubquery;
import com.darkcollective.relix.ast.relation.ValuesNode;
import java.util.ArrayList;
import java.util.List;

/**
 * PostgreSQL computes a constant when it plans, though no row may reach it. One that fails, such as the {@code 6 / 0} of
 * an inlined column, gets an operand from a subquery, which is evaluated when a row needs it.
 */
final class FailingConstants {
    private final Lowering lowering;

    FailingConstants(Lowering lowering) {
        this.lowering = lowering;
    }

    Operand deferred(Operand expression) {
        if (!expression.mayFail() || expression.operands().isEmpty()) {
            return expression;
        }
        boolean computes =
                (expression.kind() == Kind.ARITHMETIC || expression.kind() == Kind.CAST) && isPlain(expression.type());
        if (!computes || !Lists.all(expression.operands(), LiteralOperand.class::isInstance) || !fails(expression)) {
            return expression.mapOperands(this::deferred);
        }
        List<Operand> operands = new ArrayList<>(expression.operands());
        Operand first = operands.get(0);
        operands.set(0, new ScalarSubquery(row(first), first.type(), first.location()));
        return expression.withOperands(operands);
    }

    /** Whether the evaluator's failure to make a value of this type is surely the engine's too. */
    private static boolean isPlain(Type type) {
        return type.isNumeric() || type.equals(Type.BOOLEAN) || type.equals(Type.DATE);
    }

    private boolean fails(Operand constant) {
        try {
            ReferenceEvaluator.over(SymbolTable.empty()).evaluate(row(constant));
            return false;
        } catch (EvaluationException failure) {
            return true;
        }
    }

    private RelNode row(Operand value) {
        return new ValuesNode(List.of(lowering.fresh("value", value.type())), 1, List.of(value), value.location());
    }
}
