package com.darkcollective.relix.sql.dialect;

import com.darkcollective.relix.ast.AstNode;
import com.darkcollective.relix.ast.Name;
import com.darkcollective.relix.ast.Operand;
import com.darkcollective.relix.ast.Predicates;
import com.darkcollective.relix.ast.Type;
import com.darkcollective.relix.ast.TypeKind;
import com.darkcollective.relix.ast.internal.Lists;
import com.darkcollective.relix.ast.operand.ArithmeticOperand;
import com.darkcollective.relix.ast.operand.ArithmeticOperator;
import com.darkcollective.relix.ast.operand.CastOperand;
import com.darkcollective.relix.ast.operand.FunctionCall;
import com.darkcollective.relix.ast.operand.LiteralOperand;
import com.darkcollective.relix.ast.operand.ParameterOperand;
import com.darkcollective.relix.ast.operand.ZeroDivisor;
import com.darkcollective.relix.ast.predicate.LikePredicate;
import com.darkcollective.relix.sql.text.Fragment;
import com.darkcollective.relix.sql.text.Precedence;
import java.math.BigDecimal;
import java.util.ArrayList;
import java.util.EnumSet;
import java.util.List;
import java.util.Map;
import java.util.Set;

/** SQLite 3.46 and later, with its math functions. Decimals are floating point, and dates and times are ISO text. */
public final class Sqlite extends Dialect {
    private static final Set<Capability> CAPABILITIES = EnumSet.of(
            Capability.FULL_JOIN_WITHOUT_EQUALITY,
            Capability.ANY_OUTER_JOIN,
            Capability.ROW_IN_SUBQUERY,
            Capability.SUBQUERY_IN_OUTER_JOIN,
            Capability.ANY_SUBQUERY_IN_JOIN,
            Capability.DEEP_CORRELATION,
            Capability.IN_SUBQUERY_AS_VALUE,
            Capability.EXACT_LAG_DEFAULT,
            Capability.MATERIALIZED,
            Capability.RECURSIVE_UNION);

    public Sqlite() {
        super(
                "SQLite",
                CAPABILITIES,
                Map.of(
                        Size.TABLES_IN_A_JOIN,
                        64,
                        Size.SET_OPERATION_BRANCHES,
                        500,
                        Size.EXPRESSION_DEPTH,
                        1_000,
                        Size.OUTPUT_COLUMNS,
                        2_000),
                SqliteFunctions.TEMPLATES);
    }

    /** It renames a subquery's column of such a name, and reads the constant as a table's. */
    @Override
    public String identifier(Name identifier) {
        if (identifier.folded().equals("true") || identifier.folded().equals("false")) {
            throw unsupported(
                    "the name " + identifier.text(), "it confuses that name with the constant", Predicates.TRUE);
        }
        return super.identifier(identifier);
    }

    @Override
    public String parameter(int number) {
        return "?" + number;
    }

    @Override
    public boolean namesValues() {
        return false;
    }

    @Override
    public Fragment typedParameter(Fragment placeholder, ParameterOperand parameter) {
        return placeholder;
    }

    @Override
    Fragment character(int codePoint) {
        return Fragment.atom("CHAR(" + codePoint + ")");
    }

    @Override
    String type(Type type, AstNode node) {
        if (type.kind() == TypeKind.INTERVAL || type.kind() == TypeKind.OTHER) {
            throw unsupported("a value of type " + type, "it has no such type", node);
        }
        return (type.isInteger() || type.equals(Type.BOOLEAN)) ? "INTEGER" : type.isNumeric() ? "REAL" : "TEXT";
    }

    @Override
    public Fragment literal(LiteralOperand literal) {
        return literal.isNull() ? Fragment.atom("NULL") : super.literal(literal);
    }

    @Override
    Fragment widenedDigits(Fragment digits, LiteralOperand literal) {
        return digits;
    }

    /** It has no NaN, and gives NULL in its place. */
    @Override
    Fragment floating(double value, LiteralOperand literal) {
        String text = Double.isNaN(value) ? "NULL" : Double.toString(value).replace("Infinity", "9E999");
        return Fragment.of(text.startsWith("-") ? Precedence.SIGN : Precedence.ATOM, text);
    }

    /** An interval is written as the modifiers of a date function, which is the only place for one. */
    @Override
    Fragment typedText(String text, LiteralOperand literal) {
        type(literal.type(), literal);
        return string(literal.type().equals(Type.TIMESTAMPTZ) ? text.replace("+00", "") : text);
    }

    @Override
    boolean sortsNullsFirst(boolean descending) {
        return !descending;
    }

    @Override
    Fragment offsetAlone(Fragment offset) {
        return Fragment.atom("LIMIT -1 OFFSET ", offset);
    }

    /** No function raises an error on request, but this one does when given what is not JSON. */
    @Override
    public Fragment raise(String message) {
        return Fragment.call("JSON", string(message));
    }

    @Override
    public Fragment cast(CastOperand cast, Fragment value) {
        Type from = cast.value().type();
        Type to = cast.type();
        String template =
                from.equals(to) ? "{0}" : from.isText() ? SqliteCasts.fromText(to) : SqliteCasts.between(from, to);
        if (template == null) {
            return super.cast(cast, value);
        }
        return fill(template, List.of(value, raise("the text is not a valid " + to)), "this cast", cast);
    }

    @Override
    public Operand implied(Operand expression) {
        return SqliteDates.shift(this, roundingText(expression));
    }

