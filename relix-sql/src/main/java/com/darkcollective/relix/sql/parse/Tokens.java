package com.darkcollective.relix.sql.parse;

import com.darkcollective.relix.ast.Name;
import com.darkcollective.relix.ast.RelationName;
import com.darkcollective.relix.ast.internal.DeepStack;
import com.darkcollective.relix.ast.internal.literal.LiteralText;
import com.darkcollective.relix.ast.source.SourceText;
import com.darkcollective.relix.ast.source.SyntaxException;
import com.darkcollective.relix.sql.semantics.Convention;
import com.darkcollective.relix.sql.semantics.Semantics;
import com.darkcollective.relix.sql.syntax.Alias;
import com.darkcollective.relix.sql.syntax.Expr;
import java.util.ArrayList;
import java.util.EnumSet;
import java.util.List;
import java.util.Locale;
import java.util.Set;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** The parsers' view of a text: the current token, the one after it, and the errors that point at them. */
final class Tokens {
    private static final Set<Keyword> AFTER_A_LIST = EnumSet.of(
            Keyword.FROM,
            Keyword.WHERE,
            Keyword.GROUP,
            Keyword.HAVING,
            Keyword.WINDOW,
            Keyword.ORDER,
            Keyword.LIMIT,
            Keyword.OFFSET,
            Keyword.FETCH,
            Keyword.FOR,
            Keyword.UNION,
            Keyword.INTERSECT,
            Keyword.EXCEPT);

    private static final Set<Keyword> NO_LABELS =
            EnumSet.of(Keyword.AS, Keyword.INTO, Keyword.ISNULL, Keyword.NOTNULL, Keyword.ON, Keyword.WITH);

    final SourceText source;
    final Semantics semantics;
    private final Lexer current;
    private final Lexer next;
    private final RecentNames names;

    /** How many other texts this one stands within. */
    int nesting;

    private int limit = Integer.MAX_VALUE;
    private int previousEnd;
    private int depth;
    private int questionMarks;
    private boolean numberedParameters;
    boolean inRowFilter;

    Tokens(SourceText source, Semantics semantics) {
        this.source = source;
        this.semantics = semantics;
        this.current = new Lexer(source.text());
        this.next = new Lexer(source.text());
        this.names = new RecentNames(source.text(), semantics);
        current.moveTo(0);
    }

    /** Has the statement end at an offset, though no semicolon stands there. */
    void endAt(int offset) {
        limit = offset;
    }

