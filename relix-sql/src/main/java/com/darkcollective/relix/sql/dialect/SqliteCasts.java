package com.darkcollective.relix.sql.dialect;

import com.darkcollective.relix.analysis.function.ScalarFunction;
import com.darkcollective.relix.ast.AstNode;
import com.darkcollective.relix.ast.Operand;
import com.darkcollective.relix.ast.Type;
import com.darkcollective.relix.ast.TypeKind;
import com.darkcollective.relix.ast.internal.Lists;
import com.darkcollective.relix.ast.operand.CastOperand;
import com.darkcollective.relix.ast.operand.FunctionCall;
import com.darkcollective.relix.ast.operand.FunctionTraits;
import com.darkcollective.relix.sql.text.Fragment;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * The casts that SQLite's CAST gets wrong: it truncates, checks no range, reads a date as a number, and makes 0 of any
 * text. In a template {@code {0}} is the value and {@code {1}} raises an error.
 */
final class SqliteCasts {
    static final ScalarFunction ROUNDING = CallWriter.internal("round text");

    /** Veltkamp's rounding of a double to 24 bits. */
    static final String SINGLE = "COALESCE({0} * 536870913.0 - ({0} * 536870913.0 - {0}), {0})";

    private static final String IF_A_NUMBER =
            "CASE WHEN CAST({0} AS NUMERIC) = {0} THEN %s WHEN {0} IS NOT NULL THEN {1} END";

    private SqliteCasts() {}

    /** A cast of text to an integer that rounds it, as a call of {@link #ROUNDING}. Any other expression stays. */
    static Operand rounding(Operand expression) {
        Operand direct = CommonCasts.roundingText(expression);
        return direct.equals(expression)
                ? expression
                : new FunctionCall(
                        ROUNDING, direct.operands(), FunctionTraits.PURE.asFailing(), direct.type(), direct.location());
    }

    static Fragment rounded(Sqlite sqlite, FunctionCall call, Fragment text) {
        String whole = IF_A_NUMBER.formatted("IIF(CAST({0} AS INTEGER) = {0}, CAST({0} AS INTEGER), ROUND({0}))");
        return sqlite.castTo(call.type(), sqlite.numbers.inRange(call, fill(sqlite, whole, text, call)), call);
    }

    /** The converted value, or null where CAST is right. */
    static @Nullable Fragment write(Sqlite sqlite, CastOperand cast, Fragment value) {
        Type from = cast.value().type();
        Type to = cast.type();
        if (to.equals(Type.REAL)) {
            sqlite.approximate("a cast to REAL", "it has no single precision", cast);
        }
        if (to.kind() == TypeKind.CHAR && !from.isText()) {
            Operand text = new CastOperand(cast.value(), Type.STRING, cast.location());
            return sqlite.cast(new CastOperand(text, to, cast.location()), sqlite.cast((CastOperand) text, value));
        }
        if (from.isText() && (to.equals(Type.TIMESTAMP) || to.equals(Type.TIMESTAMPTZ))) {
            return timestamp(sqlite, cast, value);
        }
        String template = from.isText() ? fromText(sqlite, cast) : between(sqlite, cast);
        if (template == null) {
            return null;
        }
        Fragment converted = template.equals("{0}") ? value : fill(sqlite, template, value, cast);
        Fragment checked = from.alwaysCastsTo(to) ? converted : sqlite.numbers.inRange(cast, converted);
        return to.isInteger() && from.isNumeric() && !from.isInteger() ? sqlite.castTo(to, checked, cast) : checked;
    }

    private static Fragment fill(Sqlite sqlite, String template, Fragment value, Operand cast) {
        return sqlite.fill(
                template, List.of(value, sqlite.raise("the value is not a valid " + cast.type())), "this cast", cast);
    }

    private static @Nullable String fromText(Sqlite sqlite, CastOperand cast) {
        Type to = cast.type();
        return switch (to.kind()) {
            case SMALLINT, INTEGER, BIGINT ->
                "CASE WHEN CAST({0} AS INTEGER) = {0} AND {0} NOT GLOB '*[.eE]*' THEN CAST({0} AS INTEGER) WHEN {0} IS NOT NULL THEN {1} END";
            case DECIMAL -> {
                if (Digits.of(to).precision() > SqliteNumbers.EXACT_DIGITS) {
                    sqlite.numbers.inFloatingPoint("a cast of text to " + to, cast);
                }
                yield IF_A_NUMBER.formatted(to.precision() == 0 ? "CAST({0} AS NUMERIC)" : rounded(to));
            }
            case REAL, DOUBLE ->
                IF_A_NUMBER.formatted(
                        "CAST({0} AS REAL) WHEN LOWER(TRIM({0})) IN ('inf', '+inf', 'infinity', '+infinity') THEN 9E999 WHEN LOWER(TRIM({0})) IN ('-inf', '-infinity') THEN -9E999");
            case DATE ->
                "CASE WHEN DATE(SUBSTR(TRIM({0}), 1, 10)) = SUBSTR(TRIM({0}), 1, 10) AND TRIM({0}) NOT GLOB '??????????*[^-+:. 0-9TZ]*' THEN SUBSTR(TRIM({0}), 1, 10) WHEN {0} IS NOT NULL THEN {1} END";
            case TIME ->
                "CASE WHEN TIME({0}) IS NOT NULL AND {0} NOT GLOB '*[^:.0-9]*' THEN TIME(SUBSTR({0}, 1, 8)) || RTRIM(SUBSTR({0}, 9), '0.') WHEN {0} IS NOT NULL THEN {1} END";
            case BOOLEAN ->
                "CASE WHEN LOWER(TRIM({0})) IN ('t', 'tr', 'tru', 'true', 'y', 'ye', 'yes', 'on', '1') THEN TRUE WHEN LOWER(TRIM({0})) IN ('f', 'fa', 'fal', 'fals', 'false', 'n', 'no', 'of', 'off', '0') THEN FALSE WHEN {0} IS NOT NULL THEN {1} END";
            default -> null;
        };
    }

