package com.darkcollective.relix.sql.parse;

import com.darkcollective.relix.ast.Name;
import com.darkcollective.relix.ast.RelationName;
import com.darkcollective.relix.ast.internal.DeepStack;
import com.darkcollective.relix.ast.internal.Limits;
import com.darkcollective.relix.ast.source.RelixException;
import com.darkcollective.relix.ast.source.SourceText;
import com.darkcollective.relix.ast.source.SyntaxException;
import com.darkcollective.relix.sql.semantics.Semantics;
import com.darkcollective.relix.sql.syntax.Expr;
import com.darkcollective.relix.sql.syntax.QueryExpr;
import com.darkcollective.relix.sql.syntax.Statement;
import java.util.ArrayList;
import java.util.List;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Reads the statements of a text, and is the way in to the rest of the grammar. */
public final class StatementParser {
    private static final Pattern DUMP_CALL =
            Pattern.compile("(?i)SELECT pg_catalog\\.(set_config\\('search_path', ''|setval\\()");

    private final SourceText source;
    private final Tokens tokens;
    private final OtherStatements others;

    private StatementParser(SourceText source, Semantics semantics) {
        this.source = source;
        this.tokens = new Tokens(source, semantics);
        this.others = new OtherStatements(tokens);
    }

    public static List<Statement> parse(SourceText source, Semantics semantics) {
        Limits.checkText(source);
        return new StatementParser(source, semantics).statements();
    }

    private List<Statement> statements() {
        List<Statement> statements = new ArrayList<>();
        while (!tokens.at(TokenKind.END)) {
            if (!tokens.accept(TokenKind.SEMICOLON) && !Skipper.clientCommand(tokens, source.text())) {
                statements.add(statement(tokens.offset()));
            }
        }
        return statements;
    }

    private Statement statement(int start) {
        boolean query = tokens.atQuery() || tokens.at(TokenKind.LEFT_PAREN);
        if (query
                && DUMP_CALL
                        .matcher(source.text())
                        .region(start, source.text().length())
                        .lookingAt()) {
            tokens.advance();
            Skipper.statement(tokens);
            return new Statement.Inert();
        }
        try {
            return DeepStack.restartable(() -> {
                tokens.restartAt(start);
                return ended(query ? new QueryParser(tokens).query() : declaration());
            });
        } catch (RelixException fault) {
            if (!query) {
                throw fault;
            }
            Skipper.toSemicolon(tokens);
            return new Statement.UnreadableQuery(fault);
        }
    }

    private Statement declaration() {
        int at = tokens.offset();
        if (tokens.accept(Keyword.CREATE)) {
            return create(at);
        }
        if (tokens.acceptWord("ALTER")) {
            return acceptTableOrView() ? tables().alter() : object("ALTER", at);
        }
        if (tokens.acceptWord("DROP")) {
            return acceptTableOrView() ? drop(at) : object("DROP", at);
        }
        return tokens.acceptWord("INSERT") ? insert() : others.statement();
    }

    /** From just after the verb of a statement that concerns no table or view. */
    private Statement object(String verb, int at) {
        DefinitionParser definitions = new DefinitionParser(tokens);
        if (definitions.atObject()) {
            return definitions.statement(verb);
        }
        Statement index = tokens.atWord("INDEX") || tokens.at(Keyword.UNIQUE)
                ? new AnnotationParser(tokens, new QueryParser(tokens).expressions()).index(verb)
                : null;
        return index != null ? index : others.object(verb, at);
    }

    private TableParser tables() {
        return new TableParser(tokens, new QueryParser(tokens).expressions());
    }

    private boolean acceptTableOrView() {
        tokens.acceptWord("FOREIGN");
        tokens.acceptWord("MATERIALIZED");
        return tokens.accept(Keyword.TABLE) || tokens.acceptWord("VIEW");
    }

