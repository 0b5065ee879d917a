package com.darkcollective.relix.sql.parse;

import com.darkcollective.relix.ast.Name;
import com.darkcollective.relix.ast.RelationName;
import com.darkcollective.relix.ast.internal.Limits;
import com.darkcollective.relix.ast.internal.Lists;
import com.darkcollective.relix.ast.source.RelixException;
import com.darkcollective.relix.ast.source.SourceText;
import com.darkcollective.relix.ast.source.SyntaxException;
import com.darkcollective.relix.sql.semantics.Semantics;
import com.darkcollective.relix.sql.syntax.Statement;
import java.util.ArrayList;
import java.util.List;
import java.util.function.BiFunction;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** Reads the statements of a text, and the lines among them that are for psql. */
public final class ScriptParser {
    private static final Pattern DUMP_CALL = Pattern.compile(
            "(?i)SELECT (?:pg_catalog\\.)?set_config\\('search_path', *'([^']*)', *(?:false|(true))\\)\\s*;|SELECT (?:\\* FROM )?pg_catalog\\.(?:setval|pg_restore_\\w+_stats)\\(");

    private static final int DEEPEST_INCLUDE = 10;

    private final Tokens tokens;
    private final @Nullable BiFunction<SourceText, String, SourceText> includes;
    private final List<Statement> statements = new ArrayList<>();

    /** How many of psql's conditions are open. */
    private int conditions;

    private ScriptParser(
            SourceText source, Semantics semantics, @Nullable BiFunction<SourceText, String, SourceText> includes) {
        Limits.checkText(source);
        this.tokens = new Tokens(source, semantics);
        this.includes = includes;
    }

    public static List<Statement> parse(SourceText source, Semantics semantics) {
        return new ScriptParser(source, semantics, null).statements();
    }

    /**
     * Reads a schema, whose queries count for what they do.
     *
     * @param includes gives the file that a text includes, or throws a {@link RelixException}
     */
    public static List<Statement> parseSchema(
            SourceText source, Semantics semantics, BiFunction<SourceText, String, SourceText> includes) {
        return new ScriptParser(source, semantics, includes).statements();
    }

    private List<Statement> statements() {
        StatementParser parser = new StatementParser(tokens);
        String text = tokens.source.text();
        while (!tokens.at(TokenKind.END)) {
            int start = tokens.offset();
            if (text.charAt(start) == '\\') {
                command(text.substring(start, Lexer.lineEnd(text, start)), start);
            } else if (parser.atQuery()) {
                query(parser, start);
            } else if (!tokens.accept(TokenKind.SEMICOLON)) {
                add(parser.statement());
            }
        }
        return statements;
    }

    private void query(StatementParser parser, int start) {
        String text = tokens.source.text();
        Matcher call = DUMP_CALL.matcher(text).region(start, text.length());
        if (call.lookingAt()) {
            Skipper.toSemicolon(tokens);
            if (call.group(1) != null) {
                List<Name> schemas = Lists.map(new Mentions(call.group(1), tokens.semantics).names, RelationName::name);
                add(new Statement.SetPath(schemas, call.group(2) != null));
            }
            return;
        }
        Statement query = parser.statement();
        String written = tokens.text(start, tokens.offset());
        if (text.startsWith("\\gexec", tokens.offset())) {
            boolean changes = Lists.any(
                    new Mentions(written, tokens.semantics).strings,
                    string -> new Mentions(string, tokens.semantics).has("ALTER", "DROP")
                            && new Mentions(string, tokens.semantics).has("TABLE", "VIEW", "CASCADE"));
            add(unfollowed("\\gexec", changes ? Statement.Reach.EVERYTHING : Statement.Reach.NOTHING, start));
            return;
        }
        if (includes != null) {
            UnreadStatements.effectsOfQuery(written, tokens.source.at(start), tokens.semantics)
                    .forEach(this::add);
        }
        statements.add(query);
    }

    private void command(String line, int at) {
        String[] parts = line.strip().split("\\s+", 2);
        String argument = parts.length > 1 ? parts[1] : "";
        if (parts[0].equals("\\copy") && argument.matches("(?i).*\\bfrom\\s+stdin\\b.*")) {
            RowsParser.data(tokens);
        } else {
            tokens.restartAt(at + line.length());
        }
        switch (parts[0]) {
            case "\\if" -> conditions++;
            case "\\endif" -> conditions = Math.max(0, conditions - 1);
            case "\\q", "\\quit" -> {
                if (conditions == 0) {
                    tokens.restartAt(tokens.source.text().length());
                }
            }
            case "\\c", "\\connect" -> add(new Statement.SetPath(List.of(), false));
            case "\\copy" ->
                add(UnreadStatements.statement(
                        line.substring(1), tokens.unsupported("\\copy", at), tokens.semantics, at));
            case "\\i", "\\include", "\\ir", "\\include_relative" ->
                add(include(argument.replaceAll("^'|'?;?$", ""), at));
            default -> {}
        }
    }

    private Statement include(String path, int at) {
        if (includes == null || tokens.nesting == DEEPEST_INCLUDE) {
            return unfollowed(
                    includes == null ? "including a file here" : "including files so deeply",
                    Statement.Reach.EVERYTHING,
                    at);
        }
        try {
            ScriptParser parser = new ScriptParser(includes.apply(tokens.source, path), tokens.semantics, includes);
            parser.tokens.nesting = tokens.nesting + 1;
            return new Statement.Block(parser.tokens.source, parser.statements(), null, false, at);
        } catch (RelixException unread) {
            RelixException fault =
                    new SyntaxException("cannot include " + path + ": " + unread.problem(), tokens.source.at(at));
            return new Statement.Unfollowed(fault, false, Statement.Reach.EVERYTHING, List.of(), at);
        }
    }

    private Statement unfollowed(String what, Statement.Reach reach, int at) {
        return new Statement.Unfollowed(tokens.unsupported(what, at), true, reach, List.of(), at);
    }

    private void add(Statement statement) {
        statements.add(conditions == 0 ? statement : new Statement.Conditional(statement, Statement.Guard.UNKNOWN));
    }
}
