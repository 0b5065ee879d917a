package com.darkcollective.relix.sql.parse;

import com.darkcollective.relix.ast.internal.literal.LiteralText;
import com.darkcollective.relix.sql.semantics.Convention;
import com.darkcollective.relix.sql.syntax.Statement;
import java.util.Locale;
import java.util.Set;

/** Sorts the statements that relix does not read: it passes over those that cannot affect a plan, and refuses the rest. */
final class OtherStatements {
    private static final Set<String> INERT =
            words("ANALYZE BEGIN CHECKPOINT COMMENT COMMIT END GRANT REFRESH REVOKE SECURITY START VACUUM");

    private static final Set<String> REFUSED = words("""
            ABORT ATTACH CALL COPY DEALLOCATE DECLARE DELETE DESCRIBE DETACH DO EXECUTE EXPLAIN EXPORT IMPORT INSTALL
            LOAD LOCK MERGE PIVOT PRAGMA PREPARE RESET ROLLBACK SHOW SUMMARIZE TRUNCATE UNPIVOT UPDATE USE""");

    /** What can be created or altered without changing any table, by its first word. */
    private static final Set<String> INERT_OBJECTS = words("""
            ACCESS AGGREGATE CAST COLLATION CONSTRAINT CONVERSION DATA DATABASE DEFAULT DOMAIN EVENT EXTENSION FUNCTION
            INDEX LANGUAGE LARGE OPERATOR POLICY PROCEDURAL PROCEDURE PUBLICATION ROLE ROUTINE RULE SCHEMA SEQUENCE
            SERVER STATISTICS SUBSCRIPTION TABLESPACE TEXT TRANSFORM TRIGGER TRUSTED TYPE UNIQUE USER""");

    /** The statements and objects in which a word such as SELECT has a place. */
    private static final Set<String> COMPOUND = words("DEFAULT FUNCTION GRANT POLICY PROCEDURE REVOKE RULE");

    /** The settings that pg_dump makes. Any other may change what a query means. */
    private static final Set<String> INERT_SETTINGS = words("""
            AUTHORIZATION CHECK_FUNCTION_BODIES CLIENT_ENCODING CLIENT_MIN_MESSAGES DEFAULT_TABLESPACE
            DEFAULT_TABLE_ACCESS_METHOD DEFAULT_WITH_OIDS IDLE_IN_TRANSACTION_SESSION_TIMEOUT LOCK_TIMEOUT ROW_SECURITY
            STANDARD_CONFORMING_STRINGS STATEMENT_TIMEOUT TRANSACTION_TIMEOUT XMLOPTION""");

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
        if (tokens.acceptWord("SET")) {
            return setting(at);
        }
        String word = tokens.upperText();
        if (!INERT.contains(word)) {
            throw REFUSED.contains(word) ? tokens.unsupported(word) : tokens.expected("a query, CREATE or INSERT");
        }
        return passOver();
    }

    /** From just after CREATE, ALTER or DROP. */
    Statement object(String verb, int at) {
        String object = tokens.upperText();
        if (!tokens.at(TokenKind.WORD)) {
            throw tokens.expected("TABLE or VIEW");
        }
        // A macro hides the built-in function of its name, and most drops can cascade to a table.
        if (!INERT_OBJECTS.contains(object)
                || (tokens.has(Convention.MACROS) && object.equals("FUNCTION"))
                || (verb.equals("DROP") && !object.equals("INDEX"))) {
            throw tokens.unsupported(verb + " " + LiteralText.excerpt(object).replace("'", ""), at);
        }
        if (verb.equals("ALTER") && tokens.acceptWord("SCHEMA")) {
            tokens.name("a schema name");
            tokens.refuseIf(tokens.at(Keyword.RENAME), "ALTER SCHEMA … RENAME");
        }
        return passOver();
    }

    private Statement setting(int at) {
        tokens.acceptWord("SESSION");
        tokens.acceptWord("LOCAL");
        String name = tokens.upperText();
        if (!INERT_SETTINGS.contains(name)) {
            throw tokens.unsupported("SET " + name.toLowerCase(Locale.ROOT), at);
        }
        if (tokens.acceptWord("STANDARD_CONFORMING_STRINGS")
                && (tokens.accept(TokenKind.EQUAL) || tokens.accept(Keyword.TO))) {
            tokens.refuseIf(!tokens.acceptSwitch(), "turning standard_conforming_strings off");
        }
        return passOver();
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
