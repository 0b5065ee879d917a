package com.darkcollective.relix.cli.output;

import com.darkcollective.relix.ast.Column;
import com.darkcollective.relix.ast.internal.Lists;
import com.darkcollective.relix.engine.Fetch;
import java.util.List;
import java.util.StringJoiner;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** An answer as RFC 4180 has it, under a header. NULL is an empty field, and the empty string a quoted one. */
public final class CsvRows implements RowReport {
    /** A spreadsheet may skip blanks before the sign, and may take a full-width sign for the plain one. */
    private static final Pattern FORMULA = Pattern.compile("[\\t\\r\\n]|[\\s\\p{Z}\\p{C}]*+[-=+@－＝＋＠]");

    private static final String BYTE_ORDER_MARK = "\uFEFF";

    private final List<Column> columns;
    private final Spool spool;
    private final Terminal terminal;
    private final boolean forExcel;
    private final String lineEnd;

    private CsvRows(List<Column> columns, Spool spool, Terminal terminal, boolean forExcel) {
        this.columns = columns;
        this.spool = spool;
        this.terminal = terminal;
        this.forExcel = forExcel;
        lineEnd = terminal.isScreen() ? "\n" : "\r\n";
        spool.append(String.join(
                        ",", Lists.map(columns, column -> field(column.name().text())))
                + lineEnd);
    }

    public static CsvRows exact(List<Column> columns, Spool spool, Terminal terminal) {
        return new CsvRows(columns, spool, terminal, false);
    }

    /** With a byte order mark, and an apostrophe before whatever a spreadsheet would take for a formula. */
    public static CsvRows forExcel(List<Column> columns, Spool spool, Terminal terminal) {
        return new CsvRows(columns, spool, terminal, true);
    }

    @Override
    public void add(List<@Nullable Object> row) {
        StringJoiner line = new StringJoiner(",", "", lineEnd);
        for (int i = 0; i < row.size(); i++) {
            Object value = row.get(i);
            String text = value == null ? "" : ValueText.of(columns.get(i).type(), value);
            line.add(value == null || ValueText.isFiniteNumber(value) ? text : field(text));
        }
        spool.append(line.toString());
    }

    @Override
    public void print(List<Fetch> fetches) {
        String start = forExcel && !terminal.isScreen() ? BYTE_ORDER_MARK : "";
        spool.read(text -> terminal.copy(terminal.beginSection() ? start : lineEnd, text));
    }

    private String field(String value) {
        String text = forExcel && FORMULA.matcher(value).lookingAt() ? "'" + value : value;
        text = terminal.isScreen() ? Visible.text(text) : text;
        return needsQuotes(text) ? '"' + text.replace("\"", "\"\"") + '"' : text;
    }

    /** In some locales a spreadsheet splits at semicolons or tabs too. */
    private boolean needsQuotes(String text) {
        for (int i = 0; i < text.length(); i++) {
            char c = text.charAt(i);
            if (c == ',' || c == '"' || c == '\r' || c == '\n' || (forExcel && (c == ';' || c == '\t'))) {
                return true;
            }
        }
        return text.isEmpty();
    }
}
