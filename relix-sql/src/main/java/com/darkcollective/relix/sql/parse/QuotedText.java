package com.darkcollective.relix.sql.parse;

import com.darkcollective.relix.ast.source.SourceText;
import com.darkcollective.relix.ast.source.SyntaxException;
import java.io.ByteArrayOutputStream;
import java.nio.ByteBuffer;
import java.nio.charset.CharacterCodingException;
import java.nio.charset.StandardCharsets;

/** Works out the text that a string or a quoted name stands for. */
final class QuotedText {
    private final SourceText source;
    private final String text;
    private final int start;
    private final int end;
    private final char unicodeEscape;
    private final StringBuilder value = new StringBuilder();
    private int position;

    private QuotedText(SourceText source, int start, int end, char unicodeEscape) {
        this.unicodeEscape = unicodeEscape;
        this.source = source;
        this.text = source.text();
        this.start = start;
        this.end = end;
    }

    /** The value of the closed token between these offsets. */
    static String of(SourceText source, int start, int end, char unicodeEscape) {
        String text = source.text();
        if (text.charAt(start) == '$') {
            int tag = text.indexOf('$', start + 1) + 1 - start;
            return text.substring(start + tag, end - tag);
        }
        return new QuotedText(source, start, end, unicodeEscape).decode();
    }

    private String decode() {
        char prefix = Character.toUpperCase(text.charAt(start));
        char quote = text.charAt(end - 1);
        position = text.indexOf(quote, start) + 1;
        while (position < end - 1) {
            char c = text.charAt(position++);
            if (c == '\\' && prefix == 'E') {
                backslashEscape();
            } else if (c == unicodeEscape && prefix == 'U') {
                unicodeEscape();
            } else if (c != quote) {
                value.append(c);
            } else if (take(quote)) {
                value.append(quote);
            } else {
                position = Lexer.continuation(text, position);
            }
        }
        if ((prefix == 'E' || prefix == 'U') && value.codePoints().anyMatch(QuotedText::isNoCharacter)) {
            throw new SyntaxException(
                    "an escape here stands for zero, or for half of a surrogate pair", source.at(start));
        }
        return value.toString();
    }

    private static boolean isNoCharacter(int c) {
        return c == 0 || Character.getType(c) == Character.SURROGATE;
    }

    private void unicodeEscape() {
        if (take(unicodeEscape)) {
            value.append(unicodeEscape);
        } else {
            codePoint(take('+') ? 6 : 4);
        }
    }

    private void backslashEscape() {
        if (startsByte(position)) {
            bytes();
            return;
        }
        char c = text.charAt(position++);
        switch (c) {
            case 'b' -> value.append('\b');
            case 'f' -> value.append('\f');
            case 'n' -> value.append('\n');
            case 'r' -> value.append('\r');
            case 't' -> value.append('\t');
            case 'u' -> codePoint(4);
            case 'U' -> codePoint(8);
            default -> value.append(c);
        }
    }

    private void codePoint(int length) {
        int from = position;
        long c = digits(16, length);
        if (position - from < length || c > Character.MAX_CODE_POINT) {
            throw new SyntaxException(
                    "this escape needs " + length + " hexadecimal digits that number a character", source.at(from));
        }
        value.appendCodePoint((int) c);
    }

    /** Octal and hexadecimal escapes give bytes, and a run of them is UTF-8. */
    private void bytes() {
        int from = position - 1;
        ByteArrayOutputStream bytes = new ByteArrayOutputStream();
        do {
            bytes.write((int) (take('x') ? digits(16, 2) : digits(8, 3)));
        } while (text.charAt(position) == '\\' && startsByte(position + 1) && take('\\'));
        try {
            value.append(StandardCharsets.UTF_8.newDecoder().decode(ByteBuffer.wrap(bytes.toByteArray())));
        } catch (CharacterCodingException e) {
            throw new SyntaxException("these escaped bytes are not UTF-8", source.at(from));
        }
    }

    private boolean startsByte(int offset) {
        return digit(offset, 8) >= 0 || (text.charAt(offset) == 'x' && digit(offset + 1, 16) >= 0);
    }

    private long digits(int radix, int most) {
        long number = 0;
        for (int i = 0; i < most && digit(position, radix) >= 0; i++) {
            number = number * radix + digit(position++, radix);
        }
        return number;
    }

    private int digit(int offset, int radix) {
        return text.charAt(offset) < 0x80 ? Character.digit(text.charAt(offset), radix) : -1;
    }

    private boolean take(char c) {
        boolean found = text.charAt(position) == c;
        position += found ? 1 : 0;
        return found;
    }
}
