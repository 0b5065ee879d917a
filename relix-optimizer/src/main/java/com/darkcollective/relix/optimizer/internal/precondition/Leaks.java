package com.darkcollective.relix.optimizer.internal.precondition;

import com.darkcollective.relix.ast.Operand;
import com.darkcollective.relix.ast.TypeKind;
import com.darkcollective.relix.ast.operand.FunctionCall;
import org.jspecify.annotations.Nullable;

/** Finds what could reveal a row that it is evaluated on, by an error, an overflow or a side effect. */
public final class Leaks {
    private Leaks() {}

    /** The first part of an expression that is not leakproof, or null if it all is. */
    public static @Nullable Operand find(Operand expression) {
        boolean leakproof = switch (expression.kind()) {
            case ATTRIBUTE, LITERAL, PARAMETER, AND, OR, NOT, NULL_TEST, TRUTH_TEST, VALUE_PREDICATE, CASE -> true;
            case COMPARISON, IN -> expression.operands().get(0).type().kind() != TypeKind.OTHER;
            case CAST ->
                expression.operands().get(0).type().isInteger()
                        && expression.operands().get(0).type().alwaysCastsTo(expression.type());
            case FUNCTION_CALL -> ((FunctionCall) expression).traits().isLeakproof();
            default -> false;
        };
        if (!leakproof) {
            return expression;
        }
        for (Operand part : expression.operands()) {
            Operand leak = find(part);
            if (leak != null) {
                return leak;
            }
        }
        return null;
    }
}
