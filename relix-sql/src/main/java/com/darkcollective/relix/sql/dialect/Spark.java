package com.darkcollective.relix.sql.dialect;

import com.darkcollective.relix.analysis.columns.FreeColumns;
import com.darkcollective.relix.ast.AstNode;
import com.darkcollective.relix.ast.Interval;
import com.darkcollective.relix.ast.Name;
import com.darkcollective.relix.ast.Operand;
import com.darkcollective.relix.ast.Predicate;
import com.darkcollective.relix.ast.Predicates;
import com.darkcollective.relix.ast.Type;
import com.darkcollective.relix.ast.TypeKind;
import com.darkcollective.relix.ast.internal.literal.LiteralText;
import com.darkcollective.relix.ast.operand.AggregateCall;
import com.darkcollective.relix.ast.operand.ArithmeticOperand;
import com.darkcollective.relix.ast.operand.ArithmeticOperator;
import com.darkcollective.relix.ast.operand.CastOperand;
import com.darkcollective.relix.ast.operand.FunctionCall;
import com.darkcollective.relix.ast.operand.FunctionTraits;
import com.darkcollective.relix.ast.operand.LiteralOperand;
import com.darkcollective.relix.ast.operand.WindowCall;
import com.darkcollective.relix.ast.operand.WindowFrame;
import com.darkcollective.relix.ast.operand.ZeroDivisor;
import com.darkcollective.relix.ast.predicate.ComparisonOperator;
import com.darkcollective.relix.ast.predicate.ComparisonPredicate;
import com.darkcollective.relix.ast.predicate.LikePredicate;
import com.darkcollective.relix.sql.text.Fragment;
import com.darkcollective.relix.sql.text.Precedence;
import java.math.BigDecimal;
import java.util.ArrayList;
import java.util.EnumSet;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** Spark SQL 4, in its default ANSI mode. */
public final class Spark extends Dialect {
    private static final Templates FUNCTIONS = new Templates(COMMON_FUNCTIONS, """
            Rand         0 RAND()
            Position     2 INSTR({0}, {1})
            StartsWith   2 STARTSWITH({0}, {1})
            Trim         2 TRIM(BOTH {1} FROM {0})
            LTrim        2 TRIM(LEADING {1} FROM {0})
            RTrim        2 TRIM(TRAILING {1} FROM {0})
            Left         2 LEFT({0}, CASE WHEN {1} < 0 THEN LENGTH({0}) + {1} ELSE {1} END)
            Right        2 RIGHT({0}, CASE WHEN {1} < 0 THEN LENGTH({0}) + {1} ELSE {1} END)
            Substr       3 CASE WHEN {1} = 0 THEN LEFT({0}, {2} - 1) WHEN {2} >= 0 THEN LEFT(CASE WHEN {1} > 0 THEN SUBSTR({0}, {1}) ELSE RIGHT({0}, -{1}) END, {2}) ELSE RIGHT(LEFT({0}, CASE WHEN {1} > 0 THEN {1} - 1 ELSE LENGTH({0}) + {1} END), -{2}) END
            RoundEven    1 BROUND({0})
            RoundEven    2 BROUND({0}, {1})
            Trunc        1 CASE WHEN {0} < 0 THEN CEIL({0}) ELSE FLOOR({0}) END
            Trunc        2 CASE WHEN {0} < 0 THEN CEIL({0}, {1}) ELSE FLOOR({0}, {1}) END
            Sqrt         1 CASE WHEN {0} < 0 THEN RAISE_ERROR('sqrt is undefined here') ELSE SQRT({0}) END
            Ln           1 CASE WHEN {0} <= 0 THEN RAISE_ERROR('ln is undefined here') ELSE LN({0}) END
            Log10        1 CASE WHEN {0} <= 0 THEN RAISE_ERROR('log10 is undefined here') ELSE LOG10({0}) END
            Log          2 CASE WHEN {0} <= 0 AND {1} IS NOT NULL OR {1} <= 0 AND {0} IS NOT NULL THEN RAISE_ERROR('log is undefined here') ELSE LOG10({1}) / LOG10({0}) END
            Asin         1 CASE WHEN ABS({0}) > 1 THEN RAISE_ERROR('asin is undefined here') ELSE ASIN({0}) END
            Acos         1 CASE WHEN ABS({0}) > 1 THEN RAISE_ERROR('acos is undefined here') ELSE ACOS({0}) END
            IsoYear      1 EXTRACT(YEAROFWEEK FROM {0})
            Week         1 WEEKOFYEAR({0})
            DayOfWeek    1 (DAYOFWEEK({0}) - 1)
            IsoDayOfWeek 1 (WEEKDAY({0}) + 1)
            Second       1 EXTRACT(SECOND FROM {0})
            Epoch        1 (UNIX_MICROS(CAST({0} AS TIMESTAMP)) * 0.000001)
            """);

