package com.darkcollective.relix.cli.output;

import com.darkcollective.relix.ast.internal.Quoting;
import java.util.HexFormat;

/** How text looks on a terminal. */
public final class Visible {
    private Visible() {}

    /** Spells out each character that a terminal would act on or hide. The escapes are also JSON's. */
    public static String text(String text) {
        StringBuilder visible = null;
        for (int i = 0; i < text.length(); ) {
            int c = text.codePointAt(i);
            if (Quoting.isHidden(c)) {
                visible = visible == null ? new StringBuilder(text.substring(0, i)) : visible;
                for (char unit : Character.toChars(c)) {
                    visible.append("\\u").append(HexFormat.of().withUpperCase().toHexDigits(unit));
                }
            } else if (visible != null) {
                visible.appendCodePoint(c);
            }
            i += Character.charCount(c);
        }
        return visible == null ? text : visible.toString();
    }

    /** How many cells visible text takes: none for an accent, and two for an East Asian character or an emoji. */
    static int width(String text) {
        int width = 0;
        for (int i = 0; i < text.length(); ) {
            int c = text.codePointAt(i);
            width += isMark(c) ? 0 : isWide(c) ? 2 : 1;
            i += Character.charCount(c);
        }
        return width;
    }

    private static boolean isMark(int c) {
        return Character.getType(c) == Character.NON_SPACING_MARK || Character.getType(c) == Character.ENCLOSING_MARK;
    }

    private static boolean isWide(int c) {
        return (c >= 0x2E80 && c <= 0xA4CF)
                || (c >= 0xAC00 && c <= 0xD7A3)
                || (c >= 0xF900 && c <= 0xFAFF)
                || (c >= 0xFF01 && c <= 0xFF60)
                || (c >= 0x1F300 && c <= 0x1FAFF)
                || (c >= 0x20000 && c <= 0x3FFFD);
    }
}
