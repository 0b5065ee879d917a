package com.darkcollective.relix.sql.parse;

import com.darkcollective.relix.ast.internal.DeepStack;
import com.darkcollective.relix.ast.internal.Limits;
import com.darkcollective.relix.ast.source.RelixException;
import com.darkcollective.relix.ast.source.SourceText;
import com.darkcollective.relix.sql.dialect.Semantics;
import com.darkcollective.relix.sql.syntax.Statement;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;

/** Reads the statements of a text, and is the way in to the rest of the grammar. */
public final class StatementParser {
    /** Statements that are refused by their first word. */
    private static final List<String> COMMANDS = List.of(
            "ABORT",
            "ANALYZE",
            "ATTACH",
            "BEGIN",
            "CALL",
            "CHECKPOINT",
            "COMMENT",
            "COMMIT",
            "COPY",
            "DEALLOCATE",
            "DECLARE",
            "DELETE",
            "DESCRIBE",
            "DETACH",
            "DO",
            "EXECUTE",
            "EXPLAIN",
            "EXPORT",
            "GRANT",
            "IMPORT",
            "INSERT",
            "INSTALL",
            "LOAD",
            "LOCK",
            "MERGE",
            "PIVOT",
            "PRAGMA",
            "PREPARE",
            "REFRESH",
            "RESET",
            "REVOKE",
            "ROLLBACK",
            "SET",
            "SHOW",
            "START",
            "SUMMARIZE",
            "TRUNCATE",
            "UNPIVOT",
            "UPDATE",
            "USE",
            "VACUUM");

    /** Statements that are refused by their first two words. */
    private static final List<String> DEFINITIONS = List.of("ALTER", "CREATE", "DROP");

    private final Tokens tokens;

    private StatementParser(Tokens tokens) {
        this.tokens = tokens;
    }

    public static List<Statement> parse(SourceText source, Semantics semantics) {
        Limits.checkText(source);
        return new StatementParser(new Tokens(source, semantics)).statements();
    }

    private List<Statement> statements() {
        List<Statement> statements = new ArrayList<>();
        while (!tokens.at(TokenKind.END)) {
            if (!tokens.accept(TokenKind.SEMICOLON)) {
                statements.add(tokens.atQuery() || tokens.at(TokenKind.LEFT_PAREN) ? query() : declaration());
            }
        }
        return statements;
    }

    private Statement query() {
        int start = tokens.offset();
        try {
            return ended(DeepStack.restartable(() -> {
                tokens.restartAt(start);
                return new QueryParser(tokens).query();
            }));
        } catch (RelixException fault) {
            while (!atEnd()) {
                tokens.advance();
            }
            return new Statement.UnreadableQuery(fault);
        }
    }

    private Statement declaration() {
        if (tokens.at(Keyword.CREATE, Keyword.TABLE)) {
            return ended(new CreateTableParser(tokens).createTable());
        }
        String word = tokens.text().toUpperCase(Locale.ROOT);
        if (DEFINITIONS.contains(word) && tokens.peek().kind() == TokenKind.WORD) {
            int at = tokens.advance();
            String object = tokens.at(Keyword.OR) ? "OR REPLACE" : tokens.text().toUpperCase(Locale.ROOT);
            throw tokens.unsupported(word + " " + object, at);
        }
        throw COMMANDS.contains(word) ? tokens.unsupported(word) : tokens.expected("SELECT or CREATE TABLE");
    }

    private Statement ended(Statement statement) {
        if (!atEnd()) {
            throw tokens.expected("the end of the statement");
        }
        return statement;
    }

    private boolean atEnd() {
        return tokens.at(TokenKind.SEMICOLON) || tokens.at(TokenKind.END);
    }
}
