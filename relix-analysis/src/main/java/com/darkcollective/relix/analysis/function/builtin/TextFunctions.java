package com.darkcollective.relix.analysis.function.builtin;

import static com.darkcollective.relix.analysis.function.builtin.Family.STRICT;
import static com.darkcollective.relix.analysis.function.builtin.Family.scalar;
import static com.darkcollective.relix.analysis.function.builtin.Family.strict;
import static com.darkcollective.relix.analysis.function.builtin.Parameter.INTEGER;
import static com.darkcollective.relix.analysis.function.builtin.Parameter.TEXT;
import static com.darkcollective.relix.analysis.function.builtin.Shape.takes;
import static com.darkcollective.relix.ast.operand.FunctionProperty.CHANGES_CASE;
import static com.darkcollective.relix.ast.operand.FunctionProperty.NEVER_FOLDED;
import static com.darkcollective.relix.ast.operand.FunctionProperty.PORTABLE;

import com.darkcollective.relix.analysis.coercion.CommonTypes;
import com.darkcollective.relix.analysis.function.ScalarFunction;
import com.darkcollective.relix.analysis.function.Signature;
import com.darkcollective.relix.ast.Operand;
import com.darkcollective.relix.ast.Type;
import com.darkcollective.relix.ast.internal.Lists;
import com.darkcollective.relix.ast.operand.FunctionTraits;
import java.util.List;
import java.util.Objects;
import java.util.function.IntUnaryOperator;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** Functions of text. Lengths and positions count code points, from 1. */
public final class TextFunctions {
    public static final Family FAMILY = new Family();

    /** DuckDB's UPPER turns ß into ẞ, so a noncharacter stands in for it. Spark's may lengthen a letter, so each is changed alone. */
    public static final ScalarFunction UPPER =
            FAMILY.add(strict("Upper", takes(TEXT).is(STRICT), a -> mapped(a.text(0), Character::toUpperCase))
                    .with(CHANGES_CASE, NEVER_FOLDED)
                    .readAs("ucase")
                    .spelled("""
                    PostgreSQL,SQLite UPPER({0})
                    DuckDB            REPLACE(UPPER(REPLACE({0}, 'ß', CHR(64976))), CHR(64976), 'ß')
                    Spark             ARRAY_JOIN(TRANSFORM(SPLIT({0}, ''), c -> IF(LENGTH(UPPER(c)) = 1, UPPER(c), IF(LENGTH(INITCAP(c)) = 1, INITCAP(c), c))), '')
                    MySQL             UPPER({0})
                    """));

    public static final ScalarFunction CAPITALS = FAMILY.add(strict(
                    "Capitals",
                    takes(TEXT).is(STRICT),
                    a -> mapped(a.text(0).replace('ß', 'ẞ'), Character::toUpperCase))
            .with(CHANGES_CASE, NEVER_FOLDED)
            .readAs("DuckDB:upper", "DuckDB:ucase")
            .spelled("""
                    PostgreSQL    UPPER(REPLACE({0}, 'ß', 'ẞ'))
                    DuckDB,SQLite UPPER({0})
                    Spark         ARRAY_JOIN(TRANSFORM(SPLIT(REPLACE({0}, 'ß', 'ẞ'), ''), c -> IF(LENGTH(UPPER(c)) = 1, UPPER(c), IF(LENGTH(INITCAP(c)) = 1, INITCAP(c), c))), '')
                    MySQL         REPLACE(UPPER({0}), _utf8mb4'ß', _utf8mb4'ẞ')
                    """));

    public static final ScalarFunction LOWER =
            FAMILY.add(strict("Lower", takes(TEXT).is(STRICT), a -> mapped(a.text(0), Character::toLowerCase))
                    .with(CHANGES_CASE, NEVER_FOLDED)
                    .readAs("lcase")
                    .spelled("""
                    PostgreSQL,DuckDB,SQLite LOWER({0})
                    Spark                    LOWER(TRANSLATE({0}, 'İΣ', 'iσ'))
                    MySQL                    LOWER({0})
                    """));

    public static final ScalarFunction LENGTH =
            FAMILY.add(strict("Length", takes(TEXT).returns(Type.INTEGER).is(STRICT), a -> length(a.text(0)))
                    .with(PORTABLE)
                    .readAs("char_length", "character_length", "len")
                    .spelled("""
                    PostgreSQL,DuckDB,SQLite,Spark   LENGTH({0})
                    PostgreSQL [as char_length]      CHAR_LENGTH({0})
                    PostgreSQL [as character_length] CHARACTER_LENGTH({0})
                    MySQL                            CHAR_LENGTH({0})
                    """));

    /** Only an engine knows the value. */
    public static final ScalarFunction CURRENT_USER = FAMILY.add(
            ScalarFunction.of("CurrentUser", takes().returns(Type.STRING).is(Family.LEAKPROOF))
                    .readAs("current_user")
                    .spelled("PostgreSQL,DuckDB,Spark CURRENT_USER"));

    public static final ScalarFunction ASCII = FAMILY.add(strict(
                    "Ascii",
                    takes(TEXT).returns(Type.INTEGER).is(STRICT),
                    a -> a.text(0).isEmpty() ? 0L : (long) a.text(0).codePointAt(0))
            .spelled("""
                    PostgreSQL,DuckDB,Spark ASCII({0})
                    SQLite                  CASE WHEN {0} = '' THEN 0 ELSE UNICODE({0}) END
                    MySQL                   ORD(CONVERT({0} USING utf32))
                    """));

