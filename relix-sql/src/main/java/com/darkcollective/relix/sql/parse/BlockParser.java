package com.darkcollective.relix.sql.parse;

import com.darkcollective.relix.ast.RelationName;
import com.darkcollective.relix.ast.internal.Lists;
import com.darkcollective.relix.ast.source.SourceText;
import com.darkcollective.relix.sql.syntax.AlterTable;
import com.darkcollective.relix.sql.syntax.CreateTable;
import com.darkcollective.relix.sql.syntax.Statement;
import com.darkcollective.relix.sql.syntax.TableAnnotation;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.List;
import java.util.Set;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/**
 * Finds the statements in a body of SQL or PL/pgSQL, and the conditions under which they run. It works out no
 * condition, but knows the usual ones by which a migration makes a thing unless it exists.
 */
final class BlockParser {
    /** What stands for a part of a dynamic statement that is computed. */
    private static final String COMPUTED = "relix_computed";

    private static final Set<String> SQL = Set.of("""
            ALTER CALL CREATE DELETE DO DROP INSERT MERGE RESET SET TRUNCATE UPDATE""".split("\\s+"));

    private static final Pattern PLACEHOLDER = Pattern.compile("%(\\d+\\$)?[IsL]");
    private static final Pattern DEFINES = Pattern.compile("(?i)\\b(ALTER|DROP)\\b");
    private static final int DEEPEST = 20;

    private final Tokens tokens;
    private final List<Statement> statements = new ArrayList<>();

    /** The conditions and loops that are open, innermost first. */
    private final Deque<Statement.Guard> open = new ArrayDeque<>();

    private boolean mayHaveLeft;
    private boolean catchesDuplicates;
    private boolean catchesOthers;

    private BlockParser(Tokens tokens) {
        this.tokens = tokens;
    }

    /** The body of the statement that stands at an offset of {@code outer}. */
    static Statement parse(String body, Tokens outer, int at) {
        SourceText source = new SourceText("the block at " + outer.source.at(at), body);
        Tokens tokens = new Tokens(source, outer.semantics);
        tokens.nesting = outer.nesting + 1;
        BlockParser parser = new BlockParser(tokens);
        List<Statement> statements = tokens.nesting > DEEPEST ? List.of(parser.unknown(0)) : parser.statements();
        return new Statement.Block(source, statements, null, true, at);
    }

    private List<Statement> statements() {
        while (!tokens.at(TokenKind.END)) {
            if (!control()) {
                statement();
            }
        }
        // A handler undoes the whole block, so only a lone statement is sure to have done its work or found it done.
        Statement.Guard handled = !catchesOthers && statements.size() == 1
                ? new Statement.Guard(Statement.Guard.Test.ABSENT, Set.of())
                : Statement.Guard.UNKNOWN;
        return catchesOthers || catchesDuplicates
                ? Lists.map(
                        statements,
                        each -> each instanceof Statement.Conditional ? each : new Statement.Conditional(each, handled))
                : statements;
    }

    /** Takes a piece of the structure around the statements, if one is next. */
    private boolean control() {
        switch (tokens.upperText()) {
            case ";", "BEGIN", "ATOMIC", "DECLARE", "EXCEPTION" -> tokens.advance();
            case "<<" -> upTo(">>");
            case "IF" -> open.push(guard(upTo("THEN")));
            case "CASE", "FOR", "FOREACH", "WHILE", "LOOP" -> {
                upTo(tokens.at(Keyword.CASE) ? "THEN" : "LOOP");
                open.push(Statement.Guard.UNKNOWN);
            }
            case "ELSE", "ELSIF", "ELSEIF" -> {
                upTo(tokens.at(Keyword.ELSE) ? "ELSE" : "THEN");
                open.poll();
                open.push(Statement.Guard.UNKNOWN);
            }
            case "WHEN" -> {
                boolean duplicates = Lists.all(upTo("THEN").words, word -> word.matches("WHEN|OR|DUPLICATE_\\w+"));
                catchesDuplicates |= duplicates;
                catchesOthers |= !duplicates;
                mayHaveLeft = true;
            }
            case "END" -> {
                tokens.advance();
                if (Stream.of("IF", "LOOP", "CASE").anyMatch(tokens::acceptWord)) {
                    open.poll();
                }
            }
            default -> {
                return false;
            }
        }
        return true;
    }

    /** Takes all up to a word that no parenthesis holds, and that too. */
    private Mentions upTo(String word) {
        int start = tokens.offset();
        int depth = 0;
        while (!tokens.atEndOfStatement() && (depth > 0 || !tokens.upperText().equals(word))) {
            depth += tokens.at(TokenKind.LEFT_PAREN) ? 1 : tokens.at(TokenKind.RIGHT_PAREN) ? -1 : 0;
            tokens.advance();
        }
        return new Mentions(tokens.text(start, tokens.advance()), tokens.semantics);
    }

    private static Statement.Guard guard(Mentions condition) {
        List<String> words = condition.words;
        int place = words.indexOf("EXISTS");
        boolean negated = place == 2 && words.get(1).equals("NOT");
        boolean simple = (place == 1 || negated)
                && place == words.lastIndexOf("EXISTS")
                && condition.has("INFORMATION_SCHEMA", "PG_ATTRIBUTE", "PG_CATALOG", "PG_CLASS", "PG_TABLES")
                && !condition.has("OR")
                && !condition.strings.isEmpty();
        return simple
                ? new Statement.Guard(
                        negated ? Statement.Guard.Test.ABSENT : Statement.Guard.Test.PRESENT,
                        Set.copyOf(condition.strings))
                : Statement.Guard.UNKNOWN;
    }

