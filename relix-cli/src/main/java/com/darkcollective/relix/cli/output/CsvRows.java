package com.darkcollective.relix.cli.output;

import com.darkcollective.relix.ast.Column;
import com.darkcollective.relix.ast.internal.Lists;
import de.siegmar.fastcsv.writer.CsvWriter;
import de.siegmar.fastcsv.writer.LineDelimiter;
import de.siegmar.fastcsv.writer.QuoteStrategy;
import java.io.StringWriter;
import java.util.ArrayList;
import java.util.List;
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
    private final LineDelimiter lineEnd;
    private final StringWriter line = new StringWriter();
    private final CsvWriter writer;

    private CsvRows(List<Column> columns, Spool spool, Terminal terminal, boolean forExcel) {
        this.columns = columns;
        this.spool = spool;
        this.terminal = terminal;
        this.forExcel = forExcel;
        lineEnd = terminal.isScreen() ? LineDelimiter.LF : LineDelimiter.CRLF;
        writer = CsvWriter.builder()
                .lineDelimiter(lineEnd)
                .quoteStrategy(new Quotes())
                .bufferSize(0)
                .build(line);
        write(new ArrayList<>(Lists.map(columns, column -> asText(column.name().text()))));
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
        List<@Nullable String> fields = new ArrayList<>(row.size());
        for (Object value : row) {
            String text = value == null
                    ? null
                    : ValueText.of(columns.get(fields.size()).type(), value);
            fields.add(text == null || value == null || ValueText.isFiniteNumber(value) ? text : asText(text));
        }
        write(fields);
    }

    @Override
    public void print(Traffic traffic) {
        String start = forExcel && !terminal.isScreen() ? BYTE_ORDER_MARK : "";
        spool.read(text -> terminal.copy(terminal.beginSection() ? start : lineEnd.toString(), text));
    }

    private void write(List<@Nullable String> fields) {
        writer.writeRecord(fields);
        spool.append(line.toString());
        line.getBuffer().setLength(0);
    }

    private String asText(String value) {
        String text = forExcel && FORMULA.matcher(value).lookingAt() ? "'" + value : value;
        return terminal.isScreen() ? Visible.text(text) : text;
    }

    /** What is quoted beyond what the format demands. */
    private final class Quotes implements QuoteStrategy {
        @Override
        public boolean quoteEmpty(int lineNumber, int field) {
            return true;
        }

        /** In some locales a spreadsheet splits at semicolons or tabs too. */
        @Override
        public boolean quoteValue(int lineNumber, int field, String value) {
            return forExcel && (value.contains(";") || value.contains("\t"));
        }
    }
}
