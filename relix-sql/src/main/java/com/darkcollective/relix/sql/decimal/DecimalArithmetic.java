package com.darkcollective.relix.sql.decimal;

import static com.darkcollective.relix.sql.decimal.Representations.MOST_DIGITS;
import static com.darkcollective.relix.sql.decimal.Representations.NARROW_DIGITS;
import static com.darkcollective.relix.sql.decimal.Representations.QUOTIENT_SCALE;
import static com.darkcollective.relix.sql.decimal.Representations.cast;
import static com.darkcollective.relix.sql.decimal.Representations.isFixed;
import static com.darkcollective.relix.sql.decimal.Representations.text;
import static com.darkcollective.relix.sql.decimal.Representations.widened;

import com.darkcollective.relix.analysis.function.ScalarFunction;
import com.darkcollective.relix.analysis.function.builtin.NumericFunctions;
import com.darkcollective.relix.analysis.function.builtin.RealFunctions;
import com.darkcollective.relix.ast.Column;
import com.darkcollective.relix.ast.Kind;
import com.darkcollective.relix.ast.Operand;
import com.darkcollective.relix.ast.Type;
import com.darkcollective.relix.ast.TypeKind;
import com.darkcollective.relix.ast.internal.Lists;
import com.darkcollective.relix.ast.operand.ArithmeticOperand;
import com.darkcollective.relix.ast.operand.ArithmeticOperator;
import com.darkcollective.relix.ast.operand.AttributeOperand;
import com.darkcollective.relix.ast.operand.CastOperand;
import com.darkcollective.relix.ast.operand.FunctionCall;
import com.darkcollective.relix.ast.operand.FunctionTraits;
import com.darkcollective.relix.ast.operand.LiteralOperand;
import com.darkcollective.relix.ast.operand.ZeroDivisor;
import java.util.HashSet;
import java.util.List;
import java.util.Set;

/** Lowers the operators, roundings and casts of decimals. Each is given its operands already lowered. */
final class DecimalArithmetic {
    private static final int BIGINT_DIGITS = 19;

    /** A bound value, which must keep more than its first digits in the decimal that it is divided as. */
    private static final ScalarFunction UNCUT = ScalarFunction.of("Uncut", arguments -> null)
            .spelled("DuckDB CASE WHEN ABS(CAST(CAST({0} AS " + Representations.ROOMY
                    + ") AS DOUBLE) - {0}) > ABS({0}) * 1E-12"
                    + " THEN ERROR('a bound value is too small for " + Representations.ROOMY.scale()
                    + " decimal places; cast its parameter to double precision') ELSE {0} END");

    private final Representations representations;

    /** The floating-point aggregates of exact numbers. */
    private final Set<Column> deviations = new HashSet<>();

    DecimalArithmetic(Representations representations) {
        this.representations = representations;
    }

    void markDeviation(Column column) {
        deviations.add(column);
    }

    Operand binary(ArithmeticOperand node, Operand left, Operand right) {
        Type type = resultOf(node, left.type(), right.type());
        if (type.isText()) {
            return onText(node, text(left), text(right));
        }
        if (type.isFloatingPoint()) {
            return over(node, cast(left, type), cast(right, type), type);
        }
        if (node.operator() == ArithmeticOperator.DIVIDE) {
            return representations.mark(over(node, known(left), known(right), type), true);
        }
        if (node.operator() == ArithmeticOperator.QUOTIENT) {
            Type common = representations.comparing(
                    List.of(known(left).type(), known(right).type()), node);
            return over(node, cast(left, common), cast(right, common), type);
        }
        if (type.equals(Type.NUMBER)) {
            return over(node, left, right, type);
        }
        if (node.operator() == ArithmeticOperator.REMAINDER) {
            // The engine takes the remainder in floating point if it finds no common type.
            return over(node, cast(left, type), cast(right, type), type);
        }
        int digits = type.precision() > NARROW_DIGITS ? NARROW_DIGITS + 1 : 1;
        boolean wideEnough = widened(right, digits) == right;
        return over(node, wideEnough ? left : widened(left, digits), right, type);
    }

