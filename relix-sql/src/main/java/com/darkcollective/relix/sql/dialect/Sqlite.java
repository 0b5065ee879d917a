package com.darkcollective.relix.sql.dialect;

import com.darkcollective.relix.ast.Name;
import com.darkcollective.relix.ast.Operand;
import com.darkcollective.relix.ast.Predicates;
import com.darkcollective.relix.ast.RelNode;
import com.darkcollective.relix.ast.Type;
import com.darkcollective.relix.ast.operand.ArithmeticOperand;
import com.darkcollective.relix.ast.operand.CastOperand;
import com.darkcollective.relix.ast.operand.LiteralOperand;
import com.darkcollective.relix.ast.operand.ParameterOperand;
import com.darkcollective.relix.ast.operand.WindowCall;
import com.darkcollective.relix.ast.operand.WindowFrame;
import com.darkcollective.relix.ast.operand.ZeroDivisor;
import com.darkcollective.relix.ast.predicate.LikePredicate;
import com.darkcollective.relix.sql.text.Fragment;
import com.darkcollective.relix.sql.text.Precedence;
import java.math.BigDecimal;
import java.util.List;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** The restatements that SQLite needs. */
final class Sqlite extends Dialect {
    final DigitDeriver digits = new DigitDeriver();
    final SqliteNumbers numbers = new SqliteNumbers(this, digits);
    private final SqliteCalls calls = new SqliteCalls(this);
    private final FloatingOverflow overflow = new FloatingOverflow(this, "(ABS({0}) < 9E999)");

    Sqlite(BuiltInProfile profile) {
        super(profile);
    }

    @Override
    public CallWriter calls() {
        return calls;
    }

    @Override
    public RelNode prepared(RelNode plan) {
        ForeignTypes.requireOnlyCarried(
                this,
                plan,
                type -> ForeignTypes.isUnknown(type) || type.equals(Type.INTERVAL) || SqliteCollations.lacks(type),
                SqliteCollations::matchesConstants);
        RelNode converted = SqliteParameters.converted(plan);
        digits.learn(converted);
        return converted;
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
    public Fragment typedParameter(Fragment placeholder, ParameterOperand parameter) {
        return placeholder;
    }

    @Override
    String codePointCollation() {
        return "binary";
    }

    @Override
    Fragment character(int codePoint) {
        return Fragment.atom("CHAR(" + codePoint + ")");
    }

    @Override
    public Fragment literal(LiteralOperand literal) {
        if (literal.value() instanceof BigDecimal decimal && !SqliteNumbers.holds(decimal)) {
            numbers.inFloatingPoint("this number", literal);
        }
        return literal.isNull() ? Fragment.atom("NULL") : super.literal(literal);
    }

    @Override
    Fragment widenedDigits(Fragment digits, LiteralOperand literal) {
        return digits;
    }

    @Override
    Fragment floating(double value, LiteralOperand literal) {
        if (Double.isNaN(value)) {
            approximate("this expression", "it has no NaN, and gives NULL in its place", literal);
        }
        String text = Double.isNaN(value) ? "NULL" : Double.toString(value).replace("Infinity", "9E999");
        return Fragment.of(text.startsWith("-") ? Precedence.SIGN : Precedence.ATOM, text);
    }

    /** An interval is written as the modifiers of a date function, which is the only place for one. */
    @Override
    Fragment typedText(String text, LiteralOperand literal) {
        type(literal.type(), literal);
        if (text.endsWith("BC") || text.indexOf('-') > "9999".length()) {
            throw unsupported("this date", "its years run from 1 to 9999", literal);
        }
        return string(literal.type().equals(Type.TIMESTAMPTZ) ? text.replace("+00", "") : text);
    }

    /** A REAL is stored as a double, which may have more digits. */
    @Override
    public Fragment compared(Fragment value, Type type) {
        return type.equals(Type.REAL)
                ? fill(SqliteCasts.SINGLE, List.of(value), "a comparison of REALs", Predicates.TRUE)
                : super.compared(value.has(Fragment.Trait.SUBQUERY) ? collated(value, type) : value, type);
    }

    @Override
    public Fragment cast(CastOperand cast, Fragment value) {
        CommonCasts.requireNoInfiniteDate(this, cast);
        Fragment converted = cast.value().type().equals(cast.type()) ? value : SqliteCasts.write(this, cast, value);
        return converted == null ? super.cast(cast, value) : collated(converted, cast.type());
    }

    @Override
    public Operand implied(Operand expression) {
        Operand text = SqliteCollations.named(SqliteLike.matching(SqliteCollations.matching(this, expression)));
        return numbers.entering(SqliteDates.shift(this, SqliteDates.comparedAsDays(SqliteCasts.rounding(text))));
    }

    /** A number that overflows turns to floating point or an infinity, and only the exact SQL tests for that. */
    @Override
    public boolean neverFails(Operand operator) {
        return approximates()
                && operator instanceof ArithmeticOperand arithmetic
                && arithmetic.type().isNumeric()
                && !arithmetic.operator().divides();
    }

    @Override
    public Fragment arithmetic(ArithmeticOperand arithmetic, Fragment left, Fragment right) {
        return overflow.checked(arithmetic, left, right, (first, second) -> operation(arithmetic, first, second));
    }

    private Fragment operation(ArithmeticOperand arithmetic, Fragment left, Fragment right) {
        if (arithmetic.left().type().equals(Type.DATE)) {
            return SqliteDates.arithmetic(this, arithmetic, left, right);
        }
        if (!arithmetic.type().isNumeric()) {
            throw unsupported(
                    "this arithmetic on times", "it has no intervals, beyond adding a constant one", arithmetic);
        }
        if (arithmetic.operator().divides()
                && arithmetic.onZero() == ZeroDivisor.IEEE
                && SqliteCalls.mayBeZero(arithmetic.right())) {
            approximate("this division", "it has no NaN, which is what 0 / 0 gives here", arithmetic);
        }
        return numbers.fitted(arithmetic, super.arithmetic(arithmetic, left, right));
    }

    @Override
    ZeroDivisor onZero(ArithmeticOperand division) {
        return ZeroDivisor.NULL;
    }

    @Override
    Fragment division(ArithmeticOperand division, Fragment left, Fragment right) {
        return numbers.division(division, left, right);
    }

    @Override
    public Fragment like(LikePredicate like, Fragment value, Fragment pattern) {
        return SqliteLike.write(this, like, value, pattern);
    }

    @Override
    public @Nullable Fragment frame(WindowCall call, Function<Operand, Fragment> write) {
        WindowFrame frame = call.frame();
        if (frame.unit() == WindowFrame.Unit.RANGE && (frame.startOffset() != null || frame.endOffset() != null)) {
            Operand key = call.orderBy().get(0).value();
            if (key.type().isExactNumeric() && digits.of(key).scale() > 0) {
                numbers.inFloatingPoint("this frame", call);
            }
        }
        return super.frame(call, write);
    }

    /** Its CROSS JOIN makes the left table the outer loop. */
    @Override
    public String crossJoin() {
        return "JOIN";
    }
}
