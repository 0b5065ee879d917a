package com.darkcollective.relix.analysis.function.builtin;

import static com.darkcollective.relix.analysis.function.builtin.Family.STRICT;
import static com.darkcollective.relix.analysis.function.builtin.Family.strict;
import static com.darkcollective.relix.analysis.function.builtin.Parameter.INTEGER;
import static com.darkcollective.relix.analysis.function.builtin.Parameter.TEXT;
import static com.darkcollective.relix.analysis.function.builtin.Shape.takes;
import static com.darkcollective.relix.analysis.function.builtin.TextFunctions.length;
import static com.darkcollective.relix.ast.operand.FunctionProperty.NEVER_FOLDED;
import static com.darkcollective.relix.ast.operand.FunctionProperty.PORTABLE;

import com.darkcollective.relix.analysis.function.ScalarFunction;
import com.darkcollective.relix.ast.Type;
import java.util.regex.Pattern;

/** Functions that search, cut and pad text. Lengths and positions count code points, from 1. */
public final class TextEditingFunctions {
    private static final long LONGEST_RESULT = 1 << 28;
    private static final long LONGEST_PADDING = 1 << 20;

    public static final Family FAMILY = new Family();

    public static final ScalarFunction TRIM =
            FAMILY.add(strict("Trim", takes(TEXT, TEXT).optional(1).is(STRICT), a -> trim(a, true, true))
                    .with(PORTABLE)
                    .readAs("btrim")
                    .spelled("""
                    PostgreSQL,DuckDB,SQLite,Spark TRIM({0})
                    PostgreSQL                     BTRIM({0}, {1})
                    DuckDB,SQLite                  TRIM({0}, {1})
                    Spark                          TRIM(BOTH {1} FROM {0})
                    MySQL                          TRIM({0})
                    """));

    public static final ScalarFunction LTRIM =
            FAMILY.add(strict("LTrim", takes(TEXT, TEXT).optional(1).is(STRICT), a -> trim(a, true, false))
                    .with(PORTABLE)
                    .spelled("""
                    PostgreSQL,DuckDB,SQLite,Spark LTRIM({0})
                    PostgreSQL,DuckDB,SQLite       LTRIM({0}, {1})
                    Spark                          TRIM(LEADING {1} FROM {0})
                    MySQL                          LTRIM({0})
                    """));

    public static final ScalarFunction RTRIM =
            FAMILY.add(strict("RTrim", takes(TEXT, TEXT).optional(1).is(STRICT), a -> trim(a, false, true))
                    .with(PORTABLE)
                    .spelled("""
                    PostgreSQL,DuckDB,SQLite,Spark RTRIM({0})
                    PostgreSQL,DuckDB,SQLite       RTRIM({0}, {1})
                    Spark                          TRIM(TRAILING {1} FROM {0})
                    MySQL                          RTRIM({0})
                    """));

    public static final ScalarFunction LEFT =
            FAMILY.add(strict("Left", takes(TEXT, INTEGER).is(STRICT), a -> slice(a.text(0), 0, count(a)))
                    .spelled("""
                    PostgreSQL,DuckDB LEFT({0}, {1})
                    SQLite            SUBSTR({0}, 1, CASE WHEN {1} < 0 THEN MAX(LENGTH({0}) + {1}, 0) ELSE {1} END)
                    Spark             LEFT({0}, CASE WHEN {1} < 0 THEN LENGTH({0}) + {1} ELSE {1} END)
                    MySQL             LEFT({0}, CASE WHEN {1} < 0 THEN CHAR_LENGTH({0}) + {1} ELSE {1} END)
                    """));

    public static final ScalarFunction RIGHT = FAMILY.add(strict(
                    "Right",
                    takes(TEXT, INTEGER).is(STRICT),
                    a -> slice(a.text(0), length(a.text(0)) - count(a), Long.MAX_VALUE))
            .spelled("""
                    PostgreSQL,DuckDB RIGHT({0}, {1})
                    SQLite            SUBSTR({0}, CASE WHEN {1} < 0 THEN 1 - {1} ELSE MAX(LENGTH({0}) - {1}, 0) + 1 END)
                    Spark             RIGHT({0}, CASE WHEN {1} < 0 THEN LENGTH({0}) + {1} ELSE {1} END)
                    MySQL             RIGHT({0}, CASE WHEN {1} < 0 THEN CHAR_LENGTH({0}) + {1} ELSE {1} END)
                    """));

