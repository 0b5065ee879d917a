package com.darkcollective.relix.ast.internal;

import java.util.HexFormat;

/** Quotes text as the notation does, always on one line and with nothing that a terminal would act on. */
public final class Quoting {
    private Quoting() {}

    /** Doubles the quote inside. Text with a hidden character gets the prefix {@code E}, and backslash escapes. */
    public static String quote(String text, char quote) {
        boolean escaped = hidesAny(text);
        StringBuilder out = new StringBuilder(escaped ? "E" : "").append(quote);
        text.codePoints().forEach(c -> {
            if (c == quote || (escaped && c == '\\')) {
                out.append((char) c).append((char) c);
            } else if (isHidden(c)) {
                escape(c, out);
            } else {
                out.appendCodePoint(c);
            }
        });
        return out.append(quote).toString();
    }

    public static boolean hidesAny(String text) {
        for (int i = 0; i < text.length(); i += Character.charCount(text.codePointAt(i))) {
            if (isHidden(text.codePointAt(i))) {
                return true;
            }
        }
        return false;
    }

    /** Whether a code point moves the cursor, changes the direction of text, or cannot be encoded. */
    public static boolean isHidden(int c) {
        return switch (Character.getType(c)) {
            case Character.CONTROL,
                    Character.FORMAT,
                    Character.SURROGATE,
                    Character.LINE_SEPARATOR,
                    Character.PARAGRAPH_SEPARATOR -> true;
            default -> false;
        };
    }

    private static void escape(int c, StringBuilder out) {
        switch (c) {
            case '\n' -> out.append("\\n");
            case '\r' -> out.append("\\r");
            case '\t' -> out.append("\\t");
            default -> {
                for (char unit : Character.toChars(c)) {
                    out.append("\\u").append(HexFormat.of().withUpperCase().toHexDigits(unit));
                }
            }
        }
    }
}
