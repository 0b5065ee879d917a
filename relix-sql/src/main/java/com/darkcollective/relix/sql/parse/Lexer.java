package com.darkcollective.relix.sql.parse;

/**
 * Steps through a text, one token at a time. It allocates nothing and never fails: a token is a kind and a stretch of
 * the text, whose value {@link QuotedText} and {@link NumberLiteral} work out when the parser wants it.
 */
final class Lexer {
    private final String text;
    private TokenKind kind = TokenKind.END;
    private Keyword keyword = Keyword.NONE;
    private int start;
    private int end;

    /** Up to here lie only signs that an operator gave back, and they need not be scanned again. */
    private int signsEnd;

    Lexer(String text) {
        this.text = text;
    }

    TokenKind kind() {
        return kind;
    }

    Keyword keyword() {
        return keyword;
    }

    int start() {
        return start;
    }

    int end() {
        return end;
    }

    /** Reads the first token at or after an offset. */
    void moveTo(int offset) {
        end = offset;
        signsEnd = 0;
        advance();
    }

    /** Reads the token that follows another lexer's. */
    void moveAfter(Lexer other) {
        end = other.end;
        signsEnd = other.signsEnd;
        advance();
    }

    void advance() {
        keyword = Keyword.NONE;
        kind = skipBlanks() ? scan() : unclosed();
    }

    /** Moves to the start of a token. False if a comment has no end. */
    private boolean skipBlanks() {
        while (true) {
            start = end;
            char c = at(end);
            if (Characters.isSpace(c)) {
                end++;
            } else if (c == '-' && at(end + 1) == '-') {
                end = lineEnd(text, end);
            } else if (c != '/' || at(end + 1) != '*') {
                return true;
            } else if (!skipBlockComment()) {
                return false;
            }
        }
    }

    private boolean skipBlockComment() {
        int open = 0;
        do {
            if (text.startsWith("/*", end)) {
                open++;
                end += 2;
            } else if (text.startsWith("*/", end)) {
                open--;
                end += 2;
            } else {
                end++;
            }
        } while (open > 0 && end < text.length());
        return open == 0;
    }

    private TokenKind scan() {
        if (start == text.length()) {
            return TokenKind.END;
        }
        int c = text.codePointAt(start);
        end += Character.charCount(c);
        if (Characters.startsWord(c)) {
            return wordOrPrefixedQuote(c);
        }
        if (Characters.isDigit(c) || (c == '.' && Characters.isDigit(at(end)))) {
            return number();
        }
        return switch (c) {
            case '\'' -> string(false, TokenKind.STRING);
            case '"' -> quoted('"', false) ? TokenKind.QUOTED_NAME : unclosed();
            case '$' -> dollar();
            case '?' -> parameter();
            case '(' -> TokenKind.LEFT_PAREN;
            case ')' -> TokenKind.RIGHT_PAREN;
            case '[' -> TokenKind.LEFT_BRACKET;
            case ']' -> TokenKind.RIGHT_BRACKET;
            case '{' -> TokenKind.LEFT_BRACE;
            case '}' -> TokenKind.RIGHT_BRACE;
            case ',' -> TokenKind.COMMA;
            case ';' -> TokenKind.SEMICOLON;
            case '.' -> TokenKind.DOT;
            case ':' -> take(':') ? TokenKind.DOUBLE_COLON : take('=') ? TokenKind.COLON_EQUALS : TokenKind.COLON;
            default -> Characters.isOperator(c) ? operator() : TokenKind.STRAY;
        };
    }

    private TokenKind wordOrPrefixedQuote(int first) {
        if (at(end) == '\'' && "EeNnBbXx".indexOf(first) >= 0) {
            end++;
            return string(
                    first == 'E' || first == 'e', "BbXx".indexOf(first) >= 0 ? TokenKind.BIT_STRING : TokenKind.STRING);
        }
        if ((first == 'U' || first == 'u') && at(end) == '&' && (at(end + 1) == '\'' || at(end + 1) == '"')) {
            end += 2;
            if (at(end - 1) == '\'') {
                return string(false, TokenKind.STRING);
            }
            return quoted('"', false) ? TokenKind.QUOTED_NAME : unclosed();
        }
        skipWord(true);
        keyword = Keyword.of(text, start, end);
        return TokenKind.WORD;
    }

    private void skipWord(boolean withDollars) {
        while (end < text.length()) {
            int c = text.codePointAt(end);
            if (!Characters.continuesWord(c) || (c == '$' && !withDollars)) {
                return;
            }
            end += Character.charCount(c);
        }
    }