    public static final ScalarFunction CHR = FAMILY.add(
            strict("Chr", takes(INTEGER).returns(Type.STRING).is(Family.STRICT.asFailing()), TextFunctions::character)
                    .spelled("""
                    PostgreSQL    CHR({0})
                    DuckDB        CHR(CAST({0} AS INTEGER))
                    SQLite        CASE WHEN {0} IS NOT NULL THEN CHAR({0}) END
                    MySQL         CASE WHEN {0} IS NOT NULL THEN CHAR({0} USING utf32) END
                    MySQL [fails] {0} < 1 OR {0} > 1114111 OR {0} BETWEEN 55296 AND 57343
                    """));

    public static final ScalarFunction CONCAT_WS =
            FAMILY.add(scalar("ConcatWs", TextFunctions::separatedSignature, TextFunctions::separated)
                    .readAs("concat_ws")
                    .spelled("PostgreSQL,DuckDB,SQLite,Spark,MySQL CONCAT_WS({*})"));

    public static final ScalarFunction CONCAT =
            FAMILY.add(strict("Concat", TextFunctions::concatSignature, TextFunctions::concat)
                    .with(PORTABLE)
                    .spelled("""
                    PostgreSQL,DuckDB,SQLite,Spark {||}
                    MySQL                          CONCAT({*})
                    """));

    public static final ScalarFunction SUBSTRING = FAMILY.add(strict(
                    "Substring",
                    takes(TEXT, INTEGER, INTEGER).optional(1).is(STRICT).failsBelow(2, 0),
                    TextFunctions::substring)
            .with(PORTABLE)
            .cases(Cases.POSITIVE_SECOND)
            .spelled("""
                    PostgreSQL                          SUBSTR({0}, {1})
                    PostgreSQL                          SUBSTR({0}, {1}, {2})
                    PostgreSQL [as substring]           SUBSTRING({*})
                    DuckDB,SQLite,Spark,MySQL           SUBSTR({0}, CASE WHEN {1} < 1 THEN 1 ELSE {1} END)
                    DuckDB,SQLite,Spark,MySQL           SUBSTR({0}, CASE WHEN {1} < 1 THEN 1 ELSE {1} END, CASE WHEN {1} >= 1 THEN {2} WHEN {1} + {2} < 1 THEN 0 ELSE {1} + {2} - 1 END)
                    DuckDB,SQLite,Spark,MySQL [forward] SUBSTR({*})
                    DuckDB,SQLite,Spark,MySQL [fails]   {2} < 0 AND {0} IS NOT NULL AND {1} IS NOT NULL
                    """));

    private TextFunctions() {}

    private static String mapped(String text, IntUnaryOperator change) {
        int[] points = text.codePoints().map(change).toArray();
        return new String(points, 0, points.length);
    }

    static long length(String text) {
        return text.codePointCount(0, text.length());
    }

    /** Any value can be written as text. The result has the collation of the arguments that have one. */
    private static @Nullable Signature concatSignature(List<Operand> arguments) {
        Type texts = CommonTypes.ofAll(
                arguments.stream().filter(each -> each.type().isText()).toList());
        if (arguments.isEmpty() || texts == null) {
            return null;
        }
        Type result = texts.collation().isEmpty() ? Type.STRING : texts;
        return new Signature(
                Lists.map(arguments, each -> each.type().isPlainText() && result.isPlainText() ? each.type() : result),
                result,
                STRICT);
    }

    private static Object concat(Arguments arguments) {
        return IntStream.range(0, arguments.count()).mapToObj(arguments::text).collect(Collectors.joining());
    }

    /** Positions before the first count against the length. */
    private static Object substring(Arguments arguments) {
        int[] points = arguments.text(0).codePoints().toArray();
        long start = arguments.integer(1);
        long end = points.length + 1L;
        if (arguments.count() == 3) {
            long length = arguments.integer(2);
            if (length < 0) {
                throw new IllegalArgumentException("a substring cannot have a negative length");
            }
            if (start < end - length) {
                end = start + length;
            }
        }
        start = Math.max(start, 1);
        return start >= end ? "" : new String(points, (int) start - 1, (int) (end - start));
    }

    private static Object character(Arguments arguments) {
        long point = arguments.integer(0);
        if (point < 1 || point > Character.MAX_CODE_POINT || Character.getType((int) point) == Character.SURROGATE) {
            throw new IllegalArgumentException("no character has the number " + point);
        }
        return Character.toString((int) point);
    }

    private static @Nullable Signature separatedSignature(List<Operand> arguments) {
        Signature joined = arguments.size() < 2 ? null : concatSignature(arguments);
        return joined == null
                ? null
                : new Signature(
                        Lists.zip(
                                arguments,
                                joined.parameters(),
                                (each, type) -> each.type().equals(Type.BPCHAR) ? Type.BPCHAR : type),
                        joined.result(),
                        FunctionTraits.PURE);
    }

    private static @Nullable Object separated(List<@Nullable Object> values, Type result) {
        return values.get(0) instanceof String separator
                ? values.stream()
                        .skip(1)
                        .filter(Objects::nonNull)
                        .map(String::valueOf)
                        .collect(Collectors.joining(separator))
                : null;
    }
}
