package com.darkcollective.relix.sql.dialect;

import com.darkcollective.relix.ast.AstNode;
import com.darkcollective.relix.ast.Interval;
import com.darkcollective.relix.ast.Name;
import com.darkcollective.relix.ast.Operand;
import com.darkcollective.relix.ast.Type;
import com.darkcollective.relix.ast.TypeKind;
import com.darkcollective.relix.ast.internal.Lists;
import com.darkcollective.relix.ast.operand.AggregateCall;
import com.darkcollective.relix.ast.operand.ArithmeticOperand;
import com.darkcollective.relix.ast.operand.ArithmeticOperator;
import com.darkcollective.relix.ast.operand.CastOperand;
import com.darkcollective.relix.ast.operand.FunctionCall;
import com.darkcollective.relix.ast.operand.FunctionTraits;
import com.darkcollective.relix.ast.operand.LiteralOperand;
import com.darkcollective.relix.ast.operand.ParameterOperand;
import com.darkcollective.relix.ast.operand.ZeroDivisor;
import com.darkcollective.relix.ast.predicate.LikePredicate;
import com.darkcollective.relix.sql.text.Fragment;
import com.darkcollective.relix.sql.text.Precedence;
import java.util.ArrayList;
import java.util.EnumSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Stream;

/** SQLite 3.46 and later, with its math functions. Decimals are floating point, and dates and times are ISO text. */
public final class Sqlite extends Dialect {
    private static final Templates FUNCTIONS = new Templates(COMMON_FUNCTIONS, """
            Rand         0 ((RANDOM() & 9007199254740991) / 9007199254740992.0)
            CurrentUser  0 -
            Position     2 INSTR({0}, {1})
            StartsWith   2 (INSTR({0}, {1}) = 1)
            Left         2 SUBSTR({0}, 1, CASE WHEN {1} < 0 THEN MAX(LENGTH({0}) + {1}, 0) ELSE {1} END)
            Right        2 SUBSTR({0}, CASE WHEN {1} < 0 THEN 1 - {1} ELSE MAX(LENGTH({0}) - {1}, 0) + 1 END)
            Substr       3 SUBSTR({0}, CASE WHEN {1} < 0 THEN MAX({1} + LENGTH({0}), 0) + 1 ELSE MIN({1}, LENGTH({0}) + 1) END, {2})
            Repeat       2 REPLACE(HEX(ZEROBLOB({1})) || SUBSTR({1}, 1, 0), '00', {0})
            LPad         2 SUBSTR(REPLACE(HEX(ZEROBLOB({1} - LENGTH({0}))), '00', ' ') || {0}, 1, MAX({1}, 0))
            LPad         3 SUBSTR(SUBSTR(REPLACE(HEX(ZEROBLOB({1})), '00', {2}), 1, MAX({1} - LENGTH({0}), 0)) || {0}, 1, MAX({1}, 0))
            RPad         2 SUBSTR({0} || REPLACE(HEX(ZEROBLOB({1})), '00', ' '), 1, MAX({1}, 0))
            RPad         3 SUBSTR({0} || REPLACE(HEX(ZEROBLOB({1})), '00', {2}), 1, MAX({1}, 0))
            Reverse      1 -
            SplitPart    3 -
            Round        2 CASE WHEN {1} < 0 THEN ROUND({0} / POWER(10, -{1})) * POWER(10, -{1}) ELSE ROUND({0}, {1}) END
            RoundAway    2 CASE WHEN {1} < 0 THEN ROUND({0} / POWER(10, -{1})) * POWER(10, -{1}) ELSE ROUND({0}, {1}) END
            RoundEven    1 CASE WHEN ABS({0} - TRUNC({0})) = 0.5 THEN 2 * ROUND({0} / 2.0) ELSE ROUND({0}) END
            RoundEven    2 -
            Trunc        2 (TRUNC(ROUND({0} * POWER(10, {1}), 9)) / POWER(10, {1}))
            Year         1 CAST(STRFTIME('%Y', {0}) AS INTEGER)
            IsoYear      1 CAST(STRFTIME('%G', {0}) AS INTEGER)
            Quarter      1 ((STRFTIME('%m', {0}) + 2) / 3)
            Month        1 CAST(STRFTIME('%m', {0}) AS INTEGER)
            Week         1 CAST(STRFTIME('%V', {0}) AS INTEGER)
            Day          1 CAST(STRFTIME('%d', {0}) AS INTEGER)
            DayOfWeek    1 CAST(STRFTIME('%w', {0}) AS INTEGER)
            IsoDayOfWeek 1 CAST(STRFTIME('%u', {0}) AS INTEGER)
            DayOfYear    1 CAST(STRFTIME('%j', {0}) AS INTEGER)
            Hour         1 CAST(STRFTIME('%H', {0}) AS INTEGER)
            Minute       1 CAST(STRFTIME('%M', {0}) AS INTEGER)
            Second       1 CAST(STRFTIME('%f', {0}) AS REAL)
            Epoch        1 UNIXEPOCH({0}, 'subsec')
            Trunc.year    1 DATETIME({0}, 'start of year')
            Trunc.quarter 1 DATETIME({0}, 'start of month', -((STRFTIME('%m', {0}) - 1) % 3) || ' months')
            Trunc.month   1 DATETIME({0}, 'start of month')
            Trunc.week    1 DATETIME({0}, 'start of day', '-6 days', 'weekday 1')
            Trunc.day     1 DATETIME({0}, 'start of day')
            Trunc.hour    1 STRFTIME('%Y-%m-%d %H:00:00', {0})
            Trunc.minute  1 STRFTIME('%Y-%m-%d %H:%M:00', {0})
            Trunc.second  1 SUBSTR({0}, 1, 19)
            """);

