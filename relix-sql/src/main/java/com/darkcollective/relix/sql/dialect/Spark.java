package com.darkcollective.relix.sql.dialect;

import com.darkcollective.relix.analysis.columns.FreeColumns;
import com.darkcollective.relix.ast.AstNode;
import com.darkcollective.relix.ast.Interval;
import com.darkcollective.relix.ast.Operand;
import com.darkcollective.relix.ast.Predicates;
import com.darkcollective.relix.ast.RelNode;
import com.darkcollective.relix.ast.Type;
import com.darkcollective.relix.ast.TypeKind;
import com.darkcollective.relix.ast.internal.Lists;
import com.darkcollective.relix.ast.internal.literal.LiteralText;
import com.darkcollective.relix.ast.operand.AggregateCall;
import com.darkcollective.relix.ast.operand.ArithmeticOperand;
import com.darkcollective.relix.ast.operand.ArithmeticOperator;
import com.darkcollective.relix.ast.operand.CastOperand;
import com.darkcollective.relix.ast.operand.FunctionCall;
import com.darkcollective.relix.ast.operand.LiteralOperand;
import com.darkcollective.relix.ast.operand.WindowCall;
import com.darkcollective.relix.ast.operand.WindowFrame;
import com.darkcollective.relix.ast.operand.ZeroDivisor;
import com.darkcollective.relix.ast.predicate.ComparisonPredicate;
import com.darkcollective.relix.ast.predicate.LikePredicate;
import com.darkcollective.relix.sql.text.Fragment;
import com.darkcollective.relix.sql.text.Precedence;
import java.util.ArrayList;
import java.util.EnumSet;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** Spark SQL 4, in its default ANSI mode. */
public final class Spark extends Dialect {
    private static final Set<Capability> CAPABILITIES = EnumSet.of(
            Capability.EXACT_DECIMALS,
            Capability.NATIVE_TYPES,
            Capability.LATERAL,
            Capability.NESTED_RECURSIVE_READ,
            Capability.BAG_SET_OPERATIONS,
            Capability.GROUPING_SETS,
            Capability.FULL_JOIN_WITHOUT_EQUALITY,
            Capability.ANY_OUTER_JOIN,
            Capability.SCALAR_SUBQUERY_CHECKS_ROWS);

    /** The window functions that see the whole partition, and for which Spark wants an order and no frame. */
    private static final Set<String> POSITIONAL =
            Set.of("row_number", "rank", "dense_rank", "percent_rank", "cume_dist", "ntile", "lag", "lead");

    private static final Set<String> ROUNDING = Set.of("round", "roundeven", "roundaway", "trunc");

    private final SparkDecimals decimals = new SparkDecimals(this);

    public Spark() {
        super("Spark", CAPABILITIES, Map.of(), SparkFunctions.TEMPLATES);
    }

    @Override
    public RelNode prepared(RelNode plan) {
        ForeignTypes.requireOnlyCarried(this, plan, type -> ForeignTypes.isUnknown(type) || isCollated(type));
        decimals.survey(plan);
        return plan;
    }

