package com.darkcollective.relix.sql.parse;

import com.darkcollective.relix.ast.Name;
import com.darkcollective.relix.ast.RelationName;
import com.darkcollective.relix.ast.internal.DeepStack;
import com.darkcollective.relix.ast.internal.Limits;
import com.darkcollective.relix.ast.internal.LiteralText;
import com.darkcollective.relix.ast.source.RelixException;
import com.darkcollective.relix.ast.source.SourceText;
import com.darkcollective.relix.ast.source.SyntaxException;
import com.darkcollective.relix.sql.dialect.Semantics;
import com.darkcollective.relix.sql.syntax.Expr;
import com.darkcollective.relix.sql.syntax.QueryExpr;
import com.darkcollective.relix.sql.syntax.Statement;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Set;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Reads the statements of a text, and is the way in to the rest of the grammar. */
public final class StatementParser {
    /** Statements that cannot affect a plan, by their first word. */
    private static final Set<String> INERT = Set.of(
            "ANALYZE",
            "BEGIN",
            "CHECKPOINT",
            "COMMENT",
            "COMMIT",
            "GRANT",
            "REFRESH",
            "REVOKE",
            "SECURITY",
            "START",
            "VACUUM");

    /** Statements that are refused by their first word. */
    private static final Set<String> REFUSED = Set.of(
            "ABORT",
            "ATTACH",
            "CALL",
            "COPY",
            "DEALLOCATE",
            "DECLARE",
            "DELETE",
            "DESCRIBE",
            "DETACH",
            "DO",
            "DROP",
            "EXECUTE",
            "EXPLAIN",
            "EXPORT",
            "IMPORT",
            "INSTALL",
            "LOAD",
            "LOCK",
            "MERGE",
            "PIVOT",
            "PRAGMA",
            "PREPARE",
            "RESET",
            "ROLLBACK",
            "SHOW",
            "SUMMARIZE",
            "TRUNCATE",
            "UNPIVOT",
            "UPDATE",
            "USE");

    /** What can be created or altered without changing any table, by its first word. */
    private static final Set<String> INERT_OBJECTS = Set.of(
            "ACCESS",
            "AGGREGATE",
            "CAST",
            "COLLATION",
            "CONSTRAINT",
            "CONVERSION",
            "DATA",
            "DATABASE",
            "DEFAULT",
            "DOMAIN",
            "EVENT",
            "EXTENSION",
            "FUNCTION",
            "INDEX",
            "LANGUAGE",
            "LARGE",
            "OPERATOR",
            "POLICY",
            "PROCEDURAL",
            "PROCEDURE",
            "PUBLICATION",
            "ROLE",
            "ROUTINE",
            "RULE",
            "SCHEMA",
            "SEQUENCE",
            "SERVER",
            "STATISTICS",
            "SUBSCRIPTION",
            "TABLESPACE",
            "TEXT",
            "TRANSFORM",
            "TRIGGER",
            "TYPE",
            "UNIQUE",
            "USER");

    /** The settings that pg_dump makes. Any other may change what a query means. */
    private static final Set<String> INERT_SETTINGS = Set.of(
            "CHECK_FUNCTION_BODIES",
            "CLIENT_ENCODING",
            "CLIENT_MIN_MESSAGES",
            "DEFAULT_TABLESPACE",
            "DEFAULT_TABLE_ACCESS_METHOD",
            "DEFAULT_WITH_OIDS",
            "IDLE_IN_TRANSACTION_SESSION_TIMEOUT",
            "LOCK_TIMEOUT",
            "ROW_SECURITY",
            "SESSION",
            "STANDARD_CONFORMING_STRINGS",
            "STATEMENT_TIMEOUT",
            "TRANSACTION_TIMEOUT",
            "XMLOPTION");

    private static final Pattern DUMP_CALL =
            Pattern.compile("(?i)SELECT pg_catalog\\.(set_config\\('search_path', ''|setval\\()");

    private final SourceText source;
    private final Tokens tokens;

    private StatementParser(SourceText source, Semantics semantics) {
        this.source = source;
        this.tokens = new Tokens(source, semantics);
    }

    public static List<Statement> parse(SourceText source, Semantics semantics) {
        Limits.checkText(source);
        return new StatementParser(source, semantics).statements();
    }

