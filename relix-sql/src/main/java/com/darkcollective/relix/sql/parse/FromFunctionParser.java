package com.darkcollective.relix.sql.parse;

import com.darkcollective.relix.ast.Name;
import com.darkcollective.relix.ast.internal.Lists;
import com.darkcollective.relix.sql.semantics.Convention;
import com.darkcollective.relix.sql.syntax.Alias;
import com.darkcollective.relix.sql.syntax.Expr;
import com.darkcollective.relix.sql.syntax.FromItem;
import java.util.EnumSet;
import java.util.List;
import java.util.Set;

/** Reads a function in FROM, or ROWS FROM, with its ordinality, its alias and its column definition lists. */
final class FromFunctionParser {
    private static final Set<Keyword> WITHOUT_PARENTHESES = EnumSet.of(
            Keyword.CURRENT_CATALOG,
            Keyword.CURRENT_DATE,
            Keyword.CURRENT_ROLE,
            Keyword.CURRENT_SCHEMA,
            Keyword.CURRENT_TIME,
            Keyword.CURRENT_TIMESTAMP,
            Keyword.CURRENT_USER,
            Keyword.LOCALTIME,
            Keyword.LOCALTIMESTAMP,
            Keyword.SESSION_USER,
            Keyword.USER);

    private final Tokens tokens;
    private final ExprParser expressions;

    FromFunctionParser(Tokens tokens, ExprParser expressions) {
        this.tokens = tokens;
        this.expressions = expressions;
    }

    boolean isNext() {
        if (!tokens.has(Convention.NATIVE_FORMS) || tokens.at(Keyword.ONLY)) {
            return false;
        }
        TokenKind after = tokens.peek().kind();
        if (after != TokenKind.DOT) {
            return after == TokenKind.LEFT_PAREN || atRowsFrom() || WITHOUT_PARENTHESES.contains(tokens.keyword());
        }
        int start = tokens.offset();
        tokens.relationName();
        boolean called = tokens.at(TokenKind.LEFT_PAREN);
        tokens.backTo(start);
        return called;
    }

    private boolean atRowsFrom() {
        return tokens.atWord("ROWS") && tokens.peek().keyword() == Keyword.FROM;
    }

    FromItem functions(int at) {
        List<FromItem.Scanned> functions = atRowsFrom() ? rowsFrom() : scanned(false);
        boolean ordinality = tokens.accept(Keyword.WITH);
        if (ordinality) {
            tokens.expectWord("ORDINALITY");
        }
        if (!tokens.accept(Keyword.AS) && !tokens.atBareAlias()) {
            return new FromItem.Functions(functions, ordinality, null, at);
        }
        int start = tokens.offset();
        Name name = tokens.at(TokenKind.LEFT_PAREN) ? null : tokens.name("an alias");
        if (name != null && !atDefinitions()) {
            tokens.backTo(start);
            return new FromItem.Functions(functions, ordinality, tokens.alias(), at);
        }
        if (ordinality || functions.size() > 1 || !functions.get(0).columns().isEmpty()) {
            throw tokens.error("this column definition list must follow its function, inside ROWS FROM");
        }
        return new FromItem.Functions(
                List.of(new FromItem.Scanned(functions.get(0).call(), definitions())),
                false,
                name == null ? null : new Alias(name, List.of(), start),
                at);
    }

    private List<FromItem.Scanned> rowsFrom() {
        tokens.advance();
        tokens.advance();
        return tokens.parenthesizedList(() -> scanned(true)).stream()
                .flatMap(List::stream)
                .toList();
    }

    /** The standard's UNNEST of several arrays stands for a call on each. */
    private List<FromItem.Scanned> scanned(boolean takesDefinitions) {
        tokens.refuseIf(tokens.atWord("JSON_TABLE") || tokens.atWord("XMLTABLE"), tokens.upperText());
        boolean standard = tokens.atWord("UNNEST");
        Expr value = expressions.primary();
        if (takesDefinitions && tokens.accept(Keyword.AS)) {
            return List.of(new FromItem.Scanned(value, definitions()));
        }
        return standard && value instanceof Expr.Call call && call.arguments().size() > 1
                ? Lists.map(
                        call.arguments(),
                        array -> new FromItem.Scanned(
                                Expr.Call.plain(call.name(), List.of(array), call.at()), List.of()))
                : List.of(new FromItem.Scanned(value, List.of()));
    }

    /** Only a type after the first name tells definitions from plain names. */
    private boolean atDefinitions() {
        int start = tokens.offset();
        if (!tokens.accept(TokenKind.LEFT_PAREN)) {
            return false;
        }
        TokenKind after = tokens.peek().kind();
        tokens.backTo(start);
        return after != TokenKind.COMMA && after != TokenKind.RIGHT_PAREN;
    }

    private List<FromItem.Defined> definitions() {
        return tokens.parenthesizedList(() -> {
            FromItem.Defined column = new FromItem.Defined(tokens.name("a column name"), TypeParser.type(tokens));
            tokens.refuseIf(tokens.atWord("COLLATE"), "COLLATE in a column definition list");
            return column;
        });
    }
}