    /** A plain timestamp drops the offset that its text has. An instant is moved by it, to UTC. */
    private static Fragment timestamp(Sqlite sqlite, CastOperand cast, Fragment text) {
        Fragment zone = fill(sqlite, "LTRIM(SUBSTR({0}, 12), '0123456789:. ')", text, cast);
        Fragment local =
                sqlite.fill("RTRIM(SUBSTR({0}, 1, LENGTH({0}) - LENGTH({1})))", List.of(text, zone), "this cast", cast);
        String moved =
                "DATETIME(SUBSTR({1}, 1, 19) || CASE LENGTH({2}) WHEN 3 THEN {2} || ':00' WHEN 5 THEN SUBSTR({2}, 1, 3) || ':' || SUBSTR({2}, 4) ELSE {2} END)";
        return sqlite.fill(
                "CASE WHEN DATE(SUBSTR({0}, 1, 10)) = SUBSTR({0}, 1, 10) AND " + moved + " IS NOT NULL THEN "
                        + (cast.type().equals(Type.TIMESTAMP) ? "DATETIME(SUBSTR({1}, 1, 19))" : moved)
                        + " || RTRIM(SUBSTR({1}, 20), '0.') WHEN {0} IS NOT NULL THEN {3} END",
                List.of(text, local, zone, sqlite.raise("the value is not a valid " + cast.type())),
                "this cast",
                cast);
    }

    private static @Nullable String between(Sqlite sqlite, CastOperand cast) {
        Type from = cast.value().type();
        Type to = cast.type();
        Digits digits = sqlite.digits.of(cast.value());
        return switch (to.kind()) {
            case SMALLINT, INTEGER, BIGINT ->
                from.isFloatingPoint()
                        ? "CASE WHEN ABS({0} - TRUNC({0})) = 0.5 THEN 2 * ROUND({0} / 2.0) ELSE ROUND({0}) END"
                        : Lists.any(cast.value().operands(), sqlite.digits::isPresumed) && !from.isInteger()
                                ? "IIF(TYPEOF({0}) = 'integer', {0}, ROUND({0}))"
                                : from.kind() == TypeKind.DECIMAL && digits.scale() > 0 ? "ROUND({0})" : "{0}";
            case DECIMAL -> {
                if (from.isFloatingPoint()) {
                    CommonCasts.requireNoDecimalFunction(sqlite, cast);
                    String shown = "CAST(PRINTF('%." + (from.equals(Type.REAL) ? 5 : 14) + "e', {0}) AS REAL)";
                    yield "CASE WHEN {0} IS NOT NULL THEN "
                            + (to.precision() == 0 ? shown : rounded(to).replace("{0}", shown)) + " END";
                }
                yield to.precision() == 0 || digits.scale() <= to.scale() ? "{0}" : rounded(to);
            }
            case DOUBLE -> from.equals(Type.REAL) ? SINGLE : null;
            case BOOLEAN -> "({0} <> 0)";
            case DATE -> "SUBSTR({0}, 1, 10)";
            case TIME -> "SUBSTR({0}, 12)";
            case TIMESTAMP, TIMESTAMPTZ -> from.equals(Type.DATE) ? "DATETIME({0})" : "{0}";
            case STRING -> text(sqlite, cast, digits);
            default -> null;
        };
    }

    private static @Nullable String text(Sqlite sqlite, CastOperand cast, Digits digits) {
        Type from = cast.value().type();
        if (from.isFloatingPoint()) {
            showsFloatingPoint(sqlite, cast);
            return "RTRIM(REPLACE(REPLACE(CAST({0} AS REAL) || 'e', '.0e', 'e'), 'Inf', 'Infinity'), 'e')";
        }
        if (from.kind() != TypeKind.DECIMAL) {
            return from.equals(Type.TIMESTAMPTZ)
                    ? "({0} || '+00')"
                    : from.equals(Type.BOOLEAN) ? "CASE {0} WHEN TRUE THEN 'true' WHEN FALSE THEN 'false' END" : null;
        }
        if (from.equals(Type.NUMBER) && digits.scale() > 0) {
            sqlite.approximate("the text of a NUMBER", "it does not know how many zeros end one", cast);
            return null;
        }
        return "CASE TYPEOF({0}) WHEN 'integer' THEN {0} || '" + (digits.scale() == 0 ? "" : ".")
                + "0".repeat(digits.scale()) + "' WHEN 'real' THEN PRINTF('%." + digits.scale() + "f', {0}) END";
    }

    static void showsFloatingPoint(Sqlite sqlite, AstNode node) {
        sqlite.approximate("the text of a floating-point number", "it shows other digits", node);
    }

    /** A half, as in 1.005, may be held as a little less. The factor lifts it, and moves no other digit. */
    private static String rounded(Type to) {
        return "ROUND({0} * 1.0000000000000004, " + to.scale() + ")";
    }
}
