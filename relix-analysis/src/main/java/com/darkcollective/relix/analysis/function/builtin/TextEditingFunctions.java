package com.darkcollective.relix.analysis.function.builtin;

import static com.darkcollective.relix.analysis.function.builtin.Family.STRICT;
import static com.darkcollective.relix.analysis.function.builtin.Parameter.INTEGER;
import static com.darkcollective.relix.analysis.function.builtin.Parameter.TEXT;
import static com.darkcollective.relix.analysis.function.builtin.Shape.takes;

import com.darkcollective.relix.ast.Type;
import java.util.regex.Pattern;

/** Functions that search, cut and pad text. Lengths and positions count code points, from 1. */
final class TextEditingFunctions {
    private static final long LONGEST_RESULT = 1 << 28;
    private static final long LONGEST_PADDING = 1 << 20;

    static final Family FAMILY = new Family()
            .strict("Trim", takes(TEXT, TEXT).optional(1).is(STRICT), a -> trim(a, true, true))
            .strict("LTrim", takes(TEXT, TEXT).optional(1).is(STRICT), a -> trim(a, true, false))
            .strict("RTrim", takes(TEXT, TEXT).optional(1).is(STRICT), a -> trim(a, false, true))
            .strict("Left", takes(TEXT, INTEGER).is(STRICT), a -> slice(a.text(0), 0, count(a)))
            .strict(
                    "Right",
                    takes(TEXT, INTEGER).is(STRICT),
                    a -> slice(a.text(0), length(a.text(0)) - count(a), Long.MAX_VALUE))
            .strict("Substr", takes(TEXT, INTEGER, INTEGER).optional(1).is(STRICT), TextEditingFunctions::substr)
            .strict("Position", takes(TEXT, TEXT).returns(Type.INTEGER).is(STRICT), TextEditingFunctions::position)
            .strict(
                    "StartsWith",
                    takes(TEXT, TEXT).returns(Type.BOOLEAN).is(STRICT.asLeakproof()),
                    a -> a.text(0).startsWith(a.text(1)))
            .strict(
                    "EndsWith",
                    takes(TEXT, TEXT).returns(Type.BOOLEAN).is(STRICT),
                    a -> a.text(0).endsWith(a.text(1)))
            .strict(
                    "Replace",
                    takes(TEXT, TEXT, TEXT).is(STRICT),
                    a -> a.text(1).isEmpty() ? a.text(0) : a.text(0).replace(a.text(1), a.text(2)))
            .strict(
                    "Reverse",
                    takes(TEXT).is(STRICT),
                    a -> new StringBuilder(a.text(0)).reverse().toString())
            .strict(
                    "Repeat",
                    takes(TEXT, INTEGER).is(STRICT).failsOutside(1, 0, 1),
                    a -> repeat(a.text(0), a.integer(1)))
            .strict(
                    "LPad",
                    takes(TEXT, INTEGER, TEXT).optional(1).is(STRICT).failsOutside(1, 0, LONGEST_PADDING),
                    a -> padding(a) + slice(a.text(0), 0, a.integer(1)))
            .strict(
                    "RPad",
                    takes(TEXT, INTEGER, TEXT).optional(1).is(STRICT).failsOutside(1, 0, LONGEST_PADDING),
                    a -> slice(a.text(0), 0, a.integer(1)) + padding(a))
            .strict(
                    "SplitPart",
                    takes(TEXT, TEXT, INTEGER).is(STRICT).failsBelow(2, 1),
                    TextEditingFunctions::splitPart);

    private TextEditingFunctions() {}

    private static long length(String text) {
        return text.codePointCount(0, text.length());
    }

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