    private static final Set<Capability> CAPABILITIES = EnumSet.of(
            Capability.EXACT_DECIMALS,
            Capability.NATIVE_TYPES,
            Capability.LATERAL,
            Capability.BAG_SET_OPERATIONS,
            Capability.GROUPING_SETS,
            Capability.FULL_JOIN_WITHOUT_EQUALITY,
            Capability.ANY_OUTER_JOIN,
            Capability.SCALAR_SUBQUERY_CHECKS_ROWS);

    /** The window functions that see the whole partition, and for which Spark wants an order and no frame. */
    private static final Set<String> POSITIONAL =
            Set.of("row_number", "rank", "dense_rank", "percent_rank", "cume_dist", "ntile", "lag", "lead");

    private static final Set<String> ROUNDING = Set.of("round", "roundeven", "roundaway", "trunc");

    public Spark() {
        super("Spark", CAPABILITIES, Map.of(), FUNCTIONS);
    }

    /** Spark replaces <code>${…}</code> anywhere in a statement before it parses it. */
    @Override
    String quoted(String identifier) {
        if (identifier.contains("${")) {
            throw unsupported(
                    "the name " + LiteralText.excerpt(identifier),
                    "it would substitute a variable there",
                    Predicates.TRUE);
        }
        return '`' + identifier.replace("`", "``") + '`';
    }

    @Override
    String plainString(String text) {
        return "'" + text.replace("\\", "\\\\").replace("'", "\\'").replace("${", "$\\u007B") + "'";
    }

    @Override
    Fragment character(int codePoint) {
        return Fragment.atom(String.format(Locale.ROOT, "'\\U%08X'", codePoint));
    }

    @Override
    public String parameter(int number) {
        return "?";
    }

    @Override
    String type(Type type, AstNode node) {
        return switch (type.kind()) {
            case STRING, CHAR -> "STRING";
            case DECIMAL -> (type.precision() == 0 || type.precision() > 38) ? "DOUBLE" : type.toString();
            case TIMESTAMP -> "TIMESTAMP_NTZ";
            case TIMESTAMPTZ -> "TIMESTAMP";
            case TIME, OTHER -> throw unsupported("a value of type " + type, "it has no such type", node);
            default -> type.toString();
        };
    }

    @Override
    public Fragment literal(LiteralOperand literal) {
        if (literal.value() instanceof Interval interval) {
            String seconds = BigDecimal.valueOf(interval.micros(), 6)
                    .stripTrailingZeros()
                    .toPlainString();
            if (interval.months() == 0) {
                return Fragment.atom("INTERVAL " + interval.days() + " DAYS"
                        + (interval.micros() == 0 ? "" : " " + seconds + " SECONDS"));
            }
            return Fragment.atom(
                    interval.days() == 0 && interval.micros() == 0
                            ? "INTERVAL " + interval.months() + " MONTHS"
                            : "MAKE_INTERVAL(0, " + interval.months() + ", 0, " + interval.days() + ", 0, 0, " + seconds
                                    + ")");
        }
        return literal.isNull() && literal.type().equals(Type.NUMBER)
                ? Fragment.atom("CAST(NULL AS DECIMAL(18,0))")
                : super.literal(literal);
    }

    @Override
    boolean sortsNullsFirst(boolean descending) {
        return !descending;
    }

    @Override
    public @Nullable Fragment fence() {
        return null;
    }