    private List<Statement> statements() {
        List<Statement> statements = new ArrayList<>();
        while (!tokens.at(TokenKind.END)) {
            if (!tokens.accept(TokenKind.SEMICOLON) && !tokens.skipClientCommand()) {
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
            return inert();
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
            tokens.skipToSemicolon();
            return new Statement.UnreadableQuery(fault);
        }
    }

    private Statement declaration() {
        int at = tokens.offset();
        String word = word();
        if (tokens.accept(Keyword.CREATE)) {
            return create(at);
        }
        if (tokens.acceptWord("ALTER")) {
            return alter(at);
        }
        if (tokens.acceptWord("INSERT")) {
            return insert();
        }
        if (tokens.acceptWord("SET")) {
            if (!INERT_SETTINGS.contains(word())) {
                throw tokens.unsupported("SET " + word().toLowerCase(Locale.ROOT), at);
            }
            return inert();
        }
        if (INERT.contains(word)) {
            return inert();
        }
        throw REFUSED.contains(word) ? tokens.unsupported(word) : tokens.expected("a query, CREATE or INSERT");
    }

    private Statement create(int at) {
        boolean replaces = tokens.accept(Keyword.OR);
        if (replaces) {
            tokens.expect(Keyword.REPLACE);
        }
        Stream.of("GLOBAL", "LOCAL", "TEMP", "TEMPORARY", "UNLOGGED", "FOREIGN").forEach(tokens::acceptWord);
        if (tokens.accept(Keyword.TABLE)) {
            return new TableParser(tokens, new QueryParser(tokens).expressions()).create();
        }
        boolean materialized = tokens.acceptWord("MATERIALIZED");
        return tokens.acceptWord("VIEW") ? view(replaces, materialized) : inertObject("CREATE ", at);
    }

    private Statement alter(int at) {
        tokens.acceptWord("FOREIGN");
        tokens.acceptWord("MATERIALIZED");
        if (tokens.accept(Keyword.TABLE) || tokens.acceptWord("VIEW")) {
            return new TableParser(tokens, new QueryParser(tokens).expressions()).alter();
        }
        return inertObject("ALTER ", at);
    }

    private Statement inertObject(String verb, int at) {
        if (!INERT_OBJECTS.contains(word())) {
            throw tokens.unsupported(verb + LiteralText.excerpt(word()), at);
        }
        return inert();
    }

    private Statement inert() {
        tokens.skipStatement();
        return new Statement.Inert();
    }

    private Statement view(boolean replaces, boolean materialized) {
        tokens.acceptIfExists();
        int at = tokens.offset();
        RelationName name = tokens.relationName();
        try {
            List<Name> columns = tokens.at(TokenKind.LEFT_PAREN)
                    ? tokens.parenthesizedList(() -> tokens.name("a column name"))
                    : List.of();
            boolean barrier = tokens.accept(Keyword.WITH)
                    && tokens.parenthesizedList(this::isBarrierOption).contains(true);
            tokens.expect(Keyword.AS);
            QueryExpr query = new QueryParser(tokens).query();
            if (tokens.at(Keyword.WITH)) {
                tokens.skipStatement(); // WITH CHECK OPTION and WITH NO DATA concern writing.
            }
            return ended(new Statement.CreateView(name, columns, query, replaces, materialized, barrier, at));
        } catch (SyntaxException fault) {
            tokens.skipToSemicolon();
            return new Statement.UnreadableView(name, fault);
        }
    }

    private boolean isBarrierOption() {
        boolean barrier = tokens.label("an option").folded().equals("security_barrier");
        String value = "TRUE";
        if (tokens.accept(TokenKind.EQUAL)) {
            value = word().replace("'", "");
            tokens.advance();
        }
        return barrier && !List.of("FALSE", "OFF", "NO", "0").contains(value);
    }

    private Statement insert() {
        tokens.expect(Keyword.INTO);
        int at = tokens.offset();
        RelationName table = tokens.relationName();
        List<Expr.Reference> columns =
                tokens.at(TokenKind.LEFT_PAREN) ? tokens.parenthesizedList(tokens::columnName) : List.of();
        tokens.refuseIf(!tokens.at(Keyword.VALUES), "an INSERT of anything but VALUES");
        tokens.advance();
        ExprParser expressions = new QueryParser(tokens).expressions();
        List<List<@Nullable Expr>> rows = tokens.commaList(() -> row(expressions));
        tokens.refuseIf(tokens.at(Keyword.ON) || tokens.at(Keyword.RETURNING), "ON CONFLICT or RETURNING");
        return new Statement.Insert(table, columns, rows, at);
    }

    private List<@Nullable Expr> row(ExprParser expressions) {
        List<@Nullable Expr> cells = new ArrayList<>();
        tokens.expect(TokenKind.LEFT_PAREN, "'('");
        do {
            cells.add(tokens.accept(Keyword.DEFAULT) ? null : expressions.expression());
        } while (tokens.accept(TokenKind.COMMA));
        tokens.expect(TokenKind.RIGHT_PAREN, "',' or ')'");
        return cells;
    }

    private String word() {
        return tokens.text().toUpperCase(Locale.ROOT);
    }

    private Statement ended(Statement statement) {
        if (!tokens.atEndOfStatement()) {
            throw tokens.expected("the end of the statement");
        }
        return statement;
    }
}
