package com.darkcollective.relix.optimizer.internal.simplify;

import com.darkcollective.relix.analysis.function.ScalarFunction;
import com.darkcollective.relix.ast.Interval;
import com.darkcollective.relix.ast.Operand;
import com.darkcollective.relix.ast.Type;
import com.darkcollective.relix.ast.internal.Lists;
import com.darkcollective.relix.ast.internal.literal.LiteralText;
import com.darkcollective.relix.ast.operand.ArithmeticOperand;
import com.darkcollective.relix.ast.operand.ArithmeticOperator;
import com.darkcollective.relix.ast.operand.FunctionCall;
import com.darkcollective.relix.ast.operand.FunctionProperty;
import com.darkcollective.relix.ast.operand.LiteralOperand;
import com.darkcollective.relix.ast.predicate.ComparisonOperator;
import com.darkcollective.relix.ast.predicate.ComparisonPredicate;
import com.darkcollective.relix.ast.predicate.InPredicate;
import com.darkcollective.relix.ast.predicate.NullPredicate;
import com.darkcollective.relix.ast.predicate.Truth;
import com.darkcollective.relix.ast.predicate.TruthPredicate;
import com.darkcollective.relix.optimizer.internal.precondition.Constants;
import java.math.BigDecimal;
import java.math.RoundingMode;
import java.time.DateTimeException;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/**
 * EXPR-001: computes an operation on constants. It leaves alone what is volatile, fails or overflows, and what could
 * depend on the engine: time zones, the order and case of strings, the digits of a quotient, and the
 * functions and text of floating-point numbers.
 */
final class ConstantFolder {

    /** A result that will not be folded. */
    private static final Object NONE = new Object();

    /** The value of an expression whose operands are simplified, or null if it is not known. */
    @Nullable
    LiteralOperand fold(Operand expression) {
        List<Operand> operands = expression.operands();
        int constants = 0;
        boolean anyNull = false;
        for (int i = 0; i < operands.size(); i++) {
            if (Constants.bare(operands.get(i)) instanceof LiteralOperand literal) {
                constants++;
                anyNull |= literal.isNull();
            }
        }
        if (anyNull && isStrict(expression)) {
            return new LiteralOperand(null, expression.type(), expression.location());
        }
        if (constants == 0 || constants < operands.size()) {
            return null;
        }
        try {
            Object value = value(expression, Lists.map(operands, operand -> (LiteralOperand) Constants.bare(operand)));
            Object fitted = value == null ? null : fit(value, expression.type());
            return fitted == NONE ? null : new LiteralOperand(fitted, expression.type(), expression.location());
        } catch (ArithmeticException | IllegalArgumentException | DateTimeException fails) {
            return null;
        }
    }

    private static boolean isStrict(Operand expression) {
        return switch (expression.kind()) {
            case ARITHMETIC, NEGATION, CAST, LIKE, NOT -> true;
            case COMPARISON -> ((ComparisonPredicate) expression).operator().isStrict();
            case FUNCTION_CALL -> ((FunctionCall) expression).traits().isStrict();
            default -> false;
        };
    }

    private @Nullable Object value(Operand expression, List<LiteralOperand> operands) {
        Object first = operands.get(0).value();
        return switch (expression.kind()) {
            case ARITHMETIC ->
                arithmetic(
                        ((ArithmeticOperand) expression).operator(),
                        first,
                        operands.get(1).value());
            case NEGATION ->
                first instanceof Double floating
                        ? (Object) (-floating)
                        : first instanceof Number number
                                ? Constants.exact(number).negate()
                                : NONE;
            case CAST -> cast(operands.get(0), expression.type());
            case FUNCTION_CALL -> call((FunctionCall) expression, operands);
            case COMPARISON -> compare(operands.get(0), ((ComparisonPredicate) expression).operator(), operands.get(1));
            case IN -> membership(operands, ((InPredicate) expression).isNegated());
            case NOT -> Boolean.FALSE.equals(first);
            case NULL_TEST -> (first == null) != ((NullPredicate) expression).isNegated();
            case TRUTH_TEST ->
                (((TruthPredicate) expression).truth()
                                == (first == null ? Truth.UNKNOWN : first.equals(true) ? Truth.TRUE : Truth.FALSE))
                        != ((TruthPredicate) expression).isNegated();
            default -> NONE;
        };
    }

