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
        String text = source.text();
        int line = 1;
        for (int i = 0; i < offset; i++) {
            if (text.charAt(i) == '\n' || (text.charAt(i) == '\r' && !text.startsWith("\n", i + 1))) {
                line++;
            }
        }
        return line;
    }

    /** The column in code points, from 1. */
    public int column() {
        return source.text().codePointCount(lineStart(), offset) + 1;
    }

    /** The whole line, without its line end. */
    public String lineText() {
        String text = source.text();
        int end = offset;
        while (end < text.length() && !endsLine(text.charAt(end))) {
            end++;
        }
        return text.substring(lineStart(), end);
    }

    private int lineStart() {
        int start = offset;
        while (start > 0 && !endsLine(source.text().charAt(start - 1))) {
            start--;
        }
        return start;
    }

    private static boolean endsLine(char c) {
        return c == '\n' || c == '\r';
    }

    @Override
    public String toString() {
        return isKnown() ? source.name() + ":" + line() + ":" + column() : "(no location)";
    }
}
