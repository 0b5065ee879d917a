package com.darkcollective.relix.sql.translate.scalar;

import com.darkcollective.relix.analysis.BindingException;
import com.darkcollective.relix.analysis.function.builtin.DateFunctions;
import com.darkcollective.relix.analysis.function.builtin.NumericFunctions;
import com.darkcollective.relix.ast.Operand;
import com.darkcollective.relix.ast.Type;
import com.darkcollective.relix.ast.TypeKind;
import com.darkcollective.relix.ast.internal.Lists;
import com.darkcollective.relix.ast.internal.Overflow;
import com.darkcollective.relix.ast.operand.ArithmeticOperand;
import com.darkcollective.relix.ast.operand.ArithmeticOperator;
import com.darkcollective.relix.ast.operand.LiteralOperand;
import com.darkcollective.relix.ast.operand.NegationOperand;
import com.darkcollective.relix.ast.operand.ZeroDivisor;
import com.darkcollective.relix.ast.predicate.Truth;
import com.darkcollective.relix.ast.source.SourceLocation;
import com.darkcollective.relix.ast.source.SyntaxException;
import com.darkcollective.relix.sql.semantics.Convention;
import com.darkcollective.relix.sql.semantics.Semantics;
import com.darkcollective.relix.sql.translate.scope.Translation;
import java.math.BigInteger;
import java.util.List;

/** Chooses the operation that a dialect means by an arithmetic symbol, given the types of its operands. */
public final class ArithmeticTranslator {
    private final Translation translation;

    public ArithmeticTranslator(Translation translation) {
        this.translation = translation;
    }

    public Operand binary(ArithmeticOperator written, Operand left, Operand right, SourceLocation location) {
        Semantics semantics = translation.semantics;
        if (written == ArithmeticOperator.QUOTIENT && semantics.has(Convention.DIVIDES_INTEGERS)) {
            throw new SyntaxException("this dialect has no operator //; its / truncates integers", location);
        }
        if (!semantics.has(Convention.KEEPS_SINGLE_PRECISION)
                && left.type().equals(Type.REAL)
                && right.type().isExactNumeric()) {
            return binary(written, left, translation.coercions.to(Type.DOUBLE, right), location);
        }
        if (!semantics.has(Convention.KEEPS_SINGLE_PRECISION)
                && left.type().isExactNumeric()
                && right.type().equals(Type.REAL)) {
            return binary(written, translation.coercions.to(Type.DOUBLE, left), right, location);
        }
        if (!semantics.has(Convention.DIVIDES_INTEGERS)
                && written != ArithmeticOperator.DIVIDE
                && narrows(left, right) != narrows(right, left)) {
            return binary(written, besideSmallInt(left), besideSmallInt(right), location);
        }
        ArithmeticOperator operator = written;
        ZeroDivisor onZero = ZeroDivisor.FAILS;
        if (written.divides()) {
            Type common = translation.coercions.commonType(List.of(left, right));
            boolean integers = common != null && (common.isInteger() || common.kind() == TypeKind.NULL);
            if (written == ArithmeticOperator.QUOTIENT
                    && common != null
                    && common.isNumeric()
                    && !integers
                    && !areHugeInts(left, right, location)) {
                // Of anything but integers, // is a floating-point division that gives NULL for a zero divisor.
                Operand dividend = translation.coercions.to(common.isFloatingPoint() ? common : Type.DOUBLE, left);
                return translation.types.check(new ArithmeticOperand(
                        ArithmeticOperator.DIVIDE, dividend, right, ZeroDivisor.NULL, Type.UNRESOLVED, location));
            }
            boolean slash = written == ArithmeticOperator.DIVIDE;
            if (slash && integers && semantics.has(Convention.DIVIDES_INTEGERS)) {
                operator = ArithmeticOperator.QUOTIENT;
            }
            // The operands have no common type when an interval is divided.
            onZero = semantics.onZero(
                    common != null && (common.isFloatingPoint() || (slash && (integers || common.isNumeric()))));
        }
        Operand result = translation.types.check(
                new ArithmeticOperand(operator, left, right, onZero, Type.UNRESOLVED, location));
        if (!written.divides()
                && result.type().isFloatingPoint()
                && result instanceof ArithmeticOperand typed
                && Overflow.inArithmetic(operator, typed.left(), typed.right(), typed.type())) {
            return new ArithmeticOperand(
                    operator, typed.left(), typed.right(), semantics.onZero(true), typed.type(), location);
        }
        boolean byCalendar = semantics.has(Convention.SUBTRACTS_INSTANTS_BY_CALENDAR)
                && result.type().equals(Type.INTERVAL)
                && result.operands().get(0).type().equals(Type.TIMESTAMPTZ);
        return byCalendar ? translation.call(DateFunctions.CALENDAR_DIFFERENCE, result.operands(), location) : result;
    }