    private static final Set<Capability> CAPABILITIES = EnumSet.of(
            Capability.FULL_JOIN_WITHOUT_EQUALITY,
            Capability.ROW_IN_SUBQUERY,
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
                FUNCTIONS);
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

    /** Adding an interval is a call of a date function, to which the interval gives modifiers. */
    @Override
    public Operand implied(Operand expression) {
        if (!(expression instanceof ArithmeticOperand sum
                        && sum.right() instanceof LiteralOperand literal
                        && literal.value() instanceof Interval interval)
                || sum.type().equals(Type.INTERVAL)) {
            return expression;
        }
        if (interval.micros() % 1_000_000 != 0) {
            throw unsupported("this interval", "its date functions keep no microseconds", literal);
        }
        int sign = sum.operator() == ArithmeticOperator.SUBTRACT ? -1 : 1;
        List<Operand> arguments = new ArrayList<>(List.of(sum.left()));
        Stream.of(
                        sign * interval.months() + " months",
                        sign * interval.days() + " days",
                        sign * interval.micros() / 1_000_000 + " seconds")
                .filter(modifier -> !modifier.startsWith("0"))
                .forEach(modifier -> arguments.addAll(
                        modifier.endsWith("months")
                                ? List.of(LiteralOperand.of(modifier), LiteralOperand.of("floor"))
                                : List.of(LiteralOperand.of(modifier))));
        return new FunctionCall(Name.of("shift by"), arguments, FunctionTraits.PURE, sum.type(), sum.location());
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
        return toScale(super.arithmetic(arithmetic, left, right), type);
    }

    /** Rounding to the decimal's scale undoes the error of floating point, so that 0.06 + 0.01 equals 0.07. */
    private static Fragment toScale(Fragment value, Type type) {
        return type.scale() > 0 ? Fragment.call("ROUND", value, Fragment.atom(String.valueOf(type.scale()))) : value;
    }

    @Override
    ZeroDivisor onZero(ArithmeticOperand division) {
        return ZeroDivisor.NULL;
    }

