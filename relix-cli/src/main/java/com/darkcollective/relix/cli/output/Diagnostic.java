package com.darkcollective.relix.cli.output;

import com.darkcollective.relix.ast.source.SourceLocation;

/** An error or a warning as a person reads it: the place, the problem, and for an error the line with a caret. */
public final class Diagnostic {
    /** How much of a long line is shown on each side of the caret. */
    private static final int CONTEXT = 80;

    private static final int LONGEST_PROBLEM = 1000;

    private Diagnostic() {}

    public static StyledText warning(String place, String problem) {
        return headline(place, Style.WARNING, "warning:", problem);
    }

    public static StyledText error(String input, String problem, SourceLocation location) {
        if (!location.isKnown()) {
            return headline(input, Style.ERROR, "error:", head(problem, LONGEST_PROBLEM));
        }
        String line = location.lineText();
        int caret = line.offsetByCodePoints(0, location.column() - 1);
        String before = shown(tail(line.substring(0, caret), CONTEXT));
        String after = shown(head(line.substring(caret), CONTEXT));
        String elsewhere = location.source().name().equals(input) ? "" : " (while reading " + input + ")";
        return headline(location.toString(), Style.ERROR, "error:", head(problem, LONGEST_PROBLEM) + elsewhere)
                .line("  " + before + after)
                .add(Style.PLAIN, "  " + " ".repeat(Visible.width(before)))
                .line(Style.ERROR, "^");
    }

    private static StyledText headline(String place, Style style, String kind, String problem) {
        return new StyledText().add(Style.PLAIN, place + ": ").add(style, kind).line(" " + problem);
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