    private Type resultOf(ArithmeticOperand node, Type left, Type right) {
        Type inherited = Representations.inherited(List.of(left, right));
        if (inherited != null && !inherited.equals(Type.NUMBER)) {
            return inherited;
        }
        return switch (node.operator()) {
            case DIVIDE -> quotient(node, known(left), known(right));
            case QUOTIENT ->
                representations
                                .comparing(List.of(known(left), known(right)), node)
                                .isText()
                        ? Type.STRING
                        : representations.holding(
                                known(left).integerDigits() + known(right).scale(), 0, node);
            case REMAINDER -> representations.comparing(List.of(left, right), node);
            case MULTIPLY ->
                inherited != null
                        ? inherited
                        : representations.holding(
                                left.integerDigits() + right.integerDigits(), left.scale() + right.scale(), node);
            default ->
                inherited != null
                        ? inherited
                        : representations.holding(
                                Math.max(left.integerDigits(), right.integerDigits()) + 1,
                                Math.max(left.scale(), right.scale()),
                                node);
        };
    }

    private Type quotient(ArithmeticOperand node, Type dividend, Type divisor) {
        if (representations.hasFunctions() || representations.approximates()) {
            return representations.beyondFixedPoint("a decimal division", node);
        }
        // The average of BIGINTs must fit.
        boolean large = dividend.integerDigits() > BIGINT_DIGITS && dividend.scale() + divisor.scale() == 0;
        return representations.holding(
                dividend.integerDigits() + divisor.scale(),
                Math.max(dividend.scale(), large ? MOST_DIGITS - BIGINT_DIGITS : QUOTIENT_SCALE),
                node);
    }

    private static Type known(Type type) {
        return isFixed(type) ? type : Representations.ROOMY;
    }

    private static Operand known(Operand value) {
        Type type = known(value.type());
        boolean mayBeCut = !type.equals(value.type()) && value.contains(Kind.PARAMETER);
        return cast(
                mayBeCut
                        ? new FunctionCall(UNCUT, List.of(value), FunctionTraits.PURE, value.type(), value.location())
                        : value,
                type);
    }

    private static Operand over(ArithmeticOperand node, Operand left, Operand right, Type type) {
        return new ArithmeticOperand(node.operator(), left, right, node.onZero(), type, node.location());
    }

    private static Operand onText(ArithmeticOperand node, Operand left, Operand right) {
        DecimalFunction function = DecimalFunction.valueOf(node.operator().name());
        if (!node.operator().divides()) {
            return function.of(left, right);
        }
        if (node.onZero() == ZeroDivisor.NULL) {
            return function.of(left, DecimalFunction.NULLIF.of(right, LiteralOperand.of("0")));
        }
        return node.mayFail() ? function.failing(left, right) : function.of(left, right);
    }

    /** Round, Trunc, Floor or Ceil. */
    Operand rounding(FunctionCall call, DecimalFunction function, List<Operand> arguments) {
        Operand value = arguments.get(0);
        Operand places = arguments.size() > 1 ? arguments.get(1) : LiteralOperand.of(0);
        Long constant =
                places instanceof LiteralOperand literal && literal.value() instanceof Long count ? count : null;
        boolean fixable = constant != null && Math.abs(constant.doubleValue()) <= MOST_DIGITS;
        Type from = value.type();
        if (isFixed(from) && constant != null && constant < -from.integerDigits()) {
            // Every digit is rounded away. The engine would make zero of a NULL too.
            Operand zero = new ArithmeticOperand(
                    ArithmeticOperator.MULTIPLY, value, LiteralOperand.of(0), ZeroDivisor.FAILS, from, call.location());
            return representations.mark(new CastOperand(zero, Type.decimal(1, 0), call.location()), false);
        }
        Type type = from;
        if (isFixed(from) && constant != null && fixable) {
            type = representations.holding(from.integerDigits() + 1, (int) Math.max(0, constant), call);
        } else if (from.isExactNumeric() && (representations.hasFunctions() || places.contains(Kind.ATTRIBUTE))) {
            type = fixable ? from : representations.beyondFixedPoint(call.name() + " to places that vary", call);
        } else if (isFixed(from)) {
            type = Type.NUMBER;
        }
        if (type.isText()) {
            return function.of(text(value), cast(text(places), Type.STRING));
        }
        if (!isFixed(type) || constant == null) {
            return retyped(call, type.isFloatingPoint() ? cast(value, type) : value, arguments, type);
        }
        if (constant >= from.scale()) {
            return representations.mark(new CastOperand(value, type, call.location()), false);
        }
        // The engine's result has the width of its operand.
        int digits =
                constant < 0 ? from.integerDigits() + from.scale() + 1 : Math.min(type.precision(), NARROW_DIGITS + 1);
        return representations.mark(
                retyped(call, widened(value, Math.min(digits, MOST_DIGITS)), arguments, type), false);
    }

