package com.darkcollective.relix.sql.dialect;

import com.darkcollective.relix.ast.Interval;
import com.darkcollective.relix.ast.Kind;
import com.darkcollective.relix.ast.Name;
import com.darkcollective.relix.ast.Operand;
import com.darkcollective.relix.ast.Predicates;
import com.darkcollective.relix.ast.RelNode;
import com.darkcollective.relix.ast.Type;
import com.darkcollective.relix.ast.TypeKind;
import com.darkcollective.relix.ast.internal.Parts;
import com.darkcollective.relix.ast.operand.ArithmeticOperand;
import com.darkcollective.relix.ast.operand.ArithmeticOperator;
import com.darkcollective.relix.ast.operand.CastOperand;
import com.darkcollective.relix.ast.operand.LiteralOperand;
import com.darkcollective.relix.ast.operand.ParameterOperand;
import com.darkcollective.relix.ast.operand.WindowCall;
import com.darkcollective.relix.ast.operand.WindowFrame;
import com.darkcollective.relix.ast.operand.ZeroDivisor;
import com.darkcollective.relix.ast.predicate.ComparisonPredicate;
import com.darkcollective.relix.ast.predicate.LikePredicate;
import com.darkcollective.relix.ast.relation.LimitNode;
import com.darkcollective.relix.sql.text.Fragment;
import com.darkcollective.relix.sql.text.Precedence;
import java.util.List;
import java.util.Locale;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** The restatements that Spark needs. */
final class Spark extends Dialect {
    private final SparkDecimals decimals = new SparkDecimals(this);
    private final SparkCalls calls = new SparkCalls(this, decimals);
    private final FloatingOverflow overflow = new FloatingOverflow(this, "(ABS({0}) < DOUBLE('inf'))");

    Spark(BuiltInProfile profile) {
        super(profile);
    }

    @Override
    public CallWriter calls() {
        return calls;
    }

    @Override
    public RelNode prepared(RelNode plan) {
        ForeignTypes.requireOnlyCarried(
                this, plan, type -> ForeignTypes.isUnknown(type) || isCollated(type), test -> false);
        decimals.survey(plan);
        return plan.contains(Kind.PARAMETER)
                ? Parts.rewrite(plan, node -> node instanceof LimitNode ? node.mapExpressions(Spark::rowCount) : node)
                : plan;
    }

    /** Its LIMIT takes no BIGINT. */
    private static Operand rowCount(Operand count) {
        return count instanceof ParameterOperand parameter
                ? parameter.withType(Type.INTEGER, false, count.location())
                : count;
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
    public String identifier(Name name) {
        if (name.text().contains("${")) {
            throw unwritable(name, "it would substitute a variable there");
        }
        return super.identifier(name);
    }

    @Override
    Fragment character(int codePoint) {
        return Fragment.atom(String.format(Locale.ROOT, "'\\U%08X'", codePoint));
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
    public boolean regenerates() {
        return true;
    }

    @Override
    public Fragment regenerated(List<Fragment> row) {
        return Fragment.call("INLINE", Fragment.call("ARRAY", Fragment.call("STRUCT", row)));
    }

    @Override
    public Fragment exactly(Type type, Fragment value) {
        if (type.equals(Type.NUMBER)) {
            approximate("a recursive column of type NUMBER", "it has no unbounded decimal", Predicates.TRUE);
        }
        return type.isNumeric() ? castTo(type, value, Predicates.TRUE) : value;
    }

    @Override
    public Fragment typedParameter(Fragment placeholder, ParameterOperand parameter) {
        return super.typedParameter(
                parameter.type().isInteger()
                        ? fill(
                                "IF(TYPEOF({0}) IN ('double', 'float'), BROUND({0}), ROUND({0}))",
                                List.of(placeholder), "this parameter", parameter)
                        : placeholder,
                parameter);
    }

    /** Its cast to an integer truncates. */
    @Override
    public Fragment cast(CastOperand cast, Fragment value) {
        CommonCasts.requireNoInfiniteDate(this, cast);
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
        return overflow.checked(arithmetic, left, right, (first, second) -> operation(arithmetic, first, second));
    }

    private Fragment operation(ArithmeticOperand arithmetic, Fragment left, Fragment right) {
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
        if (division.operator() == ArithmeticOperator.QUOTIENT) {
            decimals.requireWhole(division);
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
                ? match(like, calls.lowered(value, like), "LIKE", calls.lowered(restated, like))
                : match(like, value, "LIKE", restated);
        return ownEscape ? escaped(test, like) : test;
    }

    @Override
    public @Nullable Fragment frame(WindowCall call, Function<Operand, Fragment> write) {

        if (endsBeforeItStarts(call.frame())) {
            throw unsupported("this frame", "it has no frame that ends before it starts", call);
        }
        return super.frame(call, write);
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

    /** It signs the years before 1, which it counts from 0, and those after 9999. */
    @Override
    @Nullable
    String textOf(Type type) {
        return type.equals(Type.DATE) || type.equals(Type.TIMESTAMP)
                ? "CASE WHEN YEAR({0}) < 1 THEN FORMAT_STRING('%04d', 1 - YEAR({0})) || REGEXP_REPLACE(CAST({0} AS STRING), '^-?[0-9]+', '') || ' BC' ELSE REPLACE(CAST({0} AS STRING), '+', '') END"
                : null;
    }

    @Override
    String elapsed() {
        return "(INTERVAL 1 MICROSECOND * (UNIX_MICROS({0}) - UNIX_MICROS({1})))";
    }
}
