package com.darkcollective.relix.sql.parse;

import com.darkcollective.relix.ast.internal.literal.LiteralText;
import com.darkcollective.relix.ast.source.SourceText;
import com.darkcollective.relix.ast.source.SyntaxException;
import java.util.Locale;
import java.util.Set;

/** A place in a text: the current token, the one after it, and the errors that point at them. */
class TokenCursor {
    final SourceText source;

    final Lexer current;

    private final Lexer next;

    private int limit = Integer.MAX_VALUE;

    private int previousEnd;

    TokenCursor(SourceText source) {
        this.source = source;
        this.current = new Lexer(source.text());
        this.next = new Lexer(source.text());
        current.moveTo(0);
    }

    /** Has the statement end at an offset, though no semicolon stands there. */
    void endAt(int offset) {
        limit = offset;
    }

    /** Goes back to a token of this statement, to read it in another way. */
    void backTo(int offset) {
        current.moveTo(offset);
    }

    TokenKind kind() {
        return current.kind();
    }

    Keyword keyword() {
        return current.keyword();
    }

    int offset() {
        return current.start();
    }

    /** Where the last token that was taken ends. */
    int previousEnd() {
        return previousEnd;
    }

    String text() {
        return source.text().substring(current.start(), current.end());
    }

    String text(int start, int end) {
        return source.text().substring(start, end);
    }

    String upperText() {
        return text().toUpperCase(Locale.ROOT);
    }

    /**
     * Takes an operator. Where one is expected, a question mark is part of it, and no parameter. JDBC has it doubled,
     * since its drivers would take it for one.
     */
    String operator() {
        String text = source.text();
        int start = offset();
        int end = at(TokenKind.PARAMETER) ? start : current.end();
        if (end == start || (text.startsWith("?", end) && text.charAt(end - 1) == '@')) {
            while (end < text.length() && "?|&#-".indexOf(text.charAt(end)) >= 0 && !text.startsWith("--", end)) {
                end++;
            }
        }
        previousEnd = end;
        current.moveTo(end);
        return text.substring(start, end).replace("??", "?");
    }

    /** The token after the current one. It is valid until the next call. */
    Lexer peek() {
        next.moveAfter(current);
        return next;
    }

    /** Takes the current token, and gives its offset. */
    int advance() {
        int offset = current.start();
        previousEnd = current.end();
        current.advance();
        return offset;
    }

    boolean at(TokenKind kind) {
        return current.kind() == kind;
    }

    boolean at(Keyword keyword) {
        return current.keyword() == keyword;
    }

    boolean at(Keyword first, Keyword second) {
        return at(first) && peek().keyword() == second;
    }

    boolean at(Keyword first, TokenKind second) {
        return at(first) && peek().kind() == second;
    }

    /** Whether this is a word that has a meaning in one place only, and so is no {@link Keyword}. */
    boolean atWord(String word) {
        return isWord(current, word);
    }

    boolean peekIsWord(String word) {
        return isWord(peek(), word);
    }

    private boolean isWord(Lexer token, String word) {
        return token.kind() == TokenKind.WORD
                && token.end() - token.start() == word.length()
                && source.text().regionMatches(true, token.start(), word, 0, word.length());
    }

    boolean atOperator(String symbol) {
        return at(TokenKind.OPERATOR) && text().equals(symbol);
    }

    boolean atEndOfStatement() {
        return at(TokenKind.SEMICOLON)
                || at(TokenKind.END)
                || offset() >= limit
                || (at(TokenKind.STRAY) && source.text().startsWith("\\g", offset()));
    }

    boolean accept(TokenKind kind) {
        return advanceIf(at(kind));
    }

    boolean accept(Keyword keyword) {
        return advanceIf(at(keyword));
    }

    boolean acceptWord(String word) {
        return advanceIf(atWord(word));
    }

    private boolean advanceIf(boolean found) {
        if (found) {
            advance();
        }
        return found;
    }

    void expect(TokenKind kind, String description) {
        if (!accept(kind)) {
            throw expected(description);
        }
    }

    void expect(Keyword keyword) {
        if (!accept(keyword)) {
            throw expected(keyword.name());
        }
    }

    void expectWord(String word) {
        if (!acceptWord(word)) {
            throw expected(word);
        }
    }

    void refuseIf(boolean found, String feature) {
        if (found) {
            throw unsupported(feature);
        }
    }

    /** Refuses the current token by its own name, if it is one of these. */
    void refuse(Set<Keyword> keywords) {
        refuseIf(keywords.contains(keyword()), keyword().name());
    }

    SyntaxException unsupported(String feature) {
        return unsupported(feature, offset());
    }

    SyntaxException unsupported(String feature, int offset) {
        return new SyntaxException(feature + " is not supported", source.at(offset));
    }

    SyntaxException expected(String description) {
        String found = LiteralText.excerpt(text());
        return error(
                switch (kind()) {
                    case UNCLOSED -> "this " + unclosedForm() + " is never closed";
                    case STRAY -> "unexpected character " + found + strayHint();
                    case END -> "expected " + description + ", but the text ends";
                    default ->
                        "expected " + description + ", but found "
                                + (keyword().use == Keyword.Use.RESERVED ? "the keyword " + keyword() : found);
                });
    }

    private String unclosedForm() {
        String text = text();
        if (text.startsWith("/*")) {
            return "comment";
        }
        return text.startsWith("\"") || text.startsWith("&\"", 1) ? "quoted name" : "string";
    }

    private String strayHint() {
        return "`‘’“”„".contains(text()) ? "; SQL quotes a string with ' and a name with \"" : "";
    }

    /** An error at the current token, or just after the last one if the text has ended. */
    SyntaxException error(String problem) {
        return new SyntaxException(problem, source.at(at(TokenKind.END) ? previousEnd : offset()));
    }
}
