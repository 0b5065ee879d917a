package com.darkcollective.relix.sql.parse;

import com.darkcollective.relix.ast.RelationName;
import com.darkcollective.relix.sql.syntax.Expr;
import com.darkcollective.relix.sql.syntax.Statement;
import java.util.ArrayList;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** Reads the statements that give rows to a table. */
final class RowsParser {
    private static final Pattern ESCAPE = Pattern.compile("\\\\(.?)");

    private final Tokens tokens;

    RowsParser(Tokens tokens) {
        this.tokens = tokens;
    }

    /** From just after INSERT. */
    Statement insert() {
        tokens.refuseIf(tokens.at(Keyword.OR), "INSERT OR");
        tokens.expect(Keyword.INTO);
        int at = tokens.offset();
        RelationName table = tokens.relationName();
        List<Expr.Reference> columns = columns();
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

    private List<Expr.Reference> columns() {
        boolean listed = tokens.at(TokenKind.LEFT_PAREN)
                && tokens.peek().keyword() != Keyword.SELECT
                && tokens.peek().keyword() != Keyword.VALUES;
        return listed ? tokens.parenthesizedList(tokens::columnName) : List.of();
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

    /** From COPY to the end of any data that follows it. Only the format that pg_dump writes gives rows. */
    Statement copy() {
        int start = tokens.advance();
        tokens.refuseIf(!tokens.atName(), "COPY of a query");
        int at = tokens.offset();
        RelationName table = tokens.relationName();
        List<Expr.Reference> columns = columns();
        if (!tokens.accept(Keyword.FROM) || !tokens.acceptWord("STDIN")) {
            throw tokens.unsupported("COPY of a file", start);
        }
        boolean plain = tokens.atEndOfStatement();
        Skipper.toSemicolon(tokens);
        List<List<@Nullable Expr>> rows = new ArrayList<>();
        for (String line : data(tokens)) {
            plain &= ESCAPE.matcher(line)
                    .results()
                    .noneMatch(escape -> escape.group(1).matches("[0-7x]"));
            List<@Nullable Expr> cells = new ArrayList<>();
            for (String cell : line.split("\t", -1)) {
                cells.add(new Expr.Constant(cell.equals("\\N") ? null : unescaped(cell), at));
            }
            rows.add(cells);
        }
        if (!plain) {
            return new Statement.Unfollowed(
                    tokens.unsupported("COPY in this format", start), true, Statement.Reach.ROWS, List.of(table), at);
        }
        return rows.isEmpty() ? new Statement.Inert() : new Statement.Insert(table, columns, rows, at);
    }

    /** Takes the lines after the current one, up to the mark that ends them. */
    static List<String> data(Tokens tokens) {
        String text = tokens.source.text();
        List<String> lines = new ArrayList<>();
        int end = Lexer.lineEnd(text, tokens.offset());
        while (end < text.length()) {
            int start = end + (text.startsWith("\r\n", end) ? 2 : 1);
            end = Lexer.lineEnd(text, start);
            String line = text.substring(start, end);
            if (line.stripTrailing().equals("\\.") || start == text.length()) {
                break;
            }
            lines.add(line);
        }
        tokens.restartAt(end);
        return lines;
    }

    private static String unescaped(String cell) {
        return cell.indexOf('\\') < 0
                ? cell
                : ESCAPE.matcher(cell).replaceAll(escape -> {
                    int known = escape.group(1).isEmpty() ? -1 : "bfnrtv".indexOf(escape.group(1));
                    return Matcher.quoteReplacement(
                            known < 0 ? escape.group(1) : "\b\f\n\r\t\013".substring(known, known + 1));
                });
    }
}
