package com.darkcollective.relix.ast.source;

import org.jspecify.annotations.Nullable;

/** A text that was parsed, with the name under which errors report it. */
public final class SourceText {
    private final String name;
    private final String text;
    private volatile @Nullable LineIndex lines;

    /** Wraps a text, dropping a leading byte order mark. */
    public SourceText(String name, String text) {
        this.name = name;
        this.text = text.startsWith("\uFEFF") ? text.substring(1) : text;
    }

    public String name() {
        return name;
    }

    public String text() {
        return text;
    }

    /** The place of the character at {@code offset} in {@link #text()}. */
    public SourceLocation at(int offset) {
        return new SourceLocation(this, offset);
    }

    LineIndex lines() {
        LineIndex index = lines;
        if (index == null) {
            index = new LineIndex(text);
            lines = index;
        }
        return index;
    }
}