    private static Operand retyped(FunctionCall call, Operand first, List<Operand> arguments, Type type) {
        boolean halves = type.isFloatingPoint() && call.is(NumericFunctions.ROUND);
        return new FunctionCall(
                halves ? NumericFunctions.ROUND_AWAY : ScalarFunction.calledBy(call),
                Lists.concat(List.of(first), arguments.subList(1, arguments.size())),
                call.traits(),
                type,
                call.location());
    }

    /** A cast of a decimal to some other type. */
    Operand castFrom(CastOperand cast, Operand value) {
        Type to = cast.type();
        if (to.isText() && value.type().isExactNumeric()) {
            if (representations.isPadded(value) && !representations.hasFunctions()) {
                representations.beyondFixedPoint("the text of a decimal whose scale varies", cast);
            }
            return cast(text(value), to);
        }
        if (to.isInteger() && value.type().isText()) {
            return cast(DecimalFunction.ROUND.of(value, LiteralOperand.of("0")), to);
        }
        return cast(to.isInteger() && value.type().isFloatingPoint() ? halfAway(value) : value, to);
    }

    private static Operand halfAway(Operand value) {
        return new FunctionCall(
                NumericFunctions.ROUND_AWAY, List.of(value), FunctionTraits.PURE, value.type(), value.location());
    }

    /**
     * A cast to a decimal.
     *
     * @param rounded whether the result is at once rounded, so that its last places do not count
     */
    Operand castTo(CastOperand cast, Operand value, boolean rounded) {
        Type from = cast.value().type();
        Type to = cast.type();
        if (to.equals(Type.NUMBER)) {
            return unbounded(cast, value, rounded);
        }
        if (isFixed(to) && (from.isText() || !value.type().isText())) {
            return representations.mark(new CastOperand(value, to, cast.location()), false);
        }
        Type held = isFixed(to) ? to : representations.beyondFixedPoint("a cast to " + to, cast);
        if (held.isFloatingPoint()) {
            return cast(value, held);
        }
        Operand number = from.isExactNumeric() ? value : unbounded(cast, value, true);
        Operand fitted = DecimalFunction.ROUND.of(text(number), LiteralOperand.of(String.valueOf(to.scale())));
        return held.isText()
                ? DecimalFunction.WITHIN.failing(fitted, LiteralOperand.of(String.valueOf(to.integerDigits())))
                : cast(fitted, to);
    }

    private Operand unbounded(CastOperand cast, Operand value, boolean rounded) {
        Type from = cast.value().type();
        if (from.isExactNumeric()) {
            return from.isInteger() ? widened(value, 1) : value;
        }
        if (from.kind() == TypeKind.NULL) {
            return DecimalLowering.ofAnyScale(value);
        }
        // A deviation has no last digit in any engine.
        boolean endless = cast.value() instanceof AttributeOperand attribute && deviations.contains(attribute.column());
        int digits = from.equals(Type.REAL) ? 6 : 15;
        if (from.isFloatingPoint() && (rounded || endless) && !representations.hasFunctions()) {
            Operand printed = new FunctionCall(
                    DecimalFunction.PRINTF,
                    List.of(LiteralOperand.of("%." + digits + "g"), value),
                    FunctionTraits.PURE,
                    Type.STRING,
                    cast.location());
            return representations.mark(cast(printed, Type.decimal(MOST_DIGITS, QUOTIENT_SCALE)), true);
        }
        if (!representations
                .beyondFixedPoint("a cast of " + from + " to NUMERIC with no precision", cast)
                .isText()) {
            return cast(value, Type.DOUBLE);
        }
        return from.isFloatingPoint()
                ? DecimalFunction.SIGNIFICANT.failing(
                        DecimalExpressions.builtIn(RealFunctions.FLOAT_TEXT, cast(value, Type.DOUBLE)),
                        LiteralOperand.of(String.valueOf(digits)))
                : DecimalFunction.PARSE.failing(cast(value, Type.STRING));
    }
}
