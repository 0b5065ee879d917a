package com.darkcollective.relix.sql.parse;

import com.darkcollective.relix.ast.Name;
import com.darkcollective.relix.ast.RelationName;
import com.darkcollective.relix.ast.internal.Quoting;
import com.darkcollective.relix.ast.source.SourceText;
import com.darkcollective.relix.ast.source.SyntaxException;
import com.darkcollective.relix.sql.syntax.Alias;
import com.darkcollective.relix.sql.syntax.QueryExpr;
import com.darkcollective.relix.sql.syntax.Statement;
import java.util.List;
import java.util.stream.Stream;

/** Reads the statements that make a view, or a table, of a query. */
final class ViewParser {
    private final Tokens tokens;

    ViewParser(Tokens tokens) {
        this.tokens = tokens;
    }

    /** Whether what follows the name of a new table leads to AS. */
    boolean atQueryOfTable() {
        int start = tokens.offset();
        if (tokens.at(TokenKind.LEFT_PAREN)) {
            do {
                tokens.advance();
                tokens.advance();
            } while (tokens.at(TokenKind.COMMA));
            tokens.accept(TokenKind.RIGHT_PAREN);
        }
        if (Stream.of("WITH", "WITHOUT", "USING", "ON", "TABLESPACE").anyMatch(tokens::atWord)) {
            toQuery();
        }
        boolean found = tokens.at(Keyword.AS);
        tokens.backTo(start);
        return found;
    }

    /** From just after its name. */
    Statement view(RelationName name, Statement.IfExists ifExists, Statement.Created kind, boolean recursive, int at) {
        try {
            List<Name> columns = tokens.at(TokenKind.LEFT_PAREN)
                    ? tokens.parenthesizedList(() -> tokens.name("a column name"))
                    : List.of();
            Statement.Created created = kind;
            if (kind != Statement.Created.VIEW) {
                toQuery();
            } else if (tokens.accept(Keyword.WITH) && Boolean.TRUE.equals(ViewOptions.barrier(tokens, null, true))) {
                created = Statement.Created.BARRIER;
            }
            tokens.expect(Keyword.AS);
            QueryExpr query = new QueryParser(tokens).query();
            if (tokens.accept(Keyword.WITH)) {
                created = kind == Statement.Created.FILLED_TABLE && tokens.atWord("NO")
                        ? Statement.Created.EMPTY_TABLE
                        : created;
                Skipper.statement(tokens); // WITH CHECK OPTION concerns writing.
            }
            if (!tokens.atEndOfStatement()) {
                throw tokens.expected("the end of the statement");
            }
            return new Statement.CreateView(
                    name,
                    columns,
                    recursive ? recursion(new Alias(name.name(), columns, at), query) : query,
                    ifExists,
                    created,
                    at,
                    tokens.offset());
        } catch (SyntaxException fault) {
            Skipper.toSemicolon(tokens);
            return new Statement.CreateView(
                    name, List.of(), new Statement.UnreadableQuery(fault), ifExists, kind, at, at);
        }
    }

    /** A recursive view is the WITH query of its own name. */
    private QueryExpr recursion(Alias name, QueryExpr query) {
        String text = "TABLE " + Quoting.quote(name.name().text(), '"');
        Tokens all = new Tokens(new SourceText(tokens.source.name(), text), tokens.semantics);
        return new QueryExpr.With(
                true,
                List.of(new QueryExpr.Definition(name, query, false, false, null, null, List.of(name.name()))),
                new QueryParser(all).query(),
                name.at());
    }

    private void toQuery() {
        while (!tokens.at(Keyword.AS) && !tokens.atEndOfStatement()) {
            Skipper.tokenOrGroup(tokens);
        }
    }
}