    private boolean areHugeInts(Operand left, Operand right, SourceLocation location) {
        List<Truth> integers = Lists.map(List.of(left, right), translation.hugeInts::isInteger);
        if (integers.contains(Truth.UNKNOWN) && !integers.contains(Truth.FALSE)) {
            throw new SyntaxException(
                    "// of a HUGEINT or a DECIMAL(38,0) is not supported, since they are one type here; cast it to BIGINT or DOUBLE",
                    location);
        }
        return !integers.contains(Truth.FALSE);
    }

    /** In DuckDB a constant takes the type of a SMALLINT beside it, if it fits. */
    private static boolean narrows(Operand constant, Operand other) {
        return other.type().equals(Type.SMALLINT)
                && constant.type().equals(Type.INTEGER)
                && constant instanceof LiteralOperand literal
                && literal.value() instanceof Long whole
                && whole == whole.shortValue();
    }

    private static Operand besideSmallInt(Operand operand) {
        return operand instanceof LiteralOperand literal
                ? new LiteralOperand(literal.value(), Type.SMALLINT, literal.location())
                : operand;
    }

    public Operand signed(boolean negative, Operand value, SourceLocation location) {
        if (negative) {
            return translation.types.check(new NegationOperand(value, location));
        }
        if (!value.type().isNumeric() && value.type().kind() != TypeKind.NULL) {
            throw new BindingException("cannot compute +" + value.type(), location);
        }
        return value;
    }

    /** {@code INTERVAL amount unit}. */
    public Operand interval(Operand amount, String unit, SourceLocation location) {
        if (!(amount instanceof LiteralOperand literal) || literal.isNull()) {
            return computedInterval(amount, unit, location);
        }
        String count = String.valueOf(literal.value()).strip();
        if (!count.matches(unit.equals("second") ? "[-+]?[0-9.]+" : "[-+]?[0-9]+")) {
            throw new SyntaxException(
                    "an interval with a unit after anything but a whole number is not supported", location);
        }
        return constantInterval(count, unit, location);
    }

    /** Seconds and milliseconds keep their fraction. That of any other unit is cut off. */
    private Operand computedInterval(Operand amount, String unit, SourceLocation location) {
        if (amount.type().isInteger() || amount.type().kind() == TypeKind.NULL) {
            return times(amount, unit, location);
        }
        Operand real = translation.cast(amount, Type.DOUBLE);
        if (!unit.equals("second") && !unit.equals("millisecond")) {
            return times(translation.call(NumericFunctions.TRUNC, List.of(real), location), unit, location);
        }
        Operand microsInUnit = LiteralOperand.of(unit.equals("second") ? 1_000_000 : 1_000, location);
        return times(binary(ArithmeticOperator.MULTIPLY, real, microsInUnit, location), "microsecond", location);
    }

    private Operand times(Operand count, String unit, SourceLocation location) {
        return binary(
                ArithmeticOperator.MULTIPLY,
                constantInterval("1", unit, location),
                translation.cast(count, Type.BIGINT),
                location);
    }

    private Operand constantInterval(String count, String unit, SourceLocation location) {
        String text = unit.equals("quarter")
                ? new BigInteger(count).multiply(BigInteger.valueOf(3)) + " month"
                : count + " " + unit;
        return translation.coercions.to(Type.INTERVAL, LiteralOperand.of(text, location));
    }
}
