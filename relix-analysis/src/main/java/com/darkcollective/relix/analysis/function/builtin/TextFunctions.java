package com.darkcollective.relix.analysis.function.builtin;

import static com.darkcollective.relix.analysis.function.builtin.Family.STRICT;
import static com.darkcollective.relix.analysis.function.builtin.Parameter.INTEGER;
import static com.darkcollective.relix.analysis.function.builtin.Parameter.TEXT;
import static com.darkcollective.relix.analysis.function.builtin.Shape.takes;

import com.darkcollective.relix.analysis.coercion.CommonTypes;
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
final class TextFunctions {
    static final Family FAMILY = new Family()
            .strict("Upper", takes(TEXT).is(STRICT), a -> mapped(a.text(0), Character::toUpperCase))
            .strict(
                    "Capitals",
                    takes(TEXT).is(STRICT),
                    a -> mapped(a.text(0).replace('ß', 'ẞ'), Character::toUpperCase))
            .strict("Lower", takes(TEXT).is(STRICT), a -> mapped(a.text(0), Character::toLowerCase))
            .strict("Length", takes(TEXT).returns(Type.INTEGER).is(STRICT), a -> length(a.text(0)))
            .declared("CurrentUser", takes().returns(Type.STRING).is(Family.LEAKPROOF))
            .strict(
                    "Ascii",
                    takes(TEXT).returns(Type.INTEGER).is(STRICT),
                    a -> a.text(0).isEmpty() ? 0L : (long) a.text(0).codePointAt(0))
            .strict("Chr", takes(INTEGER).returns(Type.STRING).is(Family.STRICT.asFailing()), TextFunctions::character)
            .scalar("ConcatWs", TextFunctions::separatedSignature, TextFunctions::separated)
            .strict("Concat", TextFunctions::concatSignature, TextFunctions::concat)
            .strict(
                    "Substring",
                    takes(TEXT, INTEGER, INTEGER).optional(1).is(STRICT).failsBelow(2, 0),
                    TextFunctions::substring);

    private TextFunctions() {}

    private static String mapped(String text, IntUnaryOperator change) {
        int[] points = text.codePoints().map(change).toArray();
        return new String(points, 0, points.length);
    }

    private static long length(String text) {
        return text.codePointCount(0, text.length());
    }

    /** Any value can be written as text. The result has the collation of the arguments that have one. */
    private static @Nullable Signature concatSignature(List<Operand> arguments) {
        Type texts = CommonTypes.ofAll(
                arguments.stream().filter(each -> each.type().isText()).toList());
        if (arguments.isEmpty() || texts == null) {
            return null;
        }
        Type result = texts.label().isEmpty() ? Type.STRING : texts;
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
