package com.darkcollective.relix.engine.csv.text;

import com.darkcollective.relix.engine.SourceException;
import de.siegmar.fastcsv.reader.AbstractBaseCsvCallbackHandler;
import de.siegmar.fastcsv.reader.CsvParseException;
import de.siegmar.fastcsv.reader.CsvReader;
import java.io.BufferedReader;
import java.io.IOException;
import java.io.Reader;
import java.io.UncheckedIOException;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.Iterator;
import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** Streams the rows of a file that are not blank. */
public final class RowReader implements AutoCloseable {
    private static final int SAMPLE_ROWS = 200;
    private static final int LONGEST_FIELD = 16 << 20;

    private final TextFile file;
    private final RowBuilder builder;
    private final CsvReader<Row> reader;
    private final Iterator<Row> records;

    public RowReader(TextFile file, char delimiter, long firstLine) {
        this.file = file;
        this.builder = new RowBuilder(firstLine - 1);
        this.reader = CsvReader.builder()
                .fieldSeparator(delimiter)
                .maxBufferSize(LONGEST_FIELD)
                .skipEmptyLines(false)
                .allowExtraFields(true)
                .allowMissingFields(true)
                .trimWhitespacesAroundQuotes(true)
                .build(builder, new BlankLineAtEnd(openAt(file, firstLine)));
        this.records = reader.iterator();
    }

    /** The first rows, up to any whose quotes this delimiter leaves malformed. */
    public static List<Row> sample(TextFile file, char delimiter, long firstLine) {
        List<Row> rows = new ArrayList<>();
        try (RowReader reader = new RowReader(file, delimiter, firstLine)) {
            for (Row row = reader.next(); row != null && rows.size() < SAMPLE_ROWS; row = reader.next()) {
                rows.add(row);
            }
            return rows;
        } catch (SourceException malformed) {
            // If the delimiter is the right one, reading the whole file meets this again and reports it.
            return rows;
        }
    }

    private static Reader openAt(TextFile file, long firstLine) {
        try {
            BufferedReader text = file.open();
            try {
                long line = 1;
                while (line < firstLine && text.readLine() != null) {
                    line++;
                }
                return text;
            } catch (IOException e) {
                text.close();
                throw e;
            }
        } catch (IOException e) {
            throw file.fault(e);
        }
    }

    public @Nullable Row next() {
        while (hasRecord()) {
            Row row = records.next();
            if (row.isQuoted(row.size() - 1) && row.field(row.size() - 1).endsWith("\n") && !hasRecord()) {
                throw file.faults()
                        .at(
                                row.line(),
                                "a quote opens " + Faults.shown(row.trimmed(row.size() - 1)) + " and is never closed");
            }
            if (!row.isBlank()) {
                return row;
            }
        }
        return null;
    }

    private boolean hasRecord() {
        try {
            return records.hasNext();
        } catch (UncheckedIOException e) {
            throw file.fault(Objects.requireNonNull(e.getCause()));
        } catch (CsvParseException e) {
            if (e.getCause() instanceof Error outOfMemory) {
                throw outOfMemory;
            }
            int field = builder.fields.size() + 1;
            // The parser has one exception for all faults.
            boolean tooLong = String.valueOf(
                            Objects.requireNonNullElse(e.getCause(), e).getMessage())
                    .contains("buffer size");
            throw file.faults()
                    .at(
                            builder.line(),
                            tooLong
                                    ? "field " + field + " does not end within the limit of 16 Mi (" + LONGEST_FIELD
                                            + ") characters"
                                    : "the quotes of field " + field
                                            + " do not close at its end; a quote within quotes is written twice");
        }
    }

    @Override
    public void close() {
        try {
            reader.close();
        } catch (IOException e) {
            throw file.fault(e);
        }
    }

    private static final class RowBuilder extends AbstractBaseCsvCallbackHandler<Row> {
        private final long skippedLines;
        private List<String> fields = new ArrayList<>();
        private BitSet quoted = new BitSet();
        private boolean afterBlank;

        RowBuilder(long skippedLines) {
            this.skippedLines = skippedLines;
        }

        long line() {
            return skippedLines + getStartingLineNumber();
        }

        @Override
        protected void handleField(int position, char[] buffer, int offset, int length, boolean inQuotes) {
            fields.add(new String(buffer, offset, length));
            if (inQuotes) {
                quoted.set(position);
            }
        }

        @Override
        protected void handleEmpty() {
            fields.add("");
        }

        @Override
        protected Row buildRecord() {
            Row row = new Row(line(), fields, quoted, afterBlank);
            afterBlank = row.isBlank();
            fields = new ArrayList<>(row.size());
            quoted = new BitSet();
            return row;
        }
    }

    /** The parser lets the file's end close a quote. With this, a quoted field comes last only if it was left open. */
    private static final class BlankLineAtEnd extends Reader {
        private final Reader text;
        private int lineBreaksLeft = 2;

        BlankLineAtEnd(Reader text) {
            this.text = text;
        }

        @Override
        public int read(char[] buffer, int offset, int length) throws IOException {
            int count = text.read(buffer, offset, length);
            if (count >= 0 || lineBreaksLeft == 0) {
                return count;
            }
            lineBreaksLeft--;
            buffer[offset] = '\n';
            return 1;
        }

        @Override
        public void close() throws IOException {
            text.close();
        }
    }
}
