package com.darkcollective.relix.ast;

import java.util.Locale;
import org.jspecify.annotations.Nullable;

/**
 * An identifier. Names match whatever their letter case; where that leaves a choice, a quoted name takes the candidate
 * that is spelt exactly like it. {@link #equals} compares the exact spelling.
 */
public final class Name {
    private static final int LONGEST_PACKED = 9;

    private final String text;
    private final String folded;
    private final int foldedHash;
    private final boolean quoted;

    /** The folded text itself, if it is short and ASCII, so that matching it reads no string. Otherwise 0. */
    private final long packed;

    private Name(String text, boolean quoted) {
        this.text = text;
        this.folded = text.toLowerCase(Locale.ROOT);
        this.foldedHash = folded.hashCode();
        this.quoted = quoted;
        this.packed = pack(folded);
    }

    private static long pack(String text) {
        long bits = 0;
        for (int i = 0; i < text.length(); i++) {
            char c = text.charAt(i);
            if (c == 0 || c > 0x7F || i == LONGEST_PACKED) {
                return 0;
            }
            bits = (bits << 7) | c;
        }
        return bits;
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
        return other != null
                && foldedHash == other.foldedHash
                && (packed != 0 ? packed == other.packed : folded.equals(other.folded));
    }

    @Override
    public boolean equals(@Nullable Object other) {
        return other instanceof Name name && foldedHash == name.foldedHash && text.equals(name.text);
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
