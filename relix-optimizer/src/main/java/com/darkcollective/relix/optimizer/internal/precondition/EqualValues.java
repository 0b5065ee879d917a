package com.darkcollective.relix.optimizer.internal.precondition;

import com.darkcollective.relix.ast.Kind;
import com.darkcollective.relix.ast.KindSet;
import com.darkcollective.relix.ast.Operand;
import com.darkcollective.relix.ast.Predicate;
import com.darkcollective.relix.ast.Subquery;
import com.darkcollective.relix.ast.operand.ArithmeticOperand;
import com.darkcollective.relix.ast.operand.ArithmeticOperator;
import com.darkcollective.relix.ast.operand.AttributeOperand;
import com.darkcollective.relix.ast.operand.FunctionCall;
import com.darkcollective.relix.ast.operand.FunctionProperty;

/** Whether an expression treats equal values alike, though they may be spelt differently, as 1.0 and 1.00 are. */
public final class EqualValues {

    private EqualValues() {}

    /** Whether the predicate could differ on two rows that δ, γ or a set operation takes for the same. */
    public static boolean canDistinguish(Predicate predicate) {
        boolean comparesLeaves = predicate.kind() == Kind.COMPARISON && predicate.depth() == 2;
        return !comparesLeaves && spelling(predicate) != Spelling.FIXED;
    }

    /** Whether the expression could give unequal values for two such rows. */
    public static boolean exposes(Operand expression) {
        return spelling(expression) == Spelling.EXPOSED;
    }

    /** What becomes of a value when the columns that it reads are replaced by equal ones. */
    private enum Spelling {
        /** It is the very same. */
        FIXED,
        /** It is equal, but may be spelt another way. */
        FREE,
        /** It may differ. */
        EXPOSED
    }

    private static Spelling spelling(Operand expression) {
        if (expression instanceof AttributeOperand) {
            return expression.type().hasDistinguishableEquals() ? Spelling.FREE : Spelling.FIXED;
        }
        if (expression.containsAny(KindSet.SUBQUERIES)
                && expression instanceof Subquery subquery
                && subquery.relation().freeColumns().stream()
                        .anyMatch(column -> column.type().hasDistinguishableEquals())) {
            return Spelling.EXPOSED;
        }
        Spelling worst = Spelling.FIXED;
        for (int i = 0; i < expression.operands().size(); i++) {
            Spelling part = spelling(expression.operands().get(i));
            worst = part.compareTo(worst) > 0 ? part : worst;
        }
        if (worst != Spelling.FREE) {
            return worst;
        }
        return switch (expression.kind()) {
            case COMPARISON, IN, NULL_TEST, QUANTIFIED -> Spelling.FIXED;
            case CASE, NEGATION -> Spelling.FREE;
            case ARITHMETIC -> keepsEquality((ArithmeticOperand) expression) ? Spelling.FREE : Spelling.EXPOSED;
            case CAST ->
                expression.type().isNumeric()
                                && expression.operands().get(0).type().isNumeric()
                        ? Spelling.FREE
                        : Spelling.EXPOSED;
            case FUNCTION_CALL ->
                ((FunctionCall) expression).has(FunctionProperty.RESPECTS_EQUALITY) ? Spelling.FREE : Spelling.EXPOSED;
            default -> Spelling.EXPOSED;
        };
    }

    /** A quotient's digits can depend on its operands' scales, and its sign on that of a zero. A month is 30 days only in a comparison. */
    private static boolean keepsEquality(ArithmeticOperand arithmetic) {
        return arithmetic.type().isNumeric() && arithmetic.operator() != ArithmeticOperator.DIVIDE;
    }
}