    @Override
    Fragment division(ArithmeticOperand division, Fragment left, Fragment right) {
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

    /** Its LIKE ignores the case of ASCII letters, so a LIKE that must not becomes a GLOB. */
    @Override
    public Fragment like(LikePredicate like, Fragment value, Fragment pattern) {
        if (like.ignoresCase()) {
            Fragment test = match(like, value, "LIKE", pattern);
            return like.escape().isEmpty()
                    ? test
                    : Fragment.of(Precedence.COMPARISON, test, " ESCAPE ", string(like.escape()));
        }
        String constant = LikePatterns.restate(
                like, "*", "?", character -> "*?[".contains(character) ? "[" + character + "]" : character);
        return match(like, value, "GLOB", constant != null ? string(constant) : glob(pattern, like.escape()));
    }

    /** Escaped characters are set aside as noncharacters while the wildcards are replaced. */
    private Fragment glob(Fragment pattern, String escape) {
        List<String> escapable = escape.isEmpty() ? List.of() : List.of(escape, "%", "_");
        Fragment glob = pattern;
        for (int i = 0; i < escapable.size(); i++) {
            glob = Fragment.call("REPLACE", glob, string(escape + escapable.get(i)), character(0xFDD0 + i));
        }
        List<String> steps = List.of(escape, "", "[", "[[]", "*", "[*]", "?", "[?]", "%", "*", "_", "?");
        for (int i = escape.isEmpty() ? 2 : 0; i < steps.size(); i += 2) {
            glob = Fragment.call("REPLACE", glob, string(steps.get(i)), string(steps.get(i + 1)));
        }
        for (int i = 0; i < escapable.size(); i++) {
            glob = Fragment.call(
                    "REPLACE",
                    glob,
                    character(0xFDD0 + i),
                    string("*?[".contains(escapable.get(i)) ? "[" + escapable.get(i) + "]" : escapable.get(i)));
        }
        return glob;
    }

    @Override
    public Fragment call(FunctionCall call, List<Fragment> arguments) {
        if (call.name().folded().equals("datetrunc")) {
            return call("Trunc." + ((LiteralOperand) call.operands().get(0)).value(), arguments.subList(1, 2), call);
        }
        if (call.name().folded().equals("shift by")) {
            // The fraction of a second is cut off, and put back, since the date functions would round it.
            List<Fragment> parts = List.of(arguments.get(0), Fragment.list(arguments.subList(1, arguments.size())));
            String modifiers = arguments.size() > 1 ? ", {1}" : "";
            return fill(
                    call.type().equals(Type.TIME)
                            ? "(TIME(SUBSTR({0}, 1, 8)" + modifiers + ") || SUBSTR({0}, 9))"
                            : "(DATETIME(SUBSTR({0}, 1, 19)" + modifiers + ") || SUBSTR({0}, 20))",
                    parts,
                    "this sum",
                    call);
        }
        return super.call(call, arguments);
    }

    /** Its MAX and MIN of several values are NULL if any is. */
    @Override
    Fragment extreme(FunctionCall call, List<Fragment> arguments) {
        if (call.isVolatile()) {
            throw unsupported(call.name().text(), "that takes repeating its arguments, and one is volatile", call);
        }
        return Fragment.call(
                call.name().folded().equals("least") ? "MIN" : "MAX",
                Lists.map(
                        arguments,
                        first -> Fragment.call(
                                "COALESCE",
                                Lists.concat(
                                        List.of(first),
                                        arguments.stream()
                                                .filter(other -> other != first)
                                                .toList()))));
    }

    @Override
    public Fragment aggregate(WrittenAggregate aggregate) {
        AggregateCall call = aggregate.call();
        if (call.isDistinct() && (aggregate.over() != null || call.arguments().size() > 1)) {
            throw unsupported(
                    "this " + call.name() + "(DISTINCT …)",
                    "it takes DISTINCT only in a plain aggregate of one argument",
                    call);
        }
        List<Fragment> arguments = aggregate.arguments();
        return switch (call.name().folded()) {
            case "bool_and" -> aggregate.as("MIN", arguments);
            case "bool_or" -> aggregate.as("MAX", arguments);
            case "sum" -> toScale(super.aggregate(aggregate), call.type());
            case "var_pop", "var_samp", "stddev_pop", "stddev_samp" -> spread(aggregate);
            default -> super.aggregate(aggregate);
        };
    }

    private Fragment spread(WrittenAggregate aggregate) {
        String function = aggregate.call().name().folded();
        if (aggregate.call().isDistinct() || aggregate.call().isVolatile()) {
            throw unsupported(
                    "this " + aggregate.call().name(),
                    "it has no such aggregate, and sums cannot stand in here",
                    aggregate.call());
        }
        List<Fragment> value = aggregate.arguments();
        List<Fragment> sums = List.of(
                aggregate.as("SUM", List.of(Fragment.call("POWER", value.get(0), Fragment.atom("2")))),
                aggregate.as("TOTAL", value),
                aggregate.as("COUNT", value));
        String variance = "MAX({0} - POWER({1}, 2) / {2}, 0.0) / " + (function.endsWith("pop") ? "{2}" : "({2} - 1)");
        return fill((function.startsWith("stddev") ? "SQRT(" : "(") + variance + ")", sums, function, aggregate.call());
    }
}