    /** Goes back to the start of a statement. */
    void restartAt(int offset) {
        current.moveTo(offset);
        depth = 0;
        questionMarks = 0;
        numberedParameters = false;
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

    boolean accept(TokenKind kind) {
        return advanceIf(at(kind));
    }

    boolean accept(Keyword keyword) {
        return advanceIf(at(keyword));
    }

    /** Whether this is a word that has a meaning in one place only, and so is no {@link Keyword}. */
    boolean atWord(String word) {
        return isWord(current, word);
    }

    /** Whether the next token is what follows the name of an argument. */
    boolean peekIsArrow() {
        Lexer token = peek();
        return token.kind() == TokenKind.COLON_EQUALS
                || (token.kind() == TokenKind.OPERATOR && source.text().startsWith("=>", token.start()));
    }

    boolean peekIsWord(String word) {
        return isWord(peek(), word);
    }

    private boolean isWord(Lexer token, String word) {
        return token.kind() == TokenKind.WORD
                && token.end() - token.start() == word.length()
                && source.text().regionMatches(true, token.start(), word, 0, word.length());
    }

    boolean acceptWord(String word) {
        return advanceIf(atWord(word));
    }

    void expectWord(String word) {
        if (!acceptWord(word)) {
            throw expected(word);
        }
    }

    boolean atOperator(String symbol) {
        return at(TokenKind.OPERATOR) && text().equals(symbol);
    }

    /** Takes IF EXISTS or IF NOT EXISTS. */
    boolean acceptIfExists() {
        if (!at(Keyword.IF, Keyword.NOT) && !at(Keyword.IF, Keyword.EXISTS)) {
            return false;
        }
        advance();
        accept(Keyword.NOT);
        expect(Keyword.EXISTS);
        return true;
    }

    boolean atEndOfStatement() {
        return at(TokenKind.SEMICOLON)
                || at(TokenKind.END)
                || offset() >= limit
                || (at(TokenKind.STRAY) && source.text().startsWith("\\g", offset()));
    }

    boolean atEndOfItem() {
        return at(TokenKind.COMMA) || at(TokenKind.RIGHT_PAREN) || atEndOfStatement();
    }

    boolean has(Convention convention) {
        return semantics.has(convention);
    }

    String upperText() {
        return text().toUpperCase(Locale.ROOT);
    }

    /** Takes the value of an option, and tells whether it is on. */
    boolean acceptSwitch() {
        String value = upperText().replace("'", "");
        advance();
        return !List.of("FALSE", "F", "OFF", "NO", "N", "0").contains(value);
    }

    /** The number of a parameter. Question marks are counted from the start of the statement. */
    int parameter() {
        boolean numbered = !text().equals("?");
        refuseIf(numbered && !text().matches("\\$[1-9][0-9]{0,5}"), "a parameter other than ? or $1");
        refuseIf(numbered ? questionMarks > 0 : numberedParameters, "mixing ? with $1");
        numberedParameters |= numbered;
        int number = numbered ? Integer.parseInt(text().substring(1)) : ++questionMarks;
        advance();
        return number;
    }

    /** Takes {@code :name} or {@code $name}, which only a row filter may have. Or else gives null. */
    @Nullable
    String namedParameter() {
        if (inRowFilter && accept(TokenKind.COLON)) {
            String name = text();
            expect(TokenKind.WORD, "the name of a parameter");
            return name;
        }
        if (!inRowFilter || !at(TokenKind.PARAMETER) || !text().matches("\\$\\D.*")) {
            return null;
        }
        String name = text().substring(1);
        advance();
        return name;
    }

    Expr.Reference columnName() {
        int at = offset();
        return new Expr.Reference(null, name("a column name"), at);
    }

    Alias alias() {
        int at = offset();
        return new Alias(
                name("an alias"),
                at(TokenKind.LEFT_PAREN) ? parenthesizedList(() -> name("a column name")) : List.of(),
                at);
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

    <T> List<T> commaList(Supplier<T> item) {
        List<T> items = new ArrayList<>();
        do {
            items.add(item.get());
        } while (acceptSeparator());
        return items;
    }

    /** Takes a comma, and tells whether an item follows. */
    boolean acceptSeparator() {
        return accept(TokenKind.COMMA) && !(has(Convention.TRAILING_COMMAS) && atEndOfList());
    }

    boolean atEndOfList() {
        return !at(TokenKind.COMMA) && endsItem(current);
    }

    private static boolean endsItem(Lexer token) {
        return switch (token.kind()) {
            case COMMA, RIGHT_PAREN, SEMICOLON, END -> true;
            default -> AFTER_A_LIST.contains(token.keyword());
        };
    }

    <T> List<T> parenthesizedList(Supplier<T> item) {
        expect(TokenKind.LEFT_PAREN, "'('");
        List<T> items = commaList(item);
        expect(TokenKind.RIGHT_PAREN, "',' or ')'");
        return items;
    }

    boolean atName() {
        return at(TokenKind.QUOTED_NAME) || (at(TokenKind.WORD) && keyword().use != Keyword.Use.RESERVED);
    }

    boolean atBareAlias() {
        if (keyword().use == Keyword.Use.NO_BARE_ALIAS && has(Convention.OWN_FORMS)) {
            Lexer after = peek();
            return endsItem(after) || after.keyword() == Keyword.ON || after.keyword() == Keyword.USING;
        }
        return atName() && keyword().use == Keyword.Use.ANYWHERE;
    }

    /** Whether a key word is the last of a select item. PostgreSQL takes it for the item's name, even with no AS. */
    boolean atBareLabel() {
        return keyword() != Keyword.NONE
                && has(Convention.OWN_FORMS)
                && !endsItem(current)
                && !NO_LABELS.contains(keyword())
                && endsItem(peek());
    }

    /** Whether a query starts here, after an opening parenthesis or a semicolon. */
    boolean atQuery() {
        return at(Keyword.SELECT)
                || at(Keyword.WITH)
                || at(Keyword.FROM)
                || at(Keyword.TABLE)
                || at(Keyword.VALUES, TokenKind.LEFT_PAREN);
    }

    /** How many {@code name.} stand between here and a {@code *}, or -1 if they lead to none. */
    int qualifiersBeforeStar() {
        if (!atName()) {
            return at(TokenKind.STAR) ? 0 : -1;
        }
        next.moveAfter(current);
        for (int count = 1; next.kind() == TokenKind.DOT; count++) {
            next.advance();
            if (next.kind() == TokenKind.STAR) {
                next.advance();
                boolean endsItem = endsItem(next) || (next.kind() == TokenKind.WORD && next.keyword() != Keyword.IS);
                return endsItem ? count : -1;
            }
            next.advance();
        }
        return -1;
    }

    Name name(String description) {
        if (!atName()) {
            throw expected(description);
        }
        return label(description);
    }

    /** A name in a place where even a reserved word is one. */
    Name label(String description) {
        boolean quoted = at(TokenKind.QUOTED_NAME);
        if (!quoted && !at(TokenKind.WORD)) {
            throw expected(description);
        }
        if (!quoted) {
            int end = current.end();
            return names.of(advance(), end);
        }
        int at = offset();
        String text = quotedText();
        if (text.isEmpty()) {
            throw new SyntaxException("a name cannot be empty", source.at(at));
        }
        return semantics.name(text, true);
    }

    RelationName relationName() {
        RelationName name = nameWithCatalog();
        return name.catalog() == null ? name : new RelationName(name.schema(), name.name());
    }

    RelationName nameWithCatalog() {
        Name first = name("a table name");
        if (!accept(TokenKind.DOT)) {
            return new RelationName(null, first);
        }
        RelationName name = new RelationName(first, label("a table name"));
        refuseIf(at(TokenKind.DOT) && !has(Convention.OWN_FORMS), "a name with a catalog");
        // PostgreSQL takes no catalog but the one that it is connected to.
        return accept(TokenKind.DOT) ? RelationName.inCatalog(first, name.name(), label("a table name")) : name;
    }

    String string() {
        if (!at(TokenKind.STRING)) {
            throw expected("a string");
        }
        return quotedText();
    }

    /** Takes a string or a quoted name, and the UESCAPE that may follow one in Unicode escapes. */
    private String quotedText() {
        int end = current.end();
        int start = advance();
        boolean namesEscape = source.text().startsWith("&", start + 1) && acceptWord("UESCAPE");
        return QuotedText.of(source, start, end, namesEscape ? unicodeEscape() : '\\');
    }

    private char unicodeEscape() {
        String escape = string();
        if (!escape.matches("[^\\p{XDigit}\\s+'\"]")) {
            throw error("UESCAPE takes one character that is no hexadecimal digit, blank, quote or +");
        }
        return escape.charAt(0);
    }

    Object number(boolean negative) {
        if (!at(TokenKind.NUMBER)) {
            throw expected("a number");
        }
        return NumberLiteral.of(text(), negative, semantics, source.at(advance()));
    }

    /** Counts a level of nesting, which {@link #leave} ends. */
    void enter() {
        DeepStack.reach(++depth, source.at(offset()));
    }

    void leave() {
        depth--;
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