    public static final ScalarFunction SUBSTR = FAMILY.add(
            strict("Substr", takes(TEXT, INTEGER, INTEGER).optional(1).is(STRICT), TextEditingFunctions::substr)
                    .spelled("""
                    PostgreSQL,SQLite,Spark SUBSTR({0}, CASE WHEN {1} > 0 THEN {1} WHEN {1} = 0 OR LENGTH({0}) + {1} < 0 THEN 1 ELSE LENGTH({0}) + {1} + 1 END)
                    PostgreSQL              CASE WHEN {1} = 0 THEN LEFT({0}, GREATEST({2} - 1, 0 * {2})) WHEN {2} >= 0 THEN LEFT(CASE WHEN {1} > 0 THEN SUBSTR({0}, {1}) ELSE RIGHT({0}, -{1}) END, {2}) ELSE RIGHT(LEFT({0}, CASE WHEN {1} > 0 THEN {1} - 1 ELSE {1} END), -{2}) END
                    DuckDB                  SUBSTR({0}, {1})
                    DuckDB                  SUBSTR({0}, {1}, {2})
                    SQLite                  SUBSTR({0}, CASE WHEN {1} < 0 THEN MAX({1} + LENGTH({0}), 0) + 1 ELSE MIN({1}, LENGTH({0}) + 1) END, {2})
                    Spark                   CASE WHEN {1} = 0 THEN LEFT({0}, {2} - 1) WHEN {2} >= 0 THEN LEFT(CASE WHEN {1} > 0 THEN SUBSTR({0}, {1}) ELSE RIGHT({0}, -{1}) END, {2}) ELSE RIGHT(LEFT({0}, CASE WHEN {1} > 0 THEN {1} - 1 ELSE LENGTH({0}) + {1} END), -{2}) END
                    MySQL                   SUBSTR({0}, CASE WHEN {1} = 0 OR CHAR_LENGTH({0}) + {1} < 0 THEN 1 ELSE {1} END)
                    """));

    public static final ScalarFunction POSITION = FAMILY.add(
            strict("Position", takes(TEXT, TEXT).returns(Type.INTEGER).is(STRICT), TextEditingFunctions::position)
                    .with(PORTABLE)
                    .readAs("strpos", "instr")
                    .spelled("""
                    PostgreSQL,DuckDB  STRPOS({0}, {1})
                    SQLite,Spark,MySQL INSTR({0}, {1})
                    """));

    public static final ScalarFunction STARTS_WITH = FAMILY.add(strict(
                    "StartsWith",
                    takes(TEXT, TEXT).returns(Type.BOOLEAN).is(STRICT.asLeakproof()),
                    a -> a.text(0).startsWith(a.text(1)))
            .with(PORTABLE)
            .readAs("starts_with", "prefix")
            .spelled("""
                    PostgreSQL,DuckDB STARTS_WITH({0}, {1})
                    SQLite            (INSTR({0}, {1}) = 1)
                    Spark             STARTSWITH({0}, {1})
                    MySQL             (INSTR({0}, {1}) = 1)
                    """));

    public static final ScalarFunction ENDS_WITH = FAMILY.add(strict(
                    "EndsWith",
                    takes(TEXT, TEXT).returns(Type.BOOLEAN).is(STRICT),
                    a -> a.text(0).endsWith(a.text(1)))
            .readAs("ends_with", "suffix")
            .spelled("""
                    PostgreSQL,Spark (RIGHT({0}, LENGTH({1})) = {1})
                    DuckDB           ENDS_WITH({0}, {1})
                    SQLite           (SUBSTR({0}, LENGTH({0}) - LENGTH({1}) + 1) = {1})
                    MySQL            (RIGHT({0}, CHAR_LENGTH({1})) = {1})
                    """));