    private TokenKind number() {
        end = start;
        skipDigits();
        if (take('.')) {
            skipDigits();
        }
        if ((at(end) == 'e' || at(end) == 'E')
                && (at(end + 1) == '+' || at(end + 1) == '-')
                && Characters.isDigit(at(end + 2))) {
            end += 2;
        }
        skipWord(true);
        return TokenKind.NUMBER;
    }

    private void skipDigits() {
        while (Characters.isDigit(at(end)) || at(end) == '_') {
            end++;
        }
    }

    private TokenKind parameter() {
        skipDigits();
        return TokenKind.PARAMETER;
    }

    private TokenKind dollar() {
        if (Characters.isDigit(at(end))) {
            return parameter();
        }
        skipWord(false);
        if (!take('$')) {
            return end - start > 1 ? TokenKind.PARAMETER : TokenKind.STRAY;
        }
        int length = end - start;
        for (int close = text.indexOf('$', end); close >= 0; close = text.indexOf('$', close + 1)) {
            if (text.regionMatches(close, text, start, length)) {
                end = close + length;
                return TokenKind.STRING;
            }
        }
        return unclosed();
    }

    private TokenKind string(boolean backslashes, TokenKind form) {
        while (quoted('\'', backslashes)) {
            int next = continuation(text, end);
            if (next < 0) {
                return form;
            }
            end = next;
        }
        return unclosed();
    }

    /** Moves past the closing quote. False if there is none. */
    private boolean quoted(char quote, boolean backslashes) {
        while (end < text.length()) {
            char c = text.charAt(end++);
            if (c == '\\' && backslashes) {
                end++;
            } else if (c == quote && !take(quote)) {
                return true;
            }
        }
        return false;
    }

    /** Strings with a line break between them are one. Gives the offset inside the next quote, or -1 if none goes on. */
    static int continuation(String text, int from) {
        boolean lineBroken = false;
        int i = from;
        while (i < text.length() && (Characters.isSpace(text.charAt(i)) || text.startsWith("--", i))) {
            lineBroken |= Characters.endsLine(text.charAt(i));
            i = text.charAt(i) == '-' ? lineEnd(text, i) : i + 1;
        }
        return lineBroken && text.startsWith("'", i) ? i + 1 : -1;
    }

    static int lineEnd(String text, int from) {
        int i = from;
        while (i < text.length() && !Characters.endsLine(text.charAt(i))) {
            i++;
        }
        return i;
    }

    /** The longest run is one operator, but a plain one gives back its last signs, so that {@code a<-1} has two. */
    private TokenKind operator() {
        if (start >= signsEnd) {
            boolean unusual = Characters.isUnusualOperator(at(start));
            while (Characters.isOperator(at(end)) && !text.startsWith("--", end) && !text.startsWith("/*", end)) {
                unusual |= Characters.isUnusualOperator(at(end++));
            }
            signsEnd = end;
            while (!unusual && end - start > 1 && (at(end - 1) == '+' || at(end - 1) == '-')) {
                end--;
            }
        }
        if (end - start == 1) {
            return switch (at(start)) {
                case '+' -> TokenKind.PLUS;
                case '-' -> TokenKind.MINUS;
                case '*' -> TokenKind.STAR;
                case '/' -> TokenKind.SLASH;
                case '%' -> TokenKind.PERCENT;
                case '=' -> TokenKind.EQUAL;
                case '<' -> TokenKind.LESS;
                case '>' -> TokenKind.GREATER;
                default -> TokenKind.OPERATOR;
            };
        }
        if (is("<>") || is("!=")) {
            return TokenKind.NOT_EQUAL;
        }
        if (is("<=") || is(">=")) {
            return at(start) == '<' ? TokenKind.LESS_OR_EQUAL : TokenKind.GREATER_OR_EQUAL;
        }
        return is("//") ? TokenKind.DOUBLE_SLASH : TokenKind.OPERATOR;
    }

    private boolean is(String symbol) {
        return end - start == symbol.length() && text.startsWith(symbol, start);
    }

    private TokenKind unclosed() {
        end = text.length();
        return TokenKind.UNCLOSED;
    }

    private boolean take(char c) {
        boolean found = at(end) == c;
        end += found ? 1 : 0;
        return found;
    }

    private char at(int offset) {
        return offset < text.length() ? text.charAt(offset) : '\0';
    }
}
