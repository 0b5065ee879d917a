package com.darkcollective.relix.optimizer.internal.precondition;

import com.darkcollective.relix.ast.Kind;
import com.darkcollective.relix.ast.KindSet;
import com.darkcollective.relix.ast.Operand;
import com.darkcollective.relix.ast.Predicate;
import com.darkcollective.relix.ast.Subquery;
import com.darkcollective.relix.ast.Trees;
import com.darkcollective.relix.ast.TypeKind;
import com.darkcollective.relix.ast.internal.Lists;
import com.darkcollective.relix.ast.internal.NativeFunction;
import com.darkcollective.relix.ast.operand.CastOperand;
import com.darkcollective.relix.ast.operand.FunctionCall;
import com.darkcollective.relix.ast.operand.LiteralOperand;
import com.darkcollective.relix.ast.operand.ParameterOperand;
import com.darkcollective.relix.ast.operand.ScalarSubquery;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/**
 * Finds what could reveal a row that it is evaluated on, by an error or a side effect, in the SQL of any engine. It
 * allows no more than PostgreSQL does.
 */
public final class Leaks {
    private static final KindSet ROW_READS =
            KindSet.of(Kind.ATTRIBUTE, Kind.SCALAR_SUBQUERY, Kind.EXISTS, Kind.QUANTIFIED);

    private static final Pattern UUID = Pattern.compile("\\p{XDigit}{8}(-?\\p{XDigit}{4}){3}-?\\p{XDigit}{12}");

    private Leaks() {}

    /** The first part of an expression that is not leakproof, or null if it all is. */
    public static @Nullable Operand find(Operand expression) {
        if (isTypedParameter(expression)) {
            return null;
        }
        boolean leakproof = switch (expression.kind()) {
            case LITERAL -> !mayNotBeAUuid((LiteralOperand) expression);
            case ATTRIBUTE, PARAMETER, AND, OR, NOT, NULL_TEST, TRUTH_TEST, VALUE_PREDICATE, CASE -> true;
            case COMPARISON, IN -> takesPlainValues(expression);
            case CAST ->
                ((CastOperand) expression).isRelabeling()
                        || widensAnInteger((CastOperand) expression)
                        || isHarmlessConstant(expression);
            case FUNCTION_CALL -> ((FunctionCall) expression).traits().isLeakproof() || isHarmlessConstant(expression);
            default -> isHarmlessConstant(expression);
        };
        if (!leakproof || mayRescale(expression)) {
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

    /**
     * Decimals that meet are brought to one scale, which a hidden value may not fit. A decimal may be bound to a
     * parameter of any number type, and the writer guards against that only where one is compared directly.
     */
    private static boolean mayRescale(Operand expression) {
        if (expression instanceof Predicate || expression.operands().isEmpty() || searchesAnArray(expression)) {
            return false;
        }
        return expression.type().kind() == TypeKind.DECIMAL
                || (expression.contains(Kind.PARAMETER) && !expression.type().isText());
    }

    private static boolean searchesAnArray(Operand expression) {
        NativeFunction function = NativeFunction.calledBy(expression);
        return function != null && function.syntax() == NativeFunction.Syntax.ANY;
    }

    /** A parameter that is given as a UUID or an array is written as a cast, but is a value like any other parameter. */
    public static boolean isTypedParameter(Operand expression) {
        TypeKind kind = expression.type().kind();
        return (kind == TypeKind.UUID || kind == TypeKind.ARRAY)
                && expression instanceof CastOperand cast
                && cast.value() instanceof ParameterOperand parameter
                && parameter.type().kind() == TypeKind.NULL;
    }

    /** An engine may read such a constant only when a row reaches it. */
    private static boolean mayNotBeAUuid(LiteralOperand literal) {
        return literal.type().kind() == TypeKind.UUID
                && literal.value() instanceof String text
                && !UUID.matcher(text).matches();
    }

    private static boolean takesPlainValues(Operand expression) {
        return Lists.all(expression.operands(), operand -> operand.type().hasLeakproofComparison());
    }

    private static boolean widensAnInteger(CastOperand cast) {
        return cast.value().type().isInteger() && cast.type().isNumeric() && !cast.mayFail();
    }

    /** Such as {@code Now() - INTERVAL '1 day'}. One that may fail would tell whether any row had reached it. */
    private static boolean isHarmlessConstant(Operand expression) {
        return expression.isPure() && readsNoRow(expression) && takesPlainValues(expression);
    }

    /** An uncorrelated subquery has one value for all rows. A WITH query or a decimal in it might yet fail. */
    private static boolean readsNoRow(Operand expression) {
        if (!expression.containsAny(ROW_READS)) {
            return true;
        }
        if (expression instanceof ScalarSubquery subquery) {
            return subquery.relation().freeColumns().isEmpty()
                    && !subquery.contains(Kind.WITH_REFERENCE)
                    && Trees.nodes(subquery).stream()
                            .noneMatch(node ->
                                    node instanceof Operand part && part.type().kind() == TypeKind.DECIMAL);
        }
        return !(expression instanceof Subquery)
                && expression.kind() != Kind.ATTRIBUTE
                && Lists.all(expression.operands(), Leaks::readsNoRow);
    }
}