    public static final ScalarFunction REPLACE = FAMILY.add(strict(
                    "Replace",
                    takes(TEXT, TEXT, TEXT).is(STRICT),
                    a -> a.text(1).isEmpty() ? a.text(0) : a.text(0).replace(a.text(1), a.text(2)))
            .with(NEVER_FOLDED, PORTABLE)
            .spelled("PostgreSQL,DuckDB,SQLite,Spark,MySQL REPLACE({0}, {1}, {2})"));

    public static final ScalarFunction REVERSE = FAMILY.add(strict(
                    "Reverse",
                    takes(TEXT).is(STRICT),
                    a -> new StringBuilder(a.text(0)).reverse().toString())
            .spelled("PostgreSQL,DuckDB,Spark,MySQL REVERSE({0})"));

    public static final ScalarFunction REPEAT = FAMILY.add(strict(
                    "Repeat",
                    takes(TEXT, INTEGER).is(STRICT).failsOutside(1, 0, 1),
                    a -> repeat(a.text(0), a.integer(1)))
            .with(NEVER_FOLDED)
            .spelled("""
                    PostgreSQL,DuckDB,Spark,MySQL REPEAT({0}, {1})
                    SQLite                        REPLACE(HEX(ZEROBLOB({1})) || SUBSTR({1}, 1, 0), '00', {0})
                    """));

    public static final ScalarFunction LPAD = FAMILY.add(strict(
                    "LPad",
                    takes(TEXT, INTEGER, TEXT).optional(1).is(STRICT).failsOutside(1, 0, LONGEST_PADDING),
                    a -> padding(a) + slice(a.text(0), 0, a.integer(1)))
            .with(NEVER_FOLDED)
            .cases(Cases.EMPTY_THIRD)
            .spelled("""
                    PostgreSQL,DuckDB,Spark LPAD({0}, {1}, ' ')
                    PostgreSQL,DuckDB,Spark LPAD({0}, {1}, {2})
                    SQLite                  SUBSTR(REPLACE(HEX(ZEROBLOB({1} - LENGTH({0}))), '00', ' ') || {0}, 1, MAX({1}, 0))
                    SQLite                  SUBSTR(SUBSTR(REPLACE(HEX(ZEROBLOB({1})), '00', {2}), 1, MAX({1} - LENGTH({0}), 0)) || {0}, 1, MAX({1}, 0))
                    DuckDB [empty]          LPAD({0}, CASE WHEN {2} = '' AND {1} > LENGTH({0}) THEN CAST(LENGTH({0}) AS INTEGER) ELSE CAST({1} AS INTEGER) END, {2})
                    MySQL                   LPAD({0}, GREATEST({1}, 0), ' ')
                    MySQL                   LPAD({0}, GREATEST({1}, 0), {2})
                    MySQL [empty]           CASE WHEN LENGTH({2}) = 0 THEN LEFT({0}, {1}) ELSE LPAD({0}, GREATEST({1}, 0), {2}) END
                    """));

    public static final ScalarFunction RPAD = FAMILY.add(strict(
                    "RPad",
                    takes(TEXT, INTEGER, TEXT).optional(1).is(STRICT).failsOutside(1, 0, LONGEST_PADDING),
                    a -> slice(a.text(0), 0, a.integer(1)) + padding(a))
            .with(NEVER_FOLDED)
            .cases(Cases.EMPTY_THIRD)
            .spelled("""
                    PostgreSQL,DuckDB,Spark RPAD({0}, {1}, ' ')
                    PostgreSQL,DuckDB,Spark RPAD({0}, {1}, {2})
                    SQLite                  SUBSTR({0} || REPLACE(HEX(ZEROBLOB({1})), '00', ' '), 1, MAX({1}, 0))
                    SQLite                  SUBSTR({0} || REPLACE(HEX(ZEROBLOB({1})), '00', {2}), 1, MAX({1}, 0))
                    DuckDB [empty]          RPAD({0}, CASE WHEN {2} = '' AND {1} > LENGTH({0}) THEN CAST(LENGTH({0}) AS INTEGER) ELSE CAST({1} AS INTEGER) END, {2})
                    MySQL                   RPAD({0}, GREATEST({1}, 0), ' ')
                    MySQL                   RPAD({0}, GREATEST({1}, 0), {2})
                    MySQL [empty]           CASE WHEN LENGTH({2}) = 0 THEN LEFT({0}, {1}) ELSE RPAD({0}, GREATEST({1}, 0), {2}) END
                    """));

