package com.darkcollective.relix.ast.notation.parse;

import com.darkcollective.relix.ast.source.SourceLocation;
import com.darkcollective.relix.ast.source.SourceText;
import java.util.ArrayList;
import java.util.List;
import java.util.regex.Pattern;
import java.util.stream.IntStream;

/** Reads the cells of an inline table, from its {@code [} to its {@code ]}. */
final class Grid {
    /** What stands between two bars, without the space or the quotes around it. */
    record Cell(String text, boolean quoted, SourceLocation location) {
        boolean isNull() {
            return text.isEmpty() && !quoted;
        }
    }

    private static final Pattern RULE = Pattern.compile(":?-++:?");

    private final SourceText source;
    private final Lexer lexer;
    private int position;

    private Grid(Tokens tokens) {
        source = tokens.source;
        lexer = tokens.lexer;
        position = tokens.peek().end();
    }

    /** The header and then the rows, all of one width. The rule under the header is dropped. */
    static List<List<Cell>> read(Tokens tokens) {
        if (!tokens.at("[")) {
            throw tokens.expected("'['");
        }
        Grid grid = new Grid(tokens);
        List<List<Cell>> rows = grid.rows();
        tokens.seek(grid.position);
        if (rows.isEmpty()) {
            throw tokens.expected("a header such as | a | b |");
        }
        if (!tokens.accept("]")) {
            throw tokens.expected("a row or ']'");
        }
        if (rows.size() > 1
                && rows.get(1).stream()
                        .allMatch(cell ->
                                !cell.quoted() && RULE.matcher(cell.text()).matches())) {
            rows.remove(1);
        }
        return rows;
    }

    private List<List<Cell>> rows() {
        List<List<Cell>> rows = new ArrayList<>();
        for (int bar = lexer.skipBlank(position); lexer.at(bar) == '|'; bar = lexer.skipBlank(position)) {
            position = bar + 1;
            List<Cell> row = new ArrayList<>();
            do {
                row.add(cell());
            } while (!atEndOfRow());
            rows.add(row);
            TableRows.checkWidth(row.size(), rows.get(0).size(), source.at(bar));
        }
        return rows;
    }

    /** A row ends at its last bar, which only a comment or the closing bracket may follow. */
    private boolean atEndOfRow() {
        int next = skipSpace(position);
        String text = source.text();
        boolean trailer = text.startsWith("--", next) || text.startsWith("/*", next);
        return lexer.endsLine(next) || lexer.at(next) == ']' || (trailer && lexer.endsLine(barOrLineEnd(next)));
    }

    private Cell cell() {
        int start = skipSpace(position);
        boolean quoted = Lexer.isQuote(lexer.at(start));
        String text;
        if (quoted) {
            Token token = lexer.scan(start);
            text = token.text();
            position = skipSpace(token.end());
            if (lexer.at(position) != '|' || spansLines(start, token.end())) {
                throw lexer.error("a cell that starts with a quote must end with it", start);
            }
        } else {
            position = barOrLineEnd(start);
            if (lexer.at(position) != '|') {
                throw lexer.error("a row ends with '|'", position);
            }
            int end = position;
            while (end > start && Lexer.isSpace(lexer.at(end - 1))) {
                end--;
            }
            text = source.text().substring(start, end);
        }
        position++;
        return new Cell(text, quoted, source.at(start));
    }

    private boolean spansLines(int start, int end) {
        return IntStream.range(start, end).anyMatch(lexer::endsLine);
    }

    private int barOrLineEnd(int offset) {
        int end = offset;
        while (lexer.at(end) != '|' && !lexer.endsLine(end)) {
            end++;
        }
        return end;
    }

    private int skipSpace(int offset) {
        int end = offset;
        while (Lexer.isSpace(lexer.at(end)) && !lexer.endsLine(end)) {
            end++;
        }
        return end;
    }
}
