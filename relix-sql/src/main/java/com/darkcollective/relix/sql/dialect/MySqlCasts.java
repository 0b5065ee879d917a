package com.darkcollective.relix.sql.dialect;

import com.darkcollective.relix.ast.Type;
import com.darkcollective.relix.ast.TypeKind;
import com.darkcollective.relix.ast.operand.CastOperand;
import com.darkcollective.relix.sql.text.Fragment;
import com.darkcollective.relix.sql.text.Precedence;
import java.util.List;

/** Casts on MySQL, whose own give 0, NULL or the nearest value that fits where the plan's fail. */
final class MySqlCasts {
    private static final String INTEGER = "^[[:space:]]*[-+]?[0-9]+[[:space:]]*$";
    private static final String NUMBER = "^ *[-+]?([0-9]+[.]?[0-9]*|[.][0-9]+)([eE][-+]?[0-9]+)? *$";

    /** It goes into a template, where a count in braces would be an argument. */
    private static final String MOMENT =
            "^ *[0-9][0-9][0-9][0-9]-[0-9][0-9]?-[0-9][0-9]?([ T][0-9][0-9]?:[0-9][0-9](:[0-9][0-9]([.][0-9]+)?)?)? *$";

    private final Dialect dialect;
    private final MySqlNumbers numbers;

    MySqlCasts(Dialect dialect, MySqlNumbers numbers) {
        this.dialect = dialect;
        this.numbers = numbers;
    }

    /** A cast to anything but text. */
    Fragment write(CastOperand cast, Fragment value) {
        Type from = cast.value().type();
        Type to = cast.type();
        if (from.isText()) {
            return parsed(cast, value);
        }
        if (to.equals(Type.BOOLEAN)) {
            return Fragment.binary(Precedence.COMPARISON, value, "<>", Fragment.atom("0"));
        }
        if (to.isInteger()) {
            return from.equals(Type.BOOLEAN) || (!cast.mayFail() && from.isInteger())
                    ? value
                    : integer(from.isInteger() ? value : Fragment.call("ROUND", value), cast);
        }
        if (to.kind() == TypeKind.DECIMAL) {
            if (from.isFloatingPoint()) {
                CommonCasts.requireNoDecimalFunction(dialect, cast);
                dialect.approximate("this " + from + " as a decimal", "it keeps other digits", cast);
            }
            return to.equals(Type.NUMBER) && from.isExactNumeric() ? value : decimal(value, cast);
        }
        return to.equals(Type.REAL) ? numbers.single(value, cast) : dialect.castTo(to, value, cast);
    }

    private Fragment integer(Fragment whole, CastOperand cast) {
        Fragment converted = dialect.castTo(cast.type(), whole, cast);
        long largest = MySqlNumbers.largest(cast.type());
        String outside = "{0} < " + (-largest - 1) + " OR {0} >= " + Long.toUnsignedString(largest + 1);
        return cast.mayFail()
                ? dialect.failing(outside, List.of(whole), cast.type() + " is out of range", converted, cast)
                : converted;
    }

    private Fragment decimal(Fragment value, CastOperand cast) {
        Digits digits = Digits.of(cast.type());
        if (!MySqlNumbers.holds(digits)) {
            numbers.tooLong("a cast to " + cast.type(), cast);
            return MySqlNumbers.as(digits, value);
        }
        Fragment converted = MySqlNumbers.as(digits, value);
        return cast.mayFail() && numbers.digits.mayOverflow(cast)
                ? numbers.within(digits.whole(), MySqlNumbers.as(digits.wider(1), value), converted, cast)
                : converted;
    }

    private Fragment parsed(CastOperand cast, Fragment text) {
        Type to = cast.type();
        Fragment trimmed = Fragment.call("TRIM", text);
        return switch (to.kind()) {
            case SMALLINT, INTEGER, BIGINT ->
                matching(INTEGER, text, integer(MySqlNumbers.as(new Digits(20, 0), text), cast), cast);
            case DECIMAL -> matching(NUMBER, text, decimal(text, cast), cast);
            case REAL -> matching(NUMBER, text, numbers.single(text, cast), cast);
            case DOUBLE -> matching(NUMBER, text, dialect.castTo(to, text, cast), cast);
            case BOOLEAN ->
                matching(
                        "(?i)^ *(t|tr|tru|true|y|ye|yes|on|1|f|fa|fal|fals|false|n|no|of|off|0) *$",
                        text,
                        Fragment.atom("(", trimmed, " REGEXP '(?i)^(t|y|on|1)')"),
                        cast);
            case DATE, TIMESTAMP -> {
                // Arithmetic gives NULL for the zero dates that some modes let through.
                Fragment moment = dialect.castTo(to, trimmed, cast);
                yield dialect.failing(
                        "{0} NOT REGEXP '" + MOMENT + "' OR {0} IS NOT NULL AND TO_DAYS({1}) IS NULL",
                        List.of(text, moment),
                        "text is not an ISO " + to,
                        moment,
                        cast);
            }
            default -> throw dialect.unsupported("a cast of text to " + to, "it does not check what it reads", cast);
        };
    }

    private Fragment matching(String pattern, Fragment text, Fragment value, CastOperand cast) {
        return dialect.failing(
                "{0} NOT REGEXP '" + pattern + "'", List.of(text), "text is not a " + cast.type(), value, cast);
    }

    /** The text of a value that is not text. */
    Fragment text(CastOperand cast, Fragment value) {
        Type from = cast.value().type();
        return MySqlText.exact(
                switch (from.kind()) {
                    case SMALLINT, INTEGER, BIGINT, DATE -> value;
                    case BOOLEAN ->
                        Fragment.atom(
                                "CASE ",
                                value.atLeast(Precedence.ATOM),
                                " WHEN TRUE THEN 'true' WHEN FALSE THEN 'false' END");
                    case DECIMAL -> {
                        Digits digits = numbers.digits.of(cast.value());
                        if (from.equals(Type.NUMBER) && digits.scale() > 0) {
                            dialect.approximate(
                                    "the text of a NUMBER", "it does not know how many zeros end one", cast);
                            yield value;
                        }
                        yield MySqlNumbers.as(digits, value);
                    }
                    case TIME, TIMESTAMP ->
                        Fragment.atom(
                                "TRIM(TRAILING '.' FROM TRIM(TRAILING '0' FROM ",
                                dialect.castTo(from, value, cast),
                                "))");
                    default ->
                        throw dialect.unsupported(
                                "a cast of " + from + " to text", "it spells such a value in a way of its own", cast);
                });
    }
}
