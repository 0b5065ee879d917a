package com.darkcollective.relix.sql.text;

import java.util.function.IntConsumer;

/** Text that is laid out in indented lines. */
final class Layout {
    private static final int MAX_INDENT = 24;

    private final StringBuilder text = new StringBuilder(1024);
    private int indent;

    Layout append(String more) {
        text.append(more);
        return this;
    }

    boolean isIndented() {
        return indent > 0;
    }

    void indent() {
        indent++;
    }

    void outdent() {
        indent--;
    }

    void line(String start) {
        text.append('\n');
        for (int i = Math.min(indent, MAX_INDENT); i > 0; i--) {
            text.append("  ");
        }
        text.append(start);
    }

    void parenthesized(Runnable contents) {
        text.append('(');
        indent++;
        line("");
        contents.run();
        indent--;
        line(")");
    }

    void list(int size, boolean oneToALine, IntConsumer item) {
        indent += oneToALine ? 1 : 0;
        for (int i = 0; i < size; i++) {
            text.append(i == 0 ? "" : ",");
            if (oneToALine) {
                line("");
            } else {
                text.append(' ');
            }
            item.accept(i);
        }
        indent -= oneToALine ? 1 : 0;
    }

    /** All the text, after something that could only be known last. */
    String after(String preamble) {
        return text.insert(0, preamble).toString();
    }
}
