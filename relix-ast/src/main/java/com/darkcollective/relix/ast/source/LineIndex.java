package com.darkcollective.relix.ast.source;

import java.util.Arrays;
import java.util.stream.IntStream;

/** Finds the line and column of an offset without reading the text again, since a report may hold many places. */
final class LineIndex {
    private final int[] lineStarts;

    /** The offsets just after the characters that take two chars. */
    private final int[] pairEnds;

    LineIndex(String text) {
        lineStarts = IntStream.rangeClosed(0, text.length())
                .filter(i -> i == 0
                        || text.charAt(i - 1) == '\n'
                        || (text.charAt(i - 1) == '\r' && !text.startsWith("\n", i)))
                .toArray();
        pairEnds = IntStream.rangeClosed(2, text.length())
                .filter(i -> Character.isSurrogatePair(text.charAt(i - 2), text.charAt(i - 1)))
                .toArray();
    }

    int line(int offset) {
        return countUpTo(lineStarts, offset);
    }

    int lineStart(int offset) {
        return lineStarts[line(offset) - 1];
    }

    int column(int offset) {
        int start = lineStart(offset);
        return 1 + offset - start - (countUpTo(pairEnds, offset) - countUpTo(pairEnds, start));
    }

    private static int countUpTo(int[] sorted, int offset) {
        int found = Arrays.binarySearch(sorted, offset);
        return found >= 0 ? found + 1 : -found - 1;
    }
}
