package com.darkcollective.relix.sql.parse;

import com.darkcollective.relix.ast.Name;
import com.darkcollective.relix.ast.internal.literal.LiteralText;
import com.darkcollective.relix.sql.syntax.Statement;
import java.util.List;
import java.util.Locale;
import java.util.Set;

/** Reads the statements that make no table. It passes over those that cannot affect a plan, and refuses the unknown. */
final class OtherStatements {
    private static final Set<String> INERT = words("""
            ANALYZE CHECKPOINT CLUSTER COMMENT GRANT LISTEN LOCK NOTIFY REASSIGN REFRESH REINDEX RELEASE REVOKE SAVEPOINT
            SECURITY UNLISTEN VACUUM""");

    private static final Set<String> REFUSED = words("""
            ATTACH DEALLOCATE DECLARE DELETE DESCRIBE DETACH EXECUTE EXPLAIN EXPORT IMPORT INSTALL LOAD MERGE PIVOT PRAGMA
            PREPARE SHOW SUMMARIZE TRUNCATE UNPIVOT UPDATE USE""");

    /** What can be created, altered or dropped without changing any table, by its first word. */
    private static final Set<String> INERT_OBJECTS = words("""
            ACCESS CONSTRAINT CONVERSION DATA DATABASE DEFAULT EVENT GROUP INDEX LANGUAGE LARGE OPERATOR POLICY PROCEDURAL
            PUBLICATION ROLE RULE SEQUENCE SERVER STATISTICS SUBSCRIPTION SYSTEM TABLESPACE TEXT TRANSFORM TRIGGER TRUSTED
            UNIQUE USER""");

    /** The statements and objects in which a word such as SELECT has a place. */
    private static final Set<String> COMPOUND = words("DEFAULT GRANT POLICY REVOKE RULE");

    /** Settings that dumps and migrations make. Any other may change what a query means. */
    private static final Set<String> INERT_SETTINGS = words("""
            AUTHORIZATION CHECK_FUNCTION_BODIES CLIENT_ENCODING CLIENT_MIN_MESSAGES CONSTRAINTS DEFAULT_TABLESPACE
            DEFAULT_TABLE_ACCESS_METHOD DEFAULT_TOAST_COMPRESSION DEFAULT_WITH_OIDS IDLE_IN_TRANSACTION_SESSION_TIMEOUT
            LOCK_TIMEOUT MAINTENANCE_WORK_MEM ROLE ROW_SECURITY SESSION_REPLICATION_ROLE STANDARD_CONFORMING_STRINGS
            STATEMENT_TIMEOUT TRANSACTION TRANSACTION_TIMEOUT WORK_MEM XMLOPTION""");

    private final Tokens tokens;

    OtherStatements(Tokens tokens) {
        this.tokens = tokens;
    }

    private static Set<String> words(String text) {
        return Set.of(text.split("\\s+"));
    }

    /** From the statement's first word. */
    Statement statement() {
        int at = tokens.offset();
        String word = tokens.upperText();
        return switch (word) {
            case "SET" -> setting(at);
            case "RESET", "DISCARD" -> {
                tokens.advance();
                boolean path = tokens.at(Keyword.ALL) || tokens.atWord("SEARCH_PATH");
                Statement rest = passOver();
                yield path ? new Statement.SetPath(List.of(), false) : rest;
            }
            case "BEGIN", "START" -> transaction(Statement.Transaction.Step.BEGIN, at);
            case "COMMIT", "END" -> transaction(Statement.Transaction.Step.COMMIT, at);
            case "ROLLBACK", "ABORT" -> transaction(Statement.Transaction.Step.ROLLBACK, at);
            case "DO" -> BlockParser.parse(String.join("\n", rest().strings), tokens, at);
            case "CALL" -> {
                Mentions call = rest();
                yield new Statement.Calls(call.called.stream().limit(1).toList(), true, List.of(), at);
            }
            default -> {
                if (!INERT.contains(word)) {
                    throw REFUSED.contains(word)
                            ? tokens.unsupported(word)
                            : tokens.expected("a query, CREATE or INSERT");
                }
                yield passOver();
            }
        };
    }

    private Mentions rest() {
        int start = tokens.offset();
        Skipper.statement(tokens);
        return new Mentions(tokens.text(start, tokens.offset()), tokens.semantics);
    }

    private Statement transaction(Statement.Transaction.Step step, int at) {
        return new Statement.Transaction(rest().has("TO") ? Statement.Transaction.Step.ROLLBACK_PART : step, at);
    }

    /** From just after CREATE, ALTER or DROP. */
    Statement object(String verb, int at) {
        String object = tokens.upperText();
        if (!tokens.at(TokenKind.WORD)) {
            throw tokens.expected("TABLE or VIEW");
        }
        if (tokens.acceptWord("SCHEMA")) {
            return schema(verb, at);
        }
        if (!INERT_OBJECTS.contains(object)) {
            throw tokens.unsupported(verb + " " + LiteralText.excerpt(object).replace("'", ""), at);
        }
        return passOver();
    }

    private Statement schema(String verb, int at) {
        tokens.acceptIfExists();
        tokens.acceptWord("AUTHORIZATION");
        List<Name> names = tokens.commaList(() -> tokens.label("a schema name"));
        Statement statement = verb.equals("DROP") ? new Statement.DropSchemas(names, at) : new Statement.Inert();
        if (tokens.accept(Keyword.RENAME)) {
            tokens.expect(Keyword.TO);
            statement = new Statement.RenameSchema(names.get(0), tokens.name("a schema name"), at);
        }
        Skipper.statement(tokens);
        return statement;
    }

    private Statement setting(int at) {
        tokens.advance();
        tokens.acceptWord("SESSION");
        boolean local = tokens.acceptWord("LOCAL");
        String name = tokens.upperText().replace("\"", "");
        if (name.equals("SEARCH_PATH") || name.equals("SCHEMA")) {
            tokens.advance();
            tokens.accept(TokenKind.EQUAL);
            tokens.accept(Keyword.TO);
            return new Statement.SetPath(tokens.accept(Keyword.DEFAULT) ? List.of() : schemas(), local);
        }
        if (!INERT_SETTINGS.contains(name)) {
            throw tokens.unsupported("SET " + name.toLowerCase(Locale.ROOT), at);
        }
        if (tokens.acceptWord("STANDARD_CONFORMING_STRINGS")
                && (tokens.accept(TokenKind.EQUAL) || tokens.accept(Keyword.TO))) {
            tokens.refuseIf(!tokens.acceptSwitch(), "turning standard_conforming_strings off");
        }
        return passOver();
    }

    private List<Name> schemas() {
        return tokens.commaList(
                () -> tokens.at(TokenKind.STRING) ? Name.quoted(tokens.string()) : tokens.label("a schema name"));
    }

    private Statement passOver() {
        if (COMPOUND.contains(tokens.upperText())) {
            Skipper.compoundStatement(tokens);
        } else {
            Skipper.statement(tokens);
        }
        return new Statement.Inert();
    }
}
