package com.darkcollective.relix.sql.parse;

import com.darkcollective.relix.ast.Name;
import com.darkcollective.relix.ast.RelationName;
import com.darkcollective.relix.ast.internal.DeepStack;
import com.darkcollective.relix.ast.source.RelixException;
import com.darkcollective.relix.sql.syntax.CreateTable;
import com.darkcollective.relix.sql.syntax.Statement;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.stream.Stream;

/** Reads one statement, and is the way in to the rest of the grammar. One that it cannot read stops no other. */
final class StatementParser {
    private final Tokens tokens;
    private final OtherStatements others;

    StatementParser(Tokens tokens) {
        this.tokens = tokens;
        this.others = new OtherStatements(tokens);
    }

    boolean atQuery() {
        return tokens.atQuery() || tokens.at(TokenKind.LEFT_PAREN);
    }

    Statement statement() {
        int start = tokens.offset();
        boolean query = atQuery();
        try {
            return DeepStack.restartable(() -> {
                tokens.restartAt(start);
                if (tokens.atWord("COPY")) {
                    return new RowsParser(tokens).copy();
                }
                Statement statement = query ? new QueryParser(tokens).query() : declaration();
                if (!tokens.atEndOfStatement()) {
                    throw tokens.expected("the end of the statement");
                }
                return statement;
            });
        } catch (RelixException fault) {
            Skipper.toSemicolon(tokens);
            return query
                    ? new Statement.UnreadableQuery(fault)
                    : UnreadStatements.statement(tokens.text(start, tokens.offset()), fault, tokens.semantics, start);
        }
    }

    private Statement declaration() {
        int at = tokens.offset();
        if (tokens.accept(Keyword.CREATE)) {
            return tokens.acceptWord("SCHEMA") ? schema(at) : create(at);
        }
        if (tokens.acceptWord("ALTER")) {
            return acceptTableOrView() ? new AlterParser(tokens).alter() : object("ALTER", at);
        }
        if (tokens.acceptWord("DROP")) {
            return acceptTableOrView() ? drop(at) : object("DROP", at);
        }
        return tokens.acceptWord("INSERT") ? new RowsParser(tokens).insert() : others.statement();
    }

    /** From just after the verb of a statement that concerns no table or view. */
    private Statement object(String verb, int at) {
        DefinitionParser definitions = new DefinitionParser(tokens);
        if (definitions.atObject()) {
            return definitions.statement(verb, at);
        }
        Statement index = tokens.atWord("INDEX") || tokens.at(Keyword.UNIQUE)
                ? new AnnotationParser(tokens, new QueryParser(tokens).expressions()).index(verb)
                : null;
        return index != null ? index : others.object(verb, at);
    }

    private boolean acceptTableOrView() {
        tokens.acceptWord("FOREIGN");
        tokens.acceptWord("MATERIALIZED");
        return tokens.accept(Keyword.TABLE) || tokens.acceptWord("VIEW");
    }

    /** No semicolon parts the elements of CREATE SCHEMA. Each starts with CREATE or GRANT. */
    private Statement schema(int at) {
        tokens.acceptIfExists();
        tokens.acceptWord("AUTHORIZATION");
        Name name = tokens.label("a schema name");
        if (tokens.acceptWord("AUTHORIZATION")) {
            tokens.advance();
        }
        List<Statement> elements = new ArrayList<>();
        while (tokens.at(Keyword.CREATE) || tokens.atWord("GRANT")) {
            int start = tokens.offset();
            boolean creates = tokens.at(Keyword.CREATE);
            do {
                Skipper.tokenOrGroup(tokens);
            } while (!tokens.atEndOfStatement() && !tokens.at(Keyword.CREATE) && !tokens.atWord("GRANT"));
            if (creates) {
                Tokens part = new Tokens(tokens.source, tokens.semantics);
                part.endAt(tokens.offset());
                part.restartAt(start);
                part.advance();
                Statement element = new StatementParser(part).create(start);
                // The database makes the tables first, wherever they stand.
                elements.add(element instanceof CreateTable table ? table.madeAt(at) : element);
            }
        }
        elements.sort(Comparator.comparing(element -> !(element instanceof CreateTable)));
        return elements.isEmpty()
                ? new Statement.Inert()
                : new Statement.Block(tokens.source, elements, name, false, at);
    }

    private Statement create(int at) {
        boolean replaces = tokens.accept(Keyword.OR);
        if (replaces) {
            tokens.expect(Keyword.REPLACE);
        }
        Stream.of("GLOBAL", "LOCAL", "TEMP", "TEMPORARY", "UNLOGGED").forEach(tokens::acceptWord);
        boolean foreign = tokens.acceptWord("FOREIGN");
        boolean materialized = tokens.acceptWord("MATERIALIZED");
        boolean recursive = tokens.acceptWord("RECURSIVE");
        boolean table = tokens.accept(Keyword.TABLE);
        if (!table && !tokens.acceptWord("VIEW")) {
            return object("CREATE", at);
        }
        Statement.IfExists ifExists = replaces
                ? Statement.IfExists.REPLACE
                : tokens.acceptIfExists() ? Statement.IfExists.KEEP : Statement.IfExists.FAIL;
        int nameAt = tokens.offset();
        RelationName name = tokens.relationName();
        ViewParser views = new ViewParser(tokens);
        if (table && !views.atQueryOfTable()) {
            return new TableParser(tokens, new ArrayList<>()).create(name, ifExists, foreign, nameAt);
        }
        Statement.Created view = materialized ? Statement.Created.MATERIALIZED_VIEW : Statement.Created.VIEW;
        return views.view(name, ifExists, table ? Statement.Created.FILLED_TABLE : view, recursive, nameAt);
    }

    private Statement drop(int at) {
        boolean ifExists = tokens.acceptIfExists();
        List<RelationName> names = tokens.commaList(tokens::relationName);
        tokens.acceptDropBehavior();
        return new Statement.Drop(names, ifExists, at);
    }
}
