package com.darkcollective.relix.ast.notation.parse;

import com.darkcollective.relix.ast.internal.literal.LiteralText;
import com.darkcollective.relix.ast.notation.parse.Token.Form;
import com.darkcollective.relix.ast.notation.syntax.Words;
import com.darkcollective.relix.ast.source.SourceText;
import com.darkcollective.relix.ast.source.SyntaxException;
import java.util.HexFormat;
import java.util.Locale;
import java.util.Map;
import java.util.regex.Pattern;

/** Reads the token at an offset. It keeps no position, so the parser can read a table's rows as plain text. */
final class Lexer {
    private static final String SYMBOLS = "()[]{},;:.#$+-*/%=<>≠≤≥∧∨¬∈∉→∅σπργωτλδΔ∆×⨝⟕⟖⟗⋉▷⋈∘÷∩∪⊎⊔?~";
    private static final Map<String, String> PAIRS =
            Map.of("->", "→", "!=", "≠", "<>", "≠", "<=", "≤", ">=", "≥", "><", "><", ":=", ":=", "//", "//");
    private static final Pattern CODE_UNIT = Pattern.compile("u\\p{XDigit}{4}");

    private final SourceText source;
    private final String text;

    Lexer(SourceText source) {
        this.source = source;
        this.text = source.text();
    }

    static boolean isSpace(int c) {
        return Character.isWhitespace(c) || Character.isSpaceChar(c) || c == '\uFEFF';
    }

    static boolean isQuote(char c) {
        return c == '\'' || c == '"' || c == '`';
    }

    /** The first token at or after an offset. */
    Token scan(int offset) {
        int start = skipBlank(offset);
        if (start == text.length()) {
            return new Token(Form.END, "", "", offset, offset);
        }
        char first = text.charAt(start);
        if (isQuote(first)) {
            return quoted(start, false);
        }
        if ((first == 'E' || first == 'e') && isQuote(at(start + 1))) {
            return quoted(start, true);
        }
        if (isDigit(start) || (first == '.' && isDigit(start + 1))) {
            return number(start);
        }
        if (Words.startsWord(text, start)) {
            String word = text.substring(start, Words.endOfWord(text, start));
            return new Token(Form.WORD, word, word.toUpperCase(Locale.ROOT), start, start + word.length());
        }
        return symbol(start);
    }

    /** The first offset, from this one, that is neither space nor comment. */
    int skipBlank(int offset) {
        int position = offset;
        while (position < text.length()) {
            if (isSpace(text.charAt(position))) {
                position++;
            } else if (text.startsWith("--", position)) {
                position = endOfLine(position);
            } else if (text.startsWith("/*", position)) {
                int close = text.indexOf("*/", position + 2);
                if (close < 0) {
                    throw error("this comment is never closed", position);
                }
                position = close + 2;
            } else {
                break;
            }
        }
        return position;
    }

    /** The character at an offset. The text ends as a line does. */
    char at(int offset) {
        return offset < text.length() ? text.charAt(offset) : '\n';
    }

    boolean endsLine(int offset) {
        return at(offset) == '\n' || at(offset) == '\r';
    }

    SyntaxException error(String problem, int offset) {
        return new SyntaxException(problem, source.at(offset));
    }

    private int endOfLine(int offset) {
        int end = offset;
        while (!endsLine(end)) {
            end++;
        }
        return end;
    }

    private Token symbol(int start) {
        String pair = text.substring(start, Math.min(start + 2, text.length()));
        String key = PAIRS.get(pair);
        if (key != null) {
            return new Token(Form.SYMBOL, pair, key, start, start + 2);
        }
        String single = Character.toString(text.codePointAt(start));
        key = single.equals("−") ? "-" : single;
        if (!SYMBOLS.contains(key)) {
            throw error("unexpected character " + LiteralText.excerpt(single), start);
        }
        return new Token(Form.SYMBOL, single, key, start, start + 1);
    }

    private Token number(int start) {
        int end = skipDigits(start);
        if (at(end) == '.') {
            end = skipDigits(end + 1);
        }
        if (at(end) == 'e' || at(end) == 'E') {
            int exponent = at(end + 1) == '+' || at(end + 1) == '-' ? end + 2 : end + 1;
            end = isDigit(exponent) ? skipDigits(exponent) : end;
        }
        if (end < text.length() && (at(end) == '.' || Words.startsWord(text, end))) {
            throw error("malformed number", start);
        }
        return new Token(Form.NUMBER, text.substring(start, end), "", start, end);
    }

    private Token quoted(int start, boolean escapes) {
        int position = escapes ? start + 1 : start;
        char quote = text.charAt(position++);
        StringBuilder content = new StringBuilder();
        while (position < text.length()) {
            char c = text.charAt(position++);
            if (c == quote && at(position) != quote) {
                return new Token(
                        quote == '`' ? Form.QUOTED_NAME : Form.STRING, content.toString(), "", start, position);
            }
            if (c == '\\' && escapes) {
                content.append(escaped(position));
                position += at(position) == 'u' ? 5 : 1;
            } else {
                content.append(c);
                position += c == quote ? 1 : 0;
            }
        }
        throw error("this " + (quote == '`' ? "name" : "string") + " is never closed", start);
    }

    private char escaped(int offset) {
        if (CODE_UNIT.matcher(text).region(offset, text.length()).lookingAt()) {
            return (char) HexFormat.fromHexDigits(text, offset + 1, offset + 5);
        }
        return switch (at(offset)) {
            case 'n' -> '\n';
            case 'r' -> '\r';
            case 't' -> '\t';
            case '\\', '\'', '"', '`' -> at(offset);
            default -> throw error("unknown escape; use \\n, \\r, \\t, \\\\ or \\uXXXX", offset - 1);
        };
    }

    private int skipDigits(int offset) {
        int end = offset;
        while (isDigit(end)) {
            end++;
        }
        return end;
    }

    private boolean isDigit(int offset) {
        return at(offset) >= '0' && at(offset) <= '9';
    }
}