    private static Object arithmetic(ArithmeticOperator operator, @Nullable Object left, @Nullable Object right) {
        long sign = operator == ArithmeticOperator.SUBTRACT ? -1 : 1;
        if (left instanceof LocalDate date && right instanceof Long days) {
            return date.plusDays(Math.multiplyExact(sign, (long) days));
        }
        if (left instanceof LocalDateTime time && right instanceof Interval span) {
            return time.plusMonths(sign * span.months())
                    .plusDays(sign * span.days())
                    .plusNanos(Math.multiplyExact(sign * 1_000, span.micros()));
        }
        if (left instanceof Double a && right instanceof Double b) {
            return switch (operator) {
                case ADD -> a + b;
                case SUBTRACT -> a - b;
                case MULTIPLY -> unlessVanished(a * b, a == 0 || b == 0);
                case DIVIDE -> unlessVanished(a / b, a == 0);
                default -> NONE;
            };
        }
        if (!(left instanceof Number first && right instanceof Number second)) {
            return NONE;
        }
        BigDecimal a = Constants.exact(first);
        BigDecimal b = Constants.exact(second);
        return switch (operator) {
            case ADD -> a.add(b);
            case SUBTRACT -> a.subtract(b);
            case MULTIPLY -> a.multiply(b);
            case DIVIDE -> NONE; // Each engine gives a quotient its own scale.
            case QUOTIENT -> a.divideToIntegralValue(b);
            case REMAINDER -> a.remainder(b).setScale(Math.max(a.scale(), b.scale()));
        };
    }

    /** An underflow is an error in some engines. */
    private static Object unlessVanished(double result, boolean isZero) {
        return result == 0 && !isZero ? NONE : result;
    }

    private static Object cast(LiteralOperand literal, Type target) {
        Object value = Objects.requireNonNull(literal.value());
        if (literal.type().equals(target) || (literal.type().isPlainText() && target.isPlainText())) {
            return value;
        }
        if (value instanceof Number number && literal.type().isExactNumeric()) {
            if (target.isExactNumeric()) {
                return target.equals(Type.NUMBER)
                        ? Constants.exact(number)
                        : Constants.exact(number).setScale(target.scale(), RoundingMode.HALF_UP);
            }
            return target.equals(Type.DOUBLE)
                    ? (Object) number.doubleValue()
                    : target.isPlainText() && value instanceof Long ? value.toString() : NONE;
        }
        if (value instanceof String text
                && literal.type().isPlainText()
                && (target.isExactNumeric() || target.equals(Type.DATE))) {
            return LiteralText.parse(target, text);
        }
        if (value instanceof LocalDate date && target.equals(Type.TIMESTAMP)) {
            return date.atStartOfDay();
        }
        return value instanceof LocalDateTime time && target.equals(Type.DATE) ? time.toLocalDate() : NONE;
    }

    private @Nullable Object call(FunctionCall call, List<LiteralOperand> arguments) {
        ScalarFunction.Implementation body = ScalarFunction.calledBy(call).implementation();
        boolean portable = Lists.all(
                arguments,
                argument -> !argument.type().isOpaque()
                        && argument.type().collation().isEmpty()
                        && !argument.type().equals(Type.TIMESTAMPTZ)
                        && !argument.type().isFloatingPoint());
        if (body == null
                || call.isVolatile()
                || !portable
                || call.type().isFloatingPoint()
                || call.has(FunctionProperty.NEVER_FOLDED)) {
            return NONE;
        }
        List<@Nullable Object> values = new ArrayList<>();
        arguments.forEach(argument -> values.add(argument.value()));
        return body.apply(values, call.type());
    }

    private static Object compare(LiteralOperand left, ComparisonOperator operator, LiteralOperand right) {
        if (left.isNull() || right.isNull()) {
            return (left.isNull() == right.isNull()) == (operator == ComparisonOperator.NOT_DISTINCT);
        }
        return Objects.requireNonNullElse(Constants.holds(left, operator, right), NONE);
    }

    private static @Nullable Object membership(List<LiteralOperand> operands, boolean negated) {
        boolean unknown = false;
        for (LiteralOperand member : operands.subList(1, operands.size())) {
            if (member.isNull() || operands.get(0).isNull()) {
                unknown = true;
                continue;
            }
            Object equal = compare(operands.get(0), ComparisonOperator.EQUAL, member);
            if (!equal.equals(false)) {
                return equal == NONE ? NONE : (Object) !negated;
            }
        }
        return unknown ? null : negated;
    }

    /** A result as a value of its type. It fails if that would lose anything. */
    private static Object fit(Object value, Type type) {
        if (value instanceof Number number && !(value instanceof Double) && type.isExactNumeric()) {
            BigDecimal exact = Constants.exact(number);
            if (type.equals(Type.INTEGER)) {
                return (long) exact.intValueExact();
            }
            if (exact.precision() > 1_000) {
                return NONE;
            }
            BigDecimal scaled = exact.setScale(type.equals(Type.NUMBER) ? Math.max(0, exact.scale()) : type.scale());
            return LiteralText.parse(type, scaled.toPlainString());
        }
        boolean outOfRange =
                (value instanceof Double floating && (!Double.isFinite(floating) || type.equals(Type.REAL)))
                        || (value instanceof LocalDate date && (date.getYear() < 1 || date.getYear() > 9_999))
                        || (value instanceof LocalDateTime time && (time.getYear() < 1 || time.getYear() > 9_999));
        return (outOfRange || !type.kind().valueClass().isInstance(value)) ? NONE : value;
    }
}
