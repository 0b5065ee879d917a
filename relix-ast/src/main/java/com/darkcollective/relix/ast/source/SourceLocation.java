package com.darkcollective.relix.ast.source;

/** Where something was written. Line and column are worked out only when asked for. */
public final class SourceLocation {
    /** The location of what was built in Java, not parsed. */
    public static final SourceLocation NONE = new SourceLocation(new SourceText("", ""), 0);

    private final SourceText source;
    private final int offset;

    SourceLocation(SourceText source, int offset) {
        this.source = source;
        this.offset = Math.min(offset, source.text().length());
    }

    /** Whether this is a place in a text. If it is not, the line and the column mean nothing. */
    public boolean isKnown() {
        return this != NONE;
    }

    public SourceText source() {
        return source;
    }

    public int offset() {
        return offset;
    }

    /** The line, from 1. LF, CRLF and CR each end one. */
    public int line() {
        return source.lines().line(offset);
    }

    /** The column in code points, from 1. */
    public int column() {
        return source.lines().column(offset);
    }

    /** The whole line, without its line end. */
    public String lineText() {
        String text = source.text();
        int start = source.lines().lineStart(offset);
        int end = start;
        while (end < text.length() && !endsLine(text.charAt(end))) {
            end++;
        }
        return text.substring(start, end);
    }

    private static boolean endsLine(char c) {
        return c == '\n' || c == '\r';
    }

    @Override
    public String toString() {
        return isKnown() ? source.name() + ":" + line() + ":" + column() : "(no location)";
    }
}
