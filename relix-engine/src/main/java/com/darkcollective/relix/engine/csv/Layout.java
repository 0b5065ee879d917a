package com.darkcollective.relix.engine.csv;

import com.darkcollective.relix.engine.CsvOptions;
import com.darkcollective.relix.engine.CsvOptions.RaggedRows;
import com.darkcollective.relix.engine.CsvOptions.Spaces;
import com.darkcollective.relix.engine.csv.text.Row;
import com.darkcollective.relix.engine.csv.text.RowReader;
import com.darkcollective.relix.engine.csv.text.TextFile;
import java.io.BufferedReader;
import java.io.IOException;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.function.Consumer;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** Where a file's table is and how its rows are cut, as the options and the first rows give it. */
final class Layout {
    static final String ONE_COLUMN_HINT = ", or delimiter=tab if the file has one column";

    /** Excel's way to name the delimiter, on a line of its own. */
    private static final Pattern SEP_LINE = Pattern.compile("(?i)\"?sep=([^\"])\"?[,;\\s]*");

    private final TextFile file;
    private final CsvOptions options;
    private final char delimiter;
    private final @Nullable Row header;
    private final long firstLine;

    /** The number of fields in a row that is not ragged. Only the first {@link #width} may be filled. */
    private final int size;

    private final int width;
    private final boolean trimsText;

    /** Exports that were joined repeat their header. Only above numbers or dates can such a row not be data. */
    private final boolean dropsRepeatedHeader;

    private Layout(TextFile file, CsvOptions options, Delimiter delimiter, @Nullable Row header) {
        this.file = file;
        this.options = options;
        this.delimiter = delimiter.character();
        this.header = header;
        Row top = header != null ? header : delimiter.sample().get(0);
        this.firstLine = top.line();
        List<Row> table = delimiter.sample().stream()
                .filter(row -> row.line() >= firstLine)
                .toList();
        this.size = sizeOfRows(top, table.subList(1, table.size()));
        this.width = Math.min(size, top.size());
        this.trimsText = options.spaces()
                .map(spaces -> spaces == Spaces.TRIM)
                .orElseGet(() -> top.size() > 1 && table.stream().allMatch(Layout::isSpacedOut));
        List<Row> data = table.stream().filter(row -> !row.repeats(top)).toList();
        this.dropsRepeatedHeader = header != null && top.filled().anyMatch(i -> HeaderSearch.headsValues(top, i, data));
        if (header != null && options.subheaderRows().isEmpty() && data.size() > 1 && isUnits(data)) {
            throw file.faults()
                    .at(
                            data.get(0).line(),
                            data.get(0).shown(this.delimiter) + " looks like units, not like data",
                            "subheader=1 to leave it out or subheader=none to keep it");
        }
    }

    static Layout of(TextFile file, CsvOptions options) {
        Matcher sepLine = SEP_LINE.matcher(firstLineOf(file));
        boolean declares = sepLine.matches();
        int headerLine = options.headerLine().orElse(-1);
        long start = headerLine > 0 ? headerLine : declares ? 2 : 1;
        Delimiter delimiter = options.delimiter()
                .or(() -> declares ? Optional.of(sepLine.group(1).charAt(0)) : Optional.empty())
                .map(character -> Delimiter.given(file, character, start))
                .orElseGet(() -> Delimiter.detect(file, start));
        List<Row> sample = delimiter.sample();
        if (sample.isEmpty() || (headerLine > 0 && sample.get(0).line() != headerLine)) {
            // A sample hides a malformed first row, which is the better thing to report.
            try (RowReader reader = new RowReader(file, delimiter.character(), start)) {
                reader.next();
            }
            throw headerLine > 0
                    ? file.faults().at(headerLine, "the CSV option header names this line, but there is nothing on it")
                    : file.faults().of("the file is empty, so it has no columns");
        }
        Row header = headerLine == 0
                ? null
                : headerLine > 0 ? sample.get(0) : new HeaderSearch(file.faults(), delimiter).header();
        return new Layout(file, options, delimiter, header);
    }

    private static String firstLineOf(TextFile file) {
        try (BufferedReader reader = file.open()) {
            String line = Objects.requireNonNullElse(reader.readLine(), "");
            if (line.indexOf('\0') >= 0) { // Valid UTF-8, but no name of a column.
                throw file.undecodable(1);
            }
            return line;
        } catch (IOException e) {
            throw file.fault(e);
        }
    }

    /** Rows may differ from the header in their trailing delimiters, if they do so as a rule. */
    private static int sizeOfRows(Row top, List<Row> rows) {
        int usual = Delimiter.usualSize(rows);
        List<Row> even = rows.stream().filter(row -> row.size() == usual).toList();
        boolean rule = even.size() * 2 > rows.size()
                && usual >= top.extent()
                && even.stream().filter(row -> row.extent() <= top.size()).count() * 2 > even.size();
        return rule ? usual : top.size();
    }

    /** Whether all that the first row holds is words above columns of values, which it would turn into text. */
    private boolean isUnits(List<Row> data) {
        Row first = data.get(0);
        List<Row> rest = data.subList(1, data.size());
        return width > 1
                && first.size() == size
                && first.filled()
                        .allMatch(i -> HeaderSearch.headsValues(first, i, rest)
                                && !options.nullTexts().contains(first.trimmed(i)));
    }

    /** Whether a space follows each delimiter, as in a file that was typed. */
    private static boolean isSpacedOut(Row row) {
        return row.filled()
                        .allMatch(i -> i == 0 || row.isQuoted(i) || row.field(i).startsWith(" "))
                && (row.extent() <= 1 || row.filled().anyMatch(i -> i > 0 && !row.isQuoted(i)));
    }

    char delimiter() {
        return delimiter;
    }

    @Nullable
    Row header() {
        return header;
    }

    int width() {
        return width;
    }

    boolean trimsText() {
        return trimsText;
    }

    /** Streams the rows of data. */
    void forEachRow(Consumer<Row> action) {
        int footer = options.footerRows().orElse(0);
        Deque<Row> held = new ArrayDeque<>();
        try (RowReader reader = new RowReader(file, delimiter, firstLine)) {
            long above = (header == null ? 0L : 1L) + options.subheaderRows().orElse(0);
            while (above > 0 && reader.next() != null) {
                above--;
            }
            for (Row next = reader.next(); next != null; next = reader.next()) {
                if (dropsRepeatedHeader && header != null && next.repeats(header)) {
                    continue;
                }
                held.add(next);
                if (held.size() > footer) {
                    offer(held.remove(), action);
                }
            }
        }
    }

    private void offer(Row row, Consumer<Row> action) {
        if ((row.size() == size && (size == width || row.extent() <= width))
                || options.raggedRows() == RaggedRows.PAD) {
            action.accept(row);
        } else if (options.raggedRows() == RaggedRows.REFUSE) {
            int expected = row.size() == size ? width : size;
            throw file.faults()
                    .at(
                            row.line(),
                            row.shown(delimiter) + " has " + row.size() + (row.size() == 1 ? " field" : " fields")
                                    + " where the table has " + expected,
                            "ragged=pad or ragged=skip" + (size == 1 ? ONE_COLUMN_HINT : ""));
        }
    }
}