    /** It moves no condition that depends on where it runs, and no partition's number is negative. */
    @Override
    public Predicate pinned(Predicate condition) {
        Operand partition = new FunctionCall(
                Name.of("spark_partition_id"), List.of(), FunctionTraits.PURE, Type.INTEGER, condition.location());
        return Predicates.or(List.of(
                condition,
                new ComparisonPredicate(
                        ComparisonOperator.LESS, partition, LiteralOperand.of(0), condition.location())));
    }

    @Override
    public Fragment raise(String message) {
        return Fragment.call("RAISE_ERROR", string(message));
    }

    @Override
    public Fragment exactly(Type type, Fragment value) {
        return type.isNumeric() ? castTo(type, value, Predicates.TRUE) : value;
    }

    /** Its cast to an integer truncates. */
    @Override
    public Fragment cast(CastOperand cast, Fragment value) {
        Type from = cast.value().type();
        if (cast.type().isText()
                && (from.isFloatingPoint() || from.equals(Type.INTERVAL) || from.equals(Type.TIMESTAMPTZ))) {
            throw unsupported("a cast of " + from + " to text", "it spells such a value in a way of its own", cast);
        }
        boolean rounds = cast.type().isInteger() && from.isNumeric() && !from.isInteger();
        return super.cast(cast, rounds ? Fragment.call(from.isFloatingPoint() ? "BROUND" : "ROUND", value) : value);
    }

    @Override
    public Fragment arithmetic(ArithmeticOperand arithmetic, Fragment left, Fragment right) {
        if (arithmetic.left().type().equals(Type.TIME) || arithmetic.type().equals(Type.TIME)) {
            throw unsupported("arithmetic on a TIME", "it has no such type", arithmetic);
        }
        if (arithmetic.left().type().equals(Type.DATE)) {
            return arithmetic.type().equals(Type.DATE)
                    ? super.arithmetic(arithmetic, left, castTo(Type.INTEGER, right, arithmetic))
                    : Fragment.call("DATEDIFF", left, right);
        }
        return super.arithmetic(arithmetic, left, right);
    }

    @Override
    ZeroDivisor onZero(ArithmeticOperand division) {
        return ZeroDivisor.FAILS;
    }

    /** Its quotient of decimals keeps as few as six places, so floating point is nearer. */
    @Override
    Fragment division(ArithmeticOperand division, Fragment left, Fragment right) {
        boolean ofDecimals = division.operator() == ArithmeticOperator.DIVIDE
                && division.type().equals(Type.NUMBER);
        Fragment quotient = Fragment.binary(
                Precedence.PRODUCT,
                ofDecimals ? castTo(Type.DOUBLE, left, division) : left,
                division.operator() == ArithmeticOperator.QUOTIENT
                        ? "DIV"
                        : division.operator().symbol(),
                right);
        return division.type().equals(Type.REAL) ? castTo(Type.REAL, quotient, division) : quotient;
    }

    /** Its LIKE always has an escape, which may stand only before a wildcard or itself. */
    @Override
    public Fragment like(LikePredicate like, Fragment value, Fragment pattern) {
        String constant = LikePatterns.restate(
                like, "%", "_", character -> "%_\\".contains(character) ? "\\" + character : character);
        if (constant == null && !like.escape().isEmpty()) {
            return super.like(like, value, pattern);
        }
        return match(
                like,
                value,
                like.ignoresCase() ? "ILIKE" : "LIKE",
                constant != null ? string(constant) : Fragment.call("REPLACE", pattern, string("\\"), string("\\\\")));
    }

    @Override
    public Fragment call(FunctionCall call, List<Fragment> arguments) {
        String function = call.name().folded();
        if (ROUNDING.contains(function)
                && arguments.size() == 2
                && !FreeColumns.of(call.operands().get(1)).isEmpty()) {
            throw unsupported("this " + call.name(), "it rounds only to a constant number of places", call);
        }
        if (function.equals("epoch") && call.operands().get(0).type().equals(Type.INTERVAL)) {
            return seconds(call.operands().get(0), arguments.get(0));
        }
        Fragment written = super.call(call, arguments);
        if (function.equals("sign") && call.type().isExactNumeric()) {
            return castTo(call.type().equals(Type.NUMBER) ? Type.decimal(1, 0) : call.type(), written, call);
        }
        return function.equals("datetrunc") && call.type().equals(Type.TIMESTAMP)
                ? castTo(call.type(), written, call)
                : written;
    }

