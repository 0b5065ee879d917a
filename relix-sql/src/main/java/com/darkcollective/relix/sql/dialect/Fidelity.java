package com.darkcollective.relix.sql.dialect;

import com.darkcollective.relix.analysis.function.FunctionDefinition;
import com.darkcollective.relix.analysis.function.builtin.Aggregates;
import com.darkcollective.relix.analysis.function.builtin.Statistics;
import com.darkcollective.relix.ast.Operand;
import com.darkcollective.relix.ast.RelNode;
import com.darkcollective.relix.ast.Type;
import com.darkcollective.relix.ast.TypeKind;
import com.darkcollective.relix.ast.internal.Lists;
import com.darkcollective.relix.ast.operand.AggregateCall;
import com.darkcollective.relix.ast.operand.ArithmeticOperand;
import com.darkcollective.relix.ast.operand.ArithmeticOperator;
import com.darkcollective.relix.ast.operand.AttributeOperand;
import com.darkcollective.relix.ast.operand.CastOperand;
import com.darkcollective.relix.ast.operand.FunctionCall;
import com.darkcollective.relix.ast.operand.FunctionProperty;
import com.darkcollective.relix.ast.operand.LiteralOperand;
import com.darkcollective.relix.ast.operand.ScalarSubquery;
import com.darkcollective.relix.ast.operand.ZeroDivisor;
import com.darkcollective.relix.ast.predicate.LikePredicate;
import com.darkcollective.relix.sql.Capability;
import com.darkcollective.relix.sql.DialectProfile;
import java.math.BigDecimal;
import java.time.Instant;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.time.ZoneOffset;
import java.util.Set;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/**
 * Whether a database gives an expression the meaning that it has in the plan. The writer can spell more than this, but
 * only as nearly as the engine allows, and across sources the embedded engine can take over.
 */
public final class Fidelity {

    private static final int DIGITS_IN_A_DOUBLE = 15;

    private final Set<Quirk> quirks;
    private final Dialect dialect;
    private final Predicate<RelNode> hasAtMostOneRow;

    public Fidelity(DialectProfile profile, Set<Quirk> quirks, Predicate<RelNode> hasAtMostOneRow) {
        this.hasAtMostOneRow = hasAtMostOneRow;
        this.quirks = quirks;
        this.dialect = Dialect.of(profile);
    }

    /** Whether an engine's decimals are exact, but each has the one scale of its type and only so many digits. */
    public static boolean isFixedPoint(DialectProfile profile) {
        Set<Capability> capabilities = profile.capabilities();
        return capabilities.contains(Capability.EXACT_DECIMALS)
                && !capabilities.contains(Capability.UNBOUNDED_DECIMALS);
    }

    /** Judges the expression itself. The relation of a subquery is judged apart. */
    public boolean keepsMeaning(Operand expression) {
        return keepsOwnMeaning(expression) && expression.operands().stream().allMatch(this::keepsMeaning);
    }

    private boolean keepsOwnMeaning(Operand expression) {
        String engine = expression instanceof FunctionCall || expression instanceof AggregateCall
                ? FunctionDefinition.calledBy(expression).engine()
                : null;
        if (engine != null) {
            return engine.equals(dialect.name);
        }
        if (expression instanceof ScalarSubquery subquery) {
            return dialect.can(Capability.SCALAR_SUBQUERY_CHECKS_ROWS) || hasAtMostOneRow.test(subquery.relation());
        }
        if ((quirks.contains(Quirk.ASCII_CASE) && changesCase(expression))
                || (quirks.contains(Quirk.OTHER_TIME_ZONE) && readsTheTimeZone(expression))
                || (quirks.contains(Quirk.NARROW_INTEGERS) && computesANumber(expression))) {
            return false;
        }
        if (expression instanceof LiteralOperand literal && !isOrdinary(literal.value())) {
            return false;
        }
        if (!dialect.spells(expression)
                || ((hasNoFixedScale(expression) || isSpreadOfLongNumbers(expression))
                        && isFixedPoint(dialect.profile()))) {
            return false;
        }
        return (dialect.can(Capability.EXACT_DECIMALS) || needsNoDecimals(expression))
                && (dialect.can(Capability.NATIVE_TYPES) || needsNoOtherTypes(expression));
    }

    /** The planner asks the same of a whole piece, whose digits it can count. */
    private static boolean hasNoFixedScale(Operand expression) {
        return expression.type().equals(Type.NUMBER)
                && (expression instanceof CastOperand cast
                        ? !cast.value().type().isExactNumeric()
                                && cast.value().type().kind() != TypeKind.NULL
                        : expression instanceof ArithmeticOperand arithmetic
                                && arithmetic.operator() == ArithmeticOperator.DIVIDE);
    }

