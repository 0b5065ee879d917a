package com.darkcollective.relix.sql.parse;

/** The classes of character that tokens are made of. */
final class Characters {
    private Characters() {}

    static boolean isDigit(int c) {
        return c >= '0' && c <= '9';
    }

    /** The no-break and zero-width spaces of pasted text count too. */
    static boolean isSpace(int c) {
        return c < 0x80 ? c == ' ' || (c >= '\t' && c <= '\r') : Character.isSpaceChar(c) || c == 0x200B || c == 0xFEFF;
    }

    static boolean endsLine(int c) {
        return c == '\n' || c == '\r';
    }

    /** PostgreSQL takes anything beyond ASCII, and so reads {@code a −1}, with a typeset minus, as an alias. */
    static boolean startsWord(int c) {
        return c < 0x80
                ? (c >= 'a' && c <= 'z') || (c >= 'A' && c <= 'Z') || c == '_'
                : Character.isUnicodeIdentifierStart(c);
    }

    static boolean continuesWord(int c) {
        return c < 0x80
                ? startsWord(c) || isDigit(c) || c == '$'
                : Character.isUnicodeIdentifierPart(c) && !Character.isIdentifierIgnorable(c);
    }

    /** A hash of so many bits, the same in either case of ASCII. It samples a word, so as not to read it a second time. */
    static int hashOfWord(String text, int start, int end, int bits) {
        int sample = text.charAt(start) << 16 | text.charAt((start + end) >>> 1) << 8 | text.charAt(end - 1);
        int caseless = sample | 0x202020;
        return ((caseless + ((end - start) << 24)) * 0x9E3779B1) >>> (Integer.SIZE - bits);
    }

    static boolean isOperator(int c) {
        return "+-*/<>=".indexOf(c) >= 0 || isUnusualOperator(c);
    }

    /** Whether an operator that holds this character may end in a sign. */
    static boolean isUnusualOperator(int c) {
        return "~!@#%^&|".indexOf(c) >= 0;
    }
}
