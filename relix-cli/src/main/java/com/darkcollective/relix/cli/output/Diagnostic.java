package com.darkcollective.relix.cli.output;

import com.darkcollective.relix.ast.source.SourceLocation;
import java.util.List;

/** An error as a person reads it: the place, the problem, and the line with a caret. */
public final class Diagnostic {
    /** How much of a long line is shown on each side of the caret. */
    private static final int CONTEXT = 80;

    private static final int LONGEST_PROBLEM = 1000;

    private Diagnostic() {}

    public static List<String> lines(String input, String problem, SourceLocation location) {
        if (!location.isKnown()) {
            return List.of(input + ": error: " + head(problem, LONGEST_PROBLEM));
        }
        String line = location.lineText();
        int caret = line.offsetByCodePoints(0, location.column() - 1);
        String before = shown(tail(line.substring(0, caret), CONTEXT));
        String after = shown(head(line.substring(caret), CONTEXT));
        String elsewhere = location.source().name().equals(input) ? "" : " (while reading " + input + ")";
        return List.of(
                location + ": error: " + head(problem, LONGEST_PROBLEM) + elsewhere,
                "  " + before + after,
                "  " + " ".repeat(Visible.width(before)) + "^");
    }

    private static String shown(String text) {
        return Visible.text(text.replace("\t", "    "));
    }

    private static String head(String text, int length) {
        return text.codePointCount(0, text.length()) <= length
                ? text
                : text.substring(0, text.offsetByCodePoints(0, length)) + "…";
    }

    private static String tail(String text, int length) {
        return text.codePointCount(0, text.length()) <= length
                ? text
                : "…" + text.substring(text.offsetByCodePoints(text.length(), -length));
    }
}