    private Statement create(int at) {
        boolean replaces = tokens.accept(Keyword.OR);
        if (replaces) {
            tokens.expect(Keyword.REPLACE);
        }
        Stream.of("GLOBAL", "LOCAL", "TEMP", "TEMPORARY", "UNLOGGED").forEach(tokens::acceptWord);
        boolean foreign = tokens.acceptWord("FOREIGN");
        if (tokens.accept(Keyword.TABLE)) {
            return tables().create(ifExists(replaces), foreign);
        }
        boolean materialized = tokens.acceptWord("MATERIALIZED");
        return tokens.acceptWord("VIEW") ? view(ifExists(replaces), materialized) : object("CREATE", at);
    }

    private Statement.IfExists ifExists(boolean replaces) {
        return replaces
                ? Statement.IfExists.REPLACE
                : tokens.acceptIfExists() ? Statement.IfExists.KEEP : Statement.IfExists.FAIL;
    }

    private Statement drop(int at) {
        boolean ifExists = tokens.acceptIfExists();
        List<RelationName> names = tokens.commaList(tokens::relationName);
        if (!tokens.acceptWord("CASCADE")) {
            tokens.acceptWord("RESTRICT");
        }
        return new Statement.Drop(names, ifExists, at);
    }

    private Statement view(Statement.IfExists ifExists, boolean materialized) {
        int at = tokens.offset();
        RelationName name = tokens.relationName();
        try {
            List<Name> columns = tokens.at(TokenKind.LEFT_PAREN)
                    ? tokens.parenthesizedList(() -> tokens.name("a column name"))
                    : List.of();
            boolean barrier =
                    tokens.accept(Keyword.WITH) && Boolean.TRUE.equals(ViewOptions.barrier(tokens, null, true));
            tokens.expect(Keyword.AS);
            QueryExpr query = new QueryParser(tokens).query();
            if (tokens.at(Keyword.WITH)) {
                Skipper.statement(tokens); // WITH CHECK OPTION and WITH NO DATA concern writing.
            }
            return ended(new Statement.CreateView(name, columns, query, ifExists, materialized, barrier, at));
        } catch (SyntaxException fault) {
            Skipper.toSemicolon(tokens);
            return new Statement.UnreadableView(name, ifExists, fault, at);
        }
    }

    private Statement insert() {
        tokens.refuseIf(tokens.at(Keyword.OR), "INSERT OR");
        tokens.expect(Keyword.INTO);
        int at = tokens.offset();
        RelationName table = tokens.relationName();
        boolean listsColumns = tokens.at(TokenKind.LEFT_PAREN)
                && tokens.peek().keyword() != Keyword.SELECT
                && tokens.peek().keyword() != Keyword.VALUES;
        List<Expr.Reference> columns = listsColumns ? tokens.parenthesizedList(tokens::columnName) : List.of();
        if (tokens.acceptWord("OVERRIDING")) {
            tokens.expectWord("SYSTEM");
            tokens.expectWord("VALUE");
        }
        boolean enclosed = tokens.accept(TokenKind.LEFT_PAREN);
        tokens.refuseIf(!tokens.accept(Keyword.VALUES), "an INSERT of anything but VALUES");
        ExprParser expressions = new QueryParser(tokens).expressions();
        List<List<@Nullable Expr>> rows = tokens.commaList(() -> row(expressions));
        if (enclosed) {
            tokens.expect(TokenKind.RIGHT_PAREN, "',' or ')'");
        }
        tokens.refuseIf(tokens.at(Keyword.ON) || tokens.at(Keyword.RETURNING), "ON CONFLICT or RETURNING");
        return new Statement.Insert(table, columns, rows, at);
    }

    private List<@Nullable Expr> row(ExprParser expressions) {
        List<@Nullable Expr> cells = new ArrayList<>();
        tokens.expect(TokenKind.LEFT_PAREN, "'('");
        do {
            cells.add(tokens.accept(Keyword.DEFAULT) ? null : expressions.expression());
        } while (tokens.acceptSeparator());
        tokens.expect(TokenKind.RIGHT_PAREN, "',' or ')'");
        return cells;
    }

    private Statement ended(Statement statement) {
        if (!tokens.atEndOfStatement()) {
            throw tokens.expected("the end of the statement");
        }
        return statement;
    }
}
