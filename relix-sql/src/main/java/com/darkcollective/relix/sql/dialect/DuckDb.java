package com.darkcollective.relix.sql.dialect;

import com.darkcollective.relix.ast.AstNode;
import com.darkcollective.relix.ast.Kind;
import com.darkcollective.relix.ast.Operand;
import com.darkcollective.relix.ast.Predicates;
import com.darkcollective.relix.ast.Type;
import com.darkcollective.relix.ast.TypeKind;
import com.darkcollective.relix.ast.operand.ArithmeticOperand;
import com.darkcollective.relix.ast.operand.ArithmeticOperator;
import com.darkcollective.relix.ast.operand.CastOperand;
import com.darkcollective.relix.ast.operand.FunctionCall;
import com.darkcollective.relix.ast.operand.LiteralOperand;
import com.darkcollective.relix.ast.operand.ZeroDivisor;
import com.darkcollective.relix.sql.text.Fragment;
import com.darkcollective.relix.sql.text.Precedence;
import java.util.EnumSet;
import java.util.List;
import java.util.Map;

/** DuckDB 1.5. */
public final class DuckDb extends Dialect {
    public DuckDb() {
        super(
                "DuckDB",
                EnumSet.complementOf(EnumSet.of(
                        Capability.ROW_IN_SUBQUERY,
                        Capability.SUBQUERY_IN_OUTER_JOIN,
                        Capability.ANY_OUTER_JOIN,
                        Capability.PADDED_CHAR,
                        Capability.EXACT_LAG_DEFAULT)),
                Map.of(Size.EXPRESSION_DEPTH, 1_000),
                DuckDbFunctions.TEMPLATES);
    }

    /** It has no unbounded decimal, and itself divides decimals in floating point. */
    @Override
    String type(Type type, AstNode node) {
        return switch (type.kind()) {
            case STRING, CHAR -> "VARCHAR";
            case DECIMAL -> (type.precision() == 0 || type.precision() > 38) ? "DOUBLE" : type.toString();
            case OTHER -> otherType(type, node);
            default -> type.toString();
        };
    }

    @Override
    public Fragment literal(LiteralOperand literal) {
        // As a DOUBLE, this NULL would make every decimal that it meets inexact.
        return literal.isNull() && literal.type().equals(Type.NUMBER)
                ? Fragment.atom("CAST(NULL AS DECIMAL(18,0))")
                : super.literal(literal);
    }

    /** It takes no plus sign in an interval, and knows an enum by its values. */
    @Override
    Fragment typedText(String text, LiteralOperand literal) {
        if (literal.type().label().matches("ENUM\\((?:'[^']*+'(?:, )?)++\\)")) {
            return Fragment.atom("CAST(", string(text), " AS " + literal.type().label() + ")");
        }
        return super.typedText(literal.type().equals(Type.INTERVAL) ? text.replace("+", "") : text, literal);
    }

    @Override
    boolean sortsNullsFirst(boolean descending) {
        return false;
    }

    @Override
    public Fragment raise(String message) {
        return Fragment.call("ERROR", string(message));
    }

    /** Its {@code /} converts exact numbers to DOUBLE, and its cast of text to an integer rounds. */
    @Override
    public Operand implied(Operand expression) {
        boolean converts = expression instanceof ArithmeticOperand division
                && division.operator() == ArithmeticOperator.DIVIDE
                && division.type().equals(Type.DOUBLE);
        if (!converts
                || expression.operands().stream()
                        .anyMatch(operand -> operand instanceof CastOperand cast
                                && !cast.value().type().isExactNumeric())) {
            return roundingText(expression);
        }
        return expression.mapOperands(operand -> operand instanceof CastOperand cast ? cast.value() : operand);
    }

    @Override
    public Fragment cast(CastOperand cast, Fragment value) {
        // A NUMBER may be a DOUBLE here, which a cast would round half to even.
        return super.cast(
                cast,
                cast.value().type().equals(Type.NUMBER) && cast.type().isInteger()
                        ? Fragment.call("ROUND", value)
                        : value);
    }

    @Override
    public Fragment arithmetic(ArithmeticOperand arithmetic, Fragment left, Fragment right) {
        // COUNT, LENGTH and a difference of dates are BIGINT here, which cannot be added to a date.
        boolean addsDays = arithmetic.type().equals(Type.DATE)
                && !(arithmetic.right() instanceof LiteralOperand
                        && arithmetic.right().type().equals(Type.INTEGER));
        return super.arithmetic(
                arithmetic,
                widened(arithmetic.left(), left, arithmetic),
                addsDays ? castTo(Type.INTEGER, right, arithmetic) : widened(arithmetic.right(), right, arithmetic));
    }

    /** A constant takes the type of a SMALLINT beside it, and the result would overflow as one. */
    private Fragment widened(Operand operand, Fragment written, ArithmeticOperand arithmetic) {
        boolean narrows = operand.type().equals(Type.SMALLINT)
                && arithmetic.type().equals(Type.INTEGER)
                && arithmetic.contains(Kind.LITERAL);
        return narrows ? castTo(Type.INTEGER, written, arithmetic) : written;
    }

    @Override
    public Fragment call(FunctionCall call, List<Fragment> arguments) {
        String function = call.name().folded();
        if (List.of("round", "roundaway", "trunc").contains(function)
                && arguments.size() == 2
                && call.type().kind() == TypeKind.DECIMAL
                && call.operands().get(1).contains(Kind.ATTRIBUTE)) {
            throw unsupported("this " + call.name(), "it rounds a decimal only to a constant number of places", call);
        }
        Fragment written = super.call(call, arguments);
        // Its SIGN is a TINYINT, which overflows at 128.
        return function.equals("sign")
                ? castTo(call.type().kind() == TypeKind.DECIMAL ? Type.BIGINT : call.type(), written, call)
                : written;
    }

    @Override
    public Fragment aggregate(WrittenAggregate aggregate) {
        if (aggregate.call().name().folded().equals("sum")
                && aggregate.call().type().equals(Type.INTERVAL)) {
            throw unsupported("a SUM of intervals", "it has none", aggregate.call());
        }
        return super.aggregate(aggregate);
    }

    @Override
    ZeroDivisor onZero(ArithmeticOperand division) {
        boolean floating = division.operator() == ArithmeticOperator.DIVIDE
                || division.type().isFloatingPoint()
                || division.type().equals(Type.NUMBER);
        return floating && division.type().isNumeric() ? ZeroDivisor.IEEE : ZeroDivisor.NULL;
    }

    @Override
    Fragment division(ArithmeticOperand division, Fragment left, Fragment right) {
        return Fragment.binary(Precedence.PRODUCT, left, division.operator().symbol(), right);
    }

    @Override
    public Fragment exactly(Type type, Fragment value) {
        return type.equals(Type.NUMBER) || type.equals(Type.BIGINT) ? castTo(type, value, Predicates.TRUE) : value;
    }
}
