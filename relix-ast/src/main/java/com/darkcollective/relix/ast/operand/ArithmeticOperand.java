package com.darkcollective.relix.ast.operand;

import com.darkcollective.relix.ast.Kind;
import com.darkcollective.relix.ast.Operand;
import com.darkcollective.relix.ast.Type;
import com.darkcollective.relix.ast.internal.FixedList;
import com.darkcollective.relix.ast.internal.Overflow;
import com.darkcollective.relix.ast.source.SourceLocation;
import java.util.List;

/**
 * {@code left + right} and the like. NULL if either operand is, and an error if the result does not fit its type,
 * unless it is in floating point and {@link #onZero} is not {@link ZeroDivisor#FAILS}.
 */
public final class ArithmeticOperand extends Operand {
    private final ArithmeticOperator operator;
    private final ZeroDivisor onZero;

    public ArithmeticOperand(
            ArithmeticOperator operator,
            Operand left,
            Operand right,
            ZeroDivisor onZero,
            Type type,
            SourceLocation location) {
        super(
                Kind.ARITHMETIC,
                type,
                (operator.divides() && onZero == ZeroDivisor.FAILS && mayBeZero(right))
                                || Overflow.inArithmetic(operator, left, right, type)
                        ? MAY_FAIL
                        : PURE,
                FixedList.of(left, right),
                null,
                location);
        this.operator = operator;
        this.onZero = operator.divides() || onZero == ZeroDivisor.IEEE ? onZero : ZeroDivisor.FAILS;
    }

    /** An unbound operation, which fails if it divides by zero. */
    public ArithmeticOperand(ArithmeticOperator operator, Operand left, Operand right, SourceLocation location) {
        this(operator, left, right, ZeroDivisor.FAILS, Type.UNRESOLVED, location);
    }

    private static boolean mayBeZero(Operand divisor) {
        return !(divisor instanceof LiteralOperand literal
                && literal.value() instanceof Number number
                && number.doubleValue() != 0);
    }

    public ArithmeticOperator operator() {
        return operator;
    }

    public Operand left() {
        return operands().get(0);
    }

    public Operand right() {
        return operands().get(1);
    }

    public ZeroDivisor onZero() {
        return onZero;
    }

    @Override
    public Operand withOperands(List<Operand> operands) {
        return new ArithmeticOperand(operator, operands.get(0), operands.get(1), onZero, type(), location());
    }

    @Override
    protected Object attributes() {
        return FixedList.of(operator, onZero);
    }
}
