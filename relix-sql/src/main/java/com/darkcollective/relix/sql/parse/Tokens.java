package com.darkcollective.relix.sql.parse;

import com.darkcollective.relix.ast.Name;
import com.darkcollective.relix.ast.RelationName;
import com.darkcollective.relix.ast.internal.DeepStack;
import com.darkcollective.relix.ast.source.SourceText;
import com.darkcollective.relix.ast.source.SyntaxException;
import com.darkcollective.relix.sql.semantics.Convention;
import com.darkcollective.relix.sql.semantics.Semantics;
import com.darkcollective.relix.sql.syntax.Alias;
import com.darkcollective.relix.sql.syntax.Expr;
import java.util.ArrayList;
import java.util.EnumSet;
import java.util.List;
import java.util.Set;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** The parsers' view of a text: its tokens, and the names, constants, parameters and lists that they spell in a dialect. */
final class Tokens extends TokenCursor {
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

    final Semantics semantics;
    private final RecentNames names;

    /** How many other texts this one stands within. */
    int nesting;

    private int depth;
    private int questionMarks;
    private boolean numberedParameters;
    boolean inRowFilter;

    Tokens(SourceText source, Semantics semantics) {
        super(source);
        this.semantics = semantics;

        this.names = new RecentNames(source.text(), semantics);
    }

    /** Goes back to the start of a statement. */
    void restartAt(int offset) {
        backTo(offset);
        depth = 0;
        questionMarks = 0;
        numberedParameters = false;
    }

    /** Whether the next token is what follows the name of an argument. */
    boolean peekIsArrow() {
        Lexer token = peek();
        return token.kind() == TokenKind.COLON_EQUALS
                || (token.kind() == TokenKind.OPERATOR && source.text().startsWith("=>", token.start()));
    }

    /** Takes the CASCADE or the RESTRICT that may end a DROP, and tells whether it cascades. */
    boolean acceptDropBehavior() {
        boolean cascades = acceptWord("CASCADE");
        if (!cascades) {
            acceptWord("RESTRICT");
        }
        return cascades;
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

    boolean atEndOfItem() {
        return at(TokenKind.COMMA) || at(TokenKind.RIGHT_PAREN) || atEndOfStatement();
    }

    boolean has(Convention convention) {
        return semantics.has(convention);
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
        if (keyword().use == Keyword.Use.NO_BARE_ALIAS && has(Convention.NATIVE_FORMS)) {
            Lexer after = peek();
            return endsItem(after) || after.keyword() == Keyword.ON || after.keyword() == Keyword.USING;
        }
        return atName() && keyword().use == Keyword.Use.ANYWHERE;
    }

    /** Whether a key word is the last of a select item. PostgreSQL takes it for the item's name, even with no AS. */
    boolean atBareLabel() {
        return keyword() != Keyword.NONE
                && has(Convention.NATIVE_FORMS)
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
        Lexer next = peek();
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
        refuseIf(at(TokenKind.DOT) && !has(Convention.NATIVE_FORMS), "a name with a catalog");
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
}