    /** A cast to a number counts an interval's last field. */
    private Fragment seconds(Operand interval, Fragment written) {
        if (interval instanceof LiteralOperand literal
                && literal.value() instanceof Interval span
                && span.months() != 0) {
            throw unsupported("the seconds of an interval with months", "it gives a month no length", interval);
        }
        return Fragment.atom("CAST(CAST(", written, " AS INTERVAL DAY TO SECOND) AS DECIMAL(20,6))");
    }

    @Override
    public Fragment aggregate(WrittenAggregate aggregate) {
        AggregateCall call = aggregate.call();
        if (call.isDistinct() && aggregate.over() != null) {
            throw unsupported("DISTINCT in a window function", "it has none", call);
        }
        List<Fragment> arguments = new ArrayList<>(aggregate.arguments());
        if (call.name().folded().equals("avg") && call.arguments().get(0).type().kind() == TypeKind.DECIMAL) {
            arguments.set(0, castTo(Type.DOUBLE, arguments.get(0), call));
        }
        // It has no FILTER in a window, but every aggregate passes over a NULL.
        Fragment filter = aggregate.filter();
        if (filter != null) {
            Fragment counted = Fragment.atom(
                    "CASE WHEN ", filter, " THEN ", arguments.isEmpty() ? "1" : arguments.remove(0), " END");
            arguments.add(0, counted);
        }
        Fragment plain = new WrittenAggregate(call, arguments, null, null, aggregate.over())
                .as(functionName(call.name().text()), arguments);
        if (aggregate.orderBy() == null || !call.name().folded().equals("string_agg")) {
            return plain;
        }
        if (aggregate.over() != null) {
            throw unsupported("an ORDER BY in a window's aggregate", "it has none", call);
        }
        return Fragment.atom(plain, " WITHIN GROUP (ORDER BY ", aggregate.orderBy(), ")");
    }

    @Override
    public Fragment grouping(List<Fragment> keys) {
        Fragment bits = Fragment.atom("CAST(", Fragment.call("GROUPING", keys.get(0)), " AS INTEGER)");
        for (Fragment key : keys.subList(1, keys.size())) {
            bits = Fragment.binary(
                    Precedence.SUM,
                    Fragment.binary(Precedence.PRODUCT, Fragment.atom("2"), "*", bits),
                    "+",
                    Fragment.call("GROUPING", key));
        }
        return bits;
    }

    @Override
    public @Nullable Fragment noWindowOrder(WindowCall call) {
        return (POSITIONAL.contains(call.function().name().folded())
                        || !call.frame().equals(WindowFrame.DEFAULT)
                        || call.function().name().folded().equals("nth_value"))
                ? Fragment.atom("NULL")
                : null;
    }

    @Override
    public @Nullable Fragment frame(WindowCall call) {
        if (POSITIONAL.contains(call.function().name().folded())) {
            return null;
        }
        if (call.frame().unit() == WindowFrame.Unit.GROUPS
                || call.frame().exclusion() != WindowFrame.Exclusion.NO_OTHERS) {
            throw unsupported("this frame", "it has neither GROUPS nor EXCLUDE", call);
        }
        if (endsBeforeItStarts(call.frame())) {
            throw unsupported("this frame", "it has no frame that ends before it starts", call);
        }
        return super.frame(call);
    }

    private static boolean endsBeforeItStarts(WindowFrame frame) {
        return frame.start() == frame.end()
                && frame.startOffset() != null
                && frame.endOffset() != null
                && frame.startOffset().value() instanceof Number start
                && frame.endOffset().value() instanceof Number end
                && (frame.start() == WindowFrame.Bound.PRECEDING
                        ? start.doubleValue() < end.doubleValue()
                        : start.doubleValue() > end.doubleValue());
    }
}