    /** Such an engine rounds each number to a double first, and those that differ in their last digits come out equal. */
    private static boolean isSpreadOfLongNumbers(Operand expression) {
        if (!(expression instanceof AggregateCall call
                && call.type().equals(Type.DOUBLE)
                && Statistics.isSpread(call))) {
            return false;
        }
        Type type = call.arguments().get(0).type();
        return type.equals(Type.BIGINT) || type.equals(Type.NUMBER) || type.precision() > DIGITS_IN_A_DOUBLE;
    }

    private static boolean computesANumber(Operand expression) {
        return switch (expression.kind()) {
            case ARITHMETIC, NEGATION, FUNCTION_CALL ->
                expression.type().isExactNumeric()
                        && expression.operands().stream()
                                .anyMatch(part ->
                                        part.type().isInteger() || part.type().equals(Type.decimal(38, 0)));
            default -> false;
        };
    }

    private static boolean readsTheTimeZone(Operand expression) {
        return switch (expression.kind()) {
            case ARITHMETIC, CAST, FUNCTION_CALL ->
                expression.type().equals(Type.TIMESTAMPTZ)
                        || Lists.any(expression.operands(), part -> part.type().equals(Type.TIMESTAMPTZ));
            default -> false;
        };
    }

    private static boolean changesCase(Operand expression) {
        return (expression instanceof LikePredicate like && like.ignoresCase())
                || (expression instanceof FunctionCall call && call.has(FunctionProperty.CHANGES_CASE));
    }

    /** PostgreSQL's text cannot hold a zero, and no two engines spell alike a year that has not four digits. */
    private static boolean isOrdinary(@Nullable Object value) {
        if (value instanceof Instant instant) {
            return Math.abs(instant.getEpochSecond()) < 1L << 40
                    && isOrdinary(LocalDate.ofInstant(instant, ZoneOffset.UTC));
        }
        if (value instanceof LocalDateTime time) {
            return isOrdinary(time.toLocalDate());
        }
        if (value instanceof LocalDate date) {
            return date.getYear() >= 1 && date.getYear() <= 9999;
        }
        return !(value instanceof String text && text.indexOf('\0') >= 0);
    }

    /** Whether this is a sum that may pass 64 bits with a few rows. */
    public static boolean isSumOfBigints(AggregateCall call) {
        return call.is(Aggregates.SUM)
                && call.type().equals(Type.NUMBER)
                && call.arguments().get(0).type().isInteger();
    }

    /** A short constant survives floating point, and a sum of small integers never enters it. */
    private static boolean needsNoDecimals(Operand expression) {
        if (expression instanceof LiteralOperand literal) {
            return !(literal.value() instanceof BigDecimal decimal && decimal.precision() > DIGITS_IN_A_DOUBLE);
        }
        if (expression instanceof AggregateCall call) {
            return !(call.type().equals(Type.DOUBLE) && Statistics.isSpread(call))
                    && !((call.is(Aggregates.SUM) || call.is(Aggregates.AVG))
                            && call.type().kind() == TypeKind.DECIMAL);
        }
        return !(expression instanceof ArithmeticOperand && expression.type().kind() == TypeKind.DECIMAL);
    }

    private static boolean needsNoOtherTypes(Operand expression) {
        Type type = expression.type();
        if (expression instanceof CastOperand cast) {
            Type from = cast.value().type();
            return !cast.mayFail()
                    && (from.isInteger()
                            ? type.isInteger()
                                    || type.equals(Type.NUMBER)
                                    || type.equals(Type.DOUBLE)
                                    || type.isPlainText()
                            : cast.isRelabeling()
                                    || from.kind() == TypeKind.NULL
                                    || (from.isNumeric() && type.equals(Type.DOUBLE)));
        }
        if (expression instanceof ArithmeticOperand arithmetic) {
            // It has no NaN, which is what 0.0 / 0 can be.
            return arithmetic.left().type().isNumeric()
                    && !(arithmetic.onZero() == ZeroDivisor.IEEE && !ZeroDivisors.isNonZero(arithmetic.right()));
        }
        if (expression instanceof FunctionCall call) {
            return call.has(FunctionProperty.PORTABLE);
        }
        if (expression instanceof LiteralOperand literal
                && literal.value() instanceof Double number
                && number.isNaN()) {
            return false;
        }
        return expression instanceof AttributeOperand
                || switch (type.kind()) {
                    case REAL, CHAR, TIMESTAMPTZ, INTERVAL -> false;
                    default -> !type.isOpaque() && type.collation().isEmpty();
                };
    }
}
