package com.darkcollective.relix.analysis.value;

import java.util.BitSet;

/** Matches text against the pattern of a LIKE, code point by code point. */
public final class Like {
    private Like() {}

    public static boolean matches(String text, String pattern, String escape, boolean ignoresCase) {
        int[] points = text.codePoints().toArray();
        int[] symbols = pattern.codePoints().toArray();
        BitSet matched = new BitSet(); // The lengths of the prefixes of the text that match the pattern so far.
        matched.set(0);
        int next = 0;
        while (next < symbols.length) {
            boolean escaped = Character.toString(symbols[next]).equals(escape);
            if (escaped && ++next == symbols.length) {
                throw new IllegalArgumentException("a LIKE pattern cannot end in its escape character");
            }
            int symbol = symbols[next++];
            BitSet longer = new BitSet();
            if (!escaped && symbol == '%' && !matched.isEmpty()) {
                longer.set(matched.nextSetBit(0), points.length + 1);
            } else {
                matched.stream()
                        .filter(i -> i < points.length
                                && ((!escaped && symbol == '_') || same(points[i], symbol, ignoresCase)))
                        .forEach(i -> longer.set(i + 1));
            }
            matched = longer;
        }
        return matched.get(points.length);
    }

    private static boolean same(int first, int second, boolean ignoresCase) {
        return ignoresCase ? Character.toLowerCase(first) == Character.toLowerCase(second) : first == second;
    }
}