    private void statement() {
        int start = tokens.offset();
        String word = tokens.upperText();
        if (SQL.contains(word)) {
            add(new StatementParser(tokens).statement());
            return;
        }
        do {
            tokens.advance();
        } while (!tokens.atEndOfStatement());
        String text = tokens.text(start, tokens.offset());
        Mentions all = new Mentions(text, tokens.semantics);
        if (word.equals("EXECUTE")) {
            add(dynamic(text, all, start));
        } else if (!word.equals("RAISE") && !all.called.isEmpty()) {
            add(new Statement.Calls(
                    all.called, false, word.matches("PERFORM|SELECT") ? all.quotedNames() : List.of(), start));
        }
        // A variable may hold a statement, and so may a string in another language.
        if (!word.matches("EXECUTE|RAISE")
                && Lists.any(all.strings, string -> DEFINES.matcher(string).lookingAt())) {
            add(unknown(start));
        }
        mayHaveLeft |= word.matches("RETURN|EXIT");
    }

    /** A statement that is put together from strings is read as far as they tell it. */
    private Statement dynamic(String text, Mentions all, int at) {
        if (all.strings.isEmpty()) {
            return unknown(at);
        }
        boolean formatted = all.words.size() > 1 && all.words.get(1).equals("FORMAT");
        String joined = String.join(COMPUTED, all.strings) + (all.words.size() > 1 ? COMPUTED : "");
        String sql = formatted && !text.contains("||")
                ? PLACEHOLDER.matcher(all.strings.get(0)).replaceAll(COMPUTED)
                : PLACEHOLDER.matcher(joined).replaceAll(COMPUTED);
        if (!sql.contains(COMPUTED)) {
            return parse(sql, tokens, at);
        }
        // It may start with a part that is computed.
        if (!sql.stripLeading()
                        .matches(
                                "(?is)(ALTER|ANALYZE|CALL|COMMENT|CREATE|DELETE|DO|DROP|GRANT|INSERT|REFRESH|REVOKE|SELECT|TRUNCATE|UPDATE|WITH)\\s.*")
                || (!formatted
                        && !text.substring("EXECUTE".length()).stripLeading().matches("(?s)[Ee]?['$].*"))) {
            return unknown(at);
        }
        Statement.Block block = (Statement.Block) parse(sql, tokens, at);
        return new Statement.Block(
                block.source(),
                Lists.map(
                        block.statements(),
                        each -> computed(each, block.source().text(), at)),
                null,
                true,
                at);
    }

    /** What can be said of a statement in which some names are computed. */
    private Statement computed(Statement statement, String sql, int at) {
        if (statement instanceof AlterTable alter) {
            if (Lists.all(alter.actions(), BlockParser::addsAConstraint)) {
                return new Statement.Inert();
            }
            if (Lists.all(alter.actions(), AlterTable.SetRowSecurity.class::isInstance)) {
                return alter.actions().contains(new AlterTable.SetRowSecurity(true))
                        ? new Statement.SecureSomeTable(at)
                        : new Statement.Inert();
            }
            if (alter.table().toString().contains(COMPUTED)) {
                return unknown(at);
            }
            return Lists.all(
                            alter.actions(),
                            action -> action instanceof AlterTable.DropConstraint || addsAConstraint(action))
                    ? new AlterTable(
                            alter.table(), List.of(new AlterTable.DropAnyConstraint()), false, true, alter.at())
                    : unknown(Statement.Reach.NAMED, List.of(alter.table()), at);
        }
        Mentions parts = new Mentions(sql, tokens.semantics);
        return parts.has("ALTER", "DROP", "DO", "CALL", "INHERITS", "VIEW") && !(statement instanceof TableAnnotation)
                ? unknown(at)
                : unknown(
                        Statement.Reach.ROWS,
                        parts.has("CREATE", "SELECT") && !parts.has("INSERT", "UPDATE", "DELETE")
                                ? List.of()
                                : parts.names,
                        at);
    }

    private static boolean addsAConstraint(AlterTable.Action action) {
        return action instanceof CreateTable.Key
                || action instanceof AlterTable.AddForeignKey
                || action instanceof AlterTable.AddCheck
                || action instanceof AlterTable.OtherConstraint
                || action instanceof AlterTable.ValidateConstraint
                || action instanceof AlterTable.SetNotNull;
    }

    private Statement unknown(int at) {
        return unknown(Statement.Reach.EVERYTHING, List.of(), at);
    }

    private Statement unknown(Statement.Reach reach, List<RelationName> names, int at) {
        return new Statement.Unfollowed(tokens.unsupported("a statement that is computed", at), true, reach, names, at);
    }

    private void add(Statement statement) {
        if (statement instanceof Statement.Inert) {
            return;
        }
        Statement.Guard guard = mayHaveLeft || open.size() > 1 ? Statement.Guard.UNKNOWN : open.peek();
        statements.add(guard == null ? statement : new Statement.Conditional(statement, guard));
    }
}