    public static final ScalarFunction SPLIT_PART = FAMILY.add(
            strict("SplitPart", takes(TEXT, TEXT, INTEGER).is(STRICT).failsBelow(2, 1), TextEditingFunctions::splitPart)
                    .readAs("split_part")
                    .cases(Cases.EMPTY_SECOND)
                    .spelled("""
                    PostgreSQL,DuckDB,Spark SPLIT_PART({0}, {1}, {2})
                    DuckDB [empty]          CASE WHEN {1} = '' AND {2} IN (1, -1) THEN {0} WHEN {1} = '' AND {2} <> 0 THEN LEFT({0}, 0) ELSE SPLIT_PART({0}, {1}, {2}) END
                    DuckDB [fails]          {2} = 0 AND {0} IS NOT NULL AND {1} IS NOT NULL
                    """));

    private TextEditingFunctions() {}

    /** The code points between two offsets, each brought within the text. */
    private static String slice(String text, long start, long end) {
        int from = (int) Math.max(0, Math.min(start, length(text)));
        int to = (int) Math.max(from, Math.min(end, length(text)));
        return text.substring(text.offsetByCodePoints(0, from), text.offsetByCodePoints(0, to));
    }

    /** A negative count means all but that many. */
    private static long count(Arguments arguments) {
        return arguments.integer(1) < 0 ? length(arguments.text(0)) + arguments.integer(1) : arguments.integer(1);
    }

    private static String trim(Arguments arguments, boolean leading, boolean trailing) {
        String unwanted = arguments.count() == 2 ? arguments.text(1) : " ";
        int[] points = arguments.text(0).codePoints().toArray();
        int start = 0;
        int end = points.length;
        while (leading && start < end && unwanted.indexOf(points[start]) >= 0) {
            start++;
        }
        while (trailing && start < end && unwanted.indexOf(points[end - 1]) >= 0) {
            end--;
        }
        return new String(points, start, end - start);
    }

    /** A negative start counts from the end, and a negative length reads backwards. */
    private static Object substr(Arguments arguments) {
        String text = arguments.text(0);
        long position = arguments.integer(1);
        long length = arguments.count() == 3 ? arguments.integer(2) : Integer.MAX_VALUE;
        if (position == 0) {
            return slice(text, 0, length - 1);
        }
        long start = position > 0 ? Math.min(length(text), position - 1) : Math.max(length(text) + position, 0);
        return slice(text, Math.min(start, start + length), Math.max(start, start + length));
    }

    private static Object position(Arguments arguments) {
        int index = arguments.text(0).indexOf(arguments.text(1));
        return index < 0 ? 0L : arguments.text(0).codePointCount(0, index) + 1L;
    }

    private static String repeat(String text, long times) {
        if (!text.isEmpty() && times > LONGEST_RESULT / text.length()) {
            throw new ArithmeticException("the text would be too long");
        }
        return text.isEmpty() ? text : text.repeat((int) Math.max(0, times));
    }

    private static String padding(Arguments arguments) {
        String fill = arguments.count() == 3 ? arguments.text(2) : " ";
        long missing = arguments.integer(1) - length(arguments.text(0));
        return fill.isEmpty() ? "" : slice(repeat(fill, missing / length(fill) + 1), 0, missing);
    }

    private static Object splitPart(Arguments arguments) {
        long number = arguments.integer(2);
        if (number == 0) {
            throw new IllegalArgumentException("there is no part number 0");
        }
        String[] parts = arguments.text(1).isEmpty()
                ? new String[] {arguments.text(0)}
                : arguments.text(0).split(Pattern.quote(arguments.text(1)), -1);
        long index = number > 0 ? number - 1 : parts.length + number;
        return index >= 0 && index < parts.length ? parts[(int) index] : "";
    }
}
