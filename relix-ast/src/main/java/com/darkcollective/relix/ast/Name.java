package com.darkcollective.relix.ast;

import java.util.Locale;
import org.jspecify.annotations.Nullable;

/**
 * An identifier. Names match whatever their letter case; where that leaves a choice, a quoted name takes the candidate
 * that is spelt exactly like it. {@link #equals} compares the exact spelling.
 */
public final class Name {
    private final String text;
    private final String folded;
    private final int foldedHash;
    private final boolean quoted;

    private Name(String text, boolean quoted) {
        this.text = text;
        this.folded = text.toLowerCase(Locale.ROOT);
        this.foldedHash = folded.hashCode();
        this.quoted = quoted;
    }

    public static Name of(String text) {
        return new Name(text, false);
    }

    public static Name quoted(String text) {
        return new Name(text, true);
    }

    public String text() {
        return text;
    }

    /** The text in lower case, which is the same for names that match. */
    public String folded() {
        return folded;
    }

    public boolean isQuoted() {
        return quoted;
    }

    /** Whether the two are the same but for letter case. */
    public boolean matches(@Nullable Name other) {
        return other != null && foldedHash == other.foldedHash && folded.equals(other.folded);
    }

    @Override
    public boolean equals(@Nullable Object other) {
        return other instanceof Name name && text.equals(name.text);
    }

    /** The same for names that match. */
    @Override
    public int hashCode() {
        return foldedHash;
    }

    @Override
    public String toString() {
        return text;
    }
}
