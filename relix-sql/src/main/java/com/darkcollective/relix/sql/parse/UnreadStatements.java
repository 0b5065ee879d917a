package com.darkcollective.relix.sql.parse;

import com.darkcollective.relix.ast.RelationName;
import com.darkcollective.relix.ast.internal.Lists;
import com.darkcollective.relix.ast.source.RelixException;
import com.darkcollective.relix.ast.source.SourceLocation;
import com.darkcollective.relix.ast.source.SyntaxException;
import com.darkcollective.relix.sql.semantics.Semantics;
import com.darkcollective.relix.sql.syntax.Statement;
import java.util.List;
import java.util.Set;

/** Tells from its words how much a statement that could not be read may have changed. */
final class UnreadStatements {
    private static final Set<String> PREAMBLE = Set.of("""
            ALTER COPY CREATE DELETE DROP EXISTS FOREIGN FROM GLOBAL IF INSERT INTO LOCAL MATERIALIZED MERGE NOT ONLY OR
            RECURSIVE REPLACE TABLE TEMP TEMPORARY UNLOGGED UPDATE VIEW""".split("\\s+"));

    private static final Set<String> HARMLESS = Set.of("""
            ANALYZE CLOSE COMMENT DEALLOCATE DECLARE DESCRIBE EXPLAIN FETCH GRANT IMPORT INSTALL LOAD MOVE PREPARE RESET
            REVOKE SET SHOW SUMMARIZE""".split("\\s+"));

    private UnreadStatements() {}

    static Statement statement(String text, RelixException fault, Semantics semantics, int at) {
        Mentions all = new Mentions(text, semantics);
        String verb = all.words.isEmpty() ? "" : all.words.get(0);
        List<RelationName> subject = all.subject(PREAMBLE);
        int preamble = subject.isEmpty() ? all.words.size() : all.names.indexOf(subject.get(0));
        boolean relation =
                Lists.any(all.words.subList(0, preamble), word -> word.equals("TABLE") || word.equals("VIEW"));
        List<RelationName> kin = Lists.concat(subject, all.after("INHERIT", "INHERITS", "OF", "PARTITION"));
        return switch (verb) {
            case "INSERT", "UPDATE", "DELETE", "MERGE", "COPY" ->
                new Statement.Unfollowed(fault, true, Statement.Reach.ROWS, subject, at);
            case "TRUNCATE", "EXECUTE" -> new Statement.Unfollowed(fault, true, Statement.Reach.ROWS, all.names, at);
            case "CREATE" ->
                new Statement.Unfollowed(
                        fault, false, relation ? Statement.Reach.MADE : Statement.Reach.NOTHING, kin, at);
            case "ALTER", "DROP" -> {
                boolean changes = relation || all.has("CASCADE", "OWNED", "RENAME", "SCHEMA");
                Statement.Reach reach = relation && !all.hasVariable
                        ? Statement.Reach.NAMED
                        : changes ? Statement.Reach.EVERYTHING : Statement.Reach.NOTHING;
                yield new Statement.Unfollowed(fault, false, reach, verb.equals("ALTER") ? kin : all.names, at);
            }
            default ->
                HARMLESS.contains(verb)
                        ? new Statement.Unfollowed(fault, true, Statement.Reach.NOTHING, List.of(), at)
                        : new Statement.Unfollowed(fault, false, Statement.Reach.NAMED, all.names, at);
        };
    }

    /** What a query may do besides giving rows. */
    static List<Statement> effectsOfQuery(String text, SourceLocation place, Semantics semantics) {
        Mentions all = new Mentions(text, semantics);
        Statement calls = new Statement.Calls(all.called, false, all.quotedNames(), place.offset());
        if (!all.has("INSERT", "UPDATE", "DELETE", "MERGE")) {
            return List.of(calls);
        }
        return List.of(
                calls,
                new Statement.Unfollowed(
                        new SyntaxException("a query that writes is not supported", place),
                        true,
                        Statement.Reach.ROWS,
                        all.after("INTO", "UPDATE", "FROM"),
                        place.offset()));
    }
}