    @Override
    public Fragment arithmetic(ArithmeticOperand arithmetic, Fragment left, Fragment right) {
        Type type = arithmetic.type();
        if (type.equals(Type.DATE)) {
            return fill(
                    arithmetic.operator() == ArithmeticOperator.ADD
                            ? "DATE({0}, {1} || ' days')"
                            : "DATE({0}, -{1} || ' days')",
                    List.of(left, right),
                    "a sum of days",
                    arithmetic);
        }
        if (arithmetic.left().type().equals(Type.DATE)) {
            return fill(
                    "CAST(JULIANDAY({0}) - JULIANDAY({1}) AS INTEGER)",
                    List.of(left, right), "a difference of dates", arithmetic);
        }
        if (!type.isNumeric()) {
            throw unsupported(
                    "this arithmetic on times", "it has no intervals, beyond adding a constant one", arithmetic);
        }
        return toScale(
                super.arithmetic(arithmetic, left, right), type.equals(Type.NUMBER) ? byDigits(arithmetic) : type);
    }

    /** The type of a sum or a product of unbounded decimals, if the digits of constants give it a scale. */
    private static Type byDigits(ArithmeticOperand arithmetic) {
        int left = places(arithmetic.left());
        int right = places(arithmetic.right());
        int scale = arithmetic.operator() == ArithmeticOperator.MULTIPLY ? left + right : Math.max(left, right);
        return (left < 0 || right < 0 || scale > 38 || arithmetic.operator().divides())
                ? Type.NUMBER
                : Type.decimal(38, scale);
    }

    private static int places(Operand value) {
        if (value instanceof LiteralOperand literal && literal.value() instanceof BigDecimal decimal) {
            return Math.max(0, decimal.scale());
        }
        return value.type().equals(Type.NUMBER) ? -1 : value.type().scale();
    }

    /** Rounding to the decimal's scale undoes the error of floating point, so that 0.06 + 0.01 equals 0.07. */
    static Fragment toScale(Fragment value, Type type) {
        return type.scale() > 0 ? Fragment.call("ROUND", value, Fragment.atom(String.valueOf(type.scale()))) : value;
    }

    @Override
    ZeroDivisor onZero(ArithmeticOperand division) {
        return ZeroDivisor.NULL;
    }

    @Override
    Fragment division(ArithmeticOperand division, Fragment left, Fragment right) {
        if (division.operator() == ArithmeticOperator.REMAINDER
                && division.type().scale() > 0) {
            // In floating point 0.3 % 0.1 is nearly 0.1, so decimals are taken as whole numbers of their last place.
            String unit = "1E" + division.type().scale();
            return fill(
                    "(ROUND({0} * " + unit + ") % ROUND({1} * " + unit + ") / " + unit + ")",
                    List.of(left, right),
                    "a remainder",
                    division);
        }
        if (division.operator() == ArithmeticOperator.REMAINDER) {
            return division.type().isInteger()
                    ? Fragment.binary(Precedence.PRODUCT, left, "%", right)
                    : Fragment.call("MOD", left, right);
        }
        return Fragment.binary(
                Precedence.PRODUCT,
                division.operator() == ArithmeticOperator.DIVIDE ? castTo(Type.DOUBLE, left, division) : left,
                "/",
                right);
    }

    @Override
    public Fragment like(LikePredicate like, Fragment value, Fragment pattern) {
        return SqliteLike.write(this, like, value, pattern);
    }

    @Override
    public Fragment call(FunctionCall call, List<Fragment> arguments) {
        if (call.name().folded().equals("datetrunc")) {
            return call("Trunc." + ((LiteralOperand) call.operands().get(0)).value(), arguments.subList(1, 2), call);
        }
        if (call.name().folded().equals(SqliteDates.SHIFT)) {
            return SqliteDates.shifted(this, call, arguments);
        }
        boolean toFraction = call.name().folded().equals("round")
                && call.type().isExactNumeric()
                && arguments.size() == 2
                && call.operands().get(1) instanceof LiteralOperand literal
                && literal.value() instanceof Long places
                && places >= 0;
        if (toFraction) {
            return call.type().isInteger() ? arguments.get(0) : call("Round.fraction", arguments, call);
        }
        Fragment written = super.call(call, arguments);
        // Its ROUND and POWER give floating point, which a quotient would not truncate.
        return call.type().isInteger()
                        && arguments.size() == 2
                        && List.of("round", "roundaway", "trunc")
                                .contains(call.name().folded())
                ? castTo(call.type(), written, call)
                : written;
    }

    /** Its MAX and MIN of several values are NULL if any is. */
    @Override
    Fragment extreme(FunctionCall call, List<Fragment> arguments) {
        if (call.isVolatile()
                || (long) arguments.size() * Fragment.list(arguments).size() > 100_000) {
            throw unsupported(
                    call.name().text(),
                    "that takes repeating its arguments, which here are volatile or very large",
                    call);
        }
        List<Fragment> rotations = new ArrayList<>();
        for (int i = 0; i < arguments.size(); i++) {
            rotations.add(Fragment.call(
                    "COALESCE", Lists.concat(arguments.subList(i, arguments.size()), arguments.subList(0, i))));
        }
        return Fragment.call(call.name().folded().equals("least") ? "MIN" : "MAX", rotations);
    }

    @Override
    public Fragment aggregate(WrittenAggregate aggregate) {
        return SqliteAggregates.write(this, aggregate);
    }
}