    @Override
    public Operand implied(Operand expression) {
        if (expression instanceof ComparisonPredicate) {
            SparkTimes.requireComparable(this, expression);
        }
        return decimals.compared(expression);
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
            return SparkTimes.literal(interval);
        }
        decimals.check(literal);
        if (literal.type().equals(Type.SMALLINT) && !literal.isNull()) {
            return castTo(Type.SMALLINT, super.literal(literal), literal);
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

    @Override
    public Fragment regenerated(List<Fragment> row) {
        return Fragment.call("INLINE", Fragment.call("ARRAY", Fragment.call("STRUCT", row)));
    }

    @Override
    public Fragment raise(String message) {
        return Fragment.call("RAISE_ERROR", string(message));
    }

    @Override
    public Fragment exactly(Type type, Fragment value) {
        if (type.equals(Type.NUMBER)) {
            approximate("a recursive column of type NUMBER", "it has no unbounded decimal", Predicates.TRUE);
        }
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
        decimals.check(cast);
        if (cast.type().equals(Type.NUMBER) && from.isInteger()) {
            return decimals.unbounded(cast.value(), value);
        }
        boolean rounds = cast.type().isInteger() && from.isNumeric() && !from.isInteger();
        return super.cast(cast, rounds ? Fragment.call(from.isFloatingPoint() ? "BROUND" : "ROUND", value) : value);
    }

    @Override
    public Fragment arithmetic(ArithmeticOperand arithmetic, Fragment left, Fragment right) {
        Fragment special = !arithmetic.left().type().isNumeric()
                ? SparkTimes.arithmetic(this, arithmetic, left, right)
                : arithmetic.type().kind() == TypeKind.DECIMAL
                                && !arithmetic.operator().divides()
                        ? decimals.arithmetic(arithmetic, left, right)
                        : null;
        return special != null ? special : super.arithmetic(arithmetic, left, right);
    }

    @Override
    ZeroDivisor onZero(ArithmeticOperand division) {
        return ZeroDivisor.FAILS;
    }

    @Override
    Fragment division(ArithmeticOperand division, Fragment left, Fragment right) {
        if (division.type().kind() == TypeKind.DECIMAL) {
            return decimals.division(division, left, right);
        }
        Fragment quotient = Fragment.binary(
                Precedence.PRODUCT,
                left,
                division.operator() == ArithmeticOperator.QUOTIENT
                        ? "DIV"
                        : division.operator().symbol(),
                right);
        // Its quotient is a BIGINT or a DOUBLE, whatever the operands.
        boolean widens = division.operator() != ArithmeticOperator.REMAINDER
                && List.of(Type.SMALLINT, Type.INTEGER, Type.REAL).contains(division.type());
        return widens ? castTo(division.type(), quotient, division) : quotient;
    }

    /** Its LIKE always has an escape, which may stand only before a wildcard or itself. */
    @Override
    public Fragment like(LikePredicate like, Fragment value, Fragment pattern) {
        String constant = LikePatterns.restate(
                like, "%", "_", character -> "%_\\".contains(character) ? "\\" + character : character);
        boolean ownEscape = constant == null && !like.escape().isEmpty();
        Fragment restated = constant != null
                ? string(constant)
                : ownEscape ? pattern : Fragment.call("REPLACE", pattern, string("\\"), string("\\\\"));
        Fragment test = like.ignoresCase()
                ? match(like, call("Lower", List.of(value), like), "LIKE", call("Lower", List.of(restated), like))
                : match(like, value, "LIKE", restated);
        return ownEscape ? escaped(test, like) : test;
    }

    @Override
    public Fragment call(FunctionCall call, List<Fragment> arguments) {
        String function = call.name().folded();
        if (ROUNDING.contains(function)
                && arguments.size() == 2
                && !FreeColumns.of(call.operands().get(1)).isEmpty()) {
            throw unsupported("this " + call.name(), "it rounds only to a constant number of places", call);
        }
        if (function.equals("capitals")) {
            return call("Upper", List.of(Fragment.call("REPLACE", arguments.get(0), string("ß"), string("ẞ"))), call);
        }
        Fragment ofTimes = SparkTimes.call(this, call, arguments);
        Fragment written = ofTimes != null ? ofTimes : super.call(call, arguments);
        if (function.equals("sign") && call.type().isExactNumeric()) {
            return castTo(call.type().equals(Type.NUMBER) ? Type.decimal(1, 0) : call.type(), written, call);
        }
        // Its fields of a date are INTEGERs, which overflow sooner.
        return call.type().equals(Type.BIGINT)
                        && !Lists.any(call.operands(), operand -> operand.type().isNumeric())
                ? castTo(Type.BIGINT, written, call)
                : written;
    }

    @Override
    public Fragment aggregate(WrittenAggregate aggregate) {
        AggregateCall call = aggregate.call();
        if (call.isDistinct() && aggregate.over() != null) {
            throw unsupported("DISTINCT in a window function", "it has none", call);
        }
        if (call.isVolatile() && aggregate.over() == null) {
            throw unsupported("this " + call.name(), "it takes nothing volatile in an aggregate", call);
        }
        List<Fragment> arguments = new ArrayList<>(aggregate.arguments());
        if (call.name().folded().equals("avg") && call.type().isExactNumeric()) {
            arguments.set(0, decimals.averaged(call, arguments.get(0)));
        }
        if (call.name().folded().equals("sum") && call.type().equals(Type.NUMBER)) {
            arguments.set(0, decimals.summed(call, arguments.get(0)));
        }
        // It has no FILTER in a window, but every aggregate passes over a NULL.
        Fragment filter = aggregate.filter();
        if (filter != null) {
            Fragment counted = Fragment.atom(
                    "CASE WHEN ", filter, " THEN ", arguments.isEmpty() ? "1" : arguments.remove(0), " END");
            arguments.add(0, counted);
        }
        Fragment plain = super.aggregate(new WrittenAggregate(call, arguments, null, null, aggregate.over()));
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
