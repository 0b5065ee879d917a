package com.darkcollective.relix.engine.csv;

import com.darkcollective.relix.ast.RelationName;
import com.darkcollective.relix.ast.TypeKind;
import com.darkcollective.relix.ast.script.Table;
import com.darkcollective.relix.ast.script.TableColumn;
import com.darkcollective.relix.ast.script.TableStatistics;
import com.darkcollective.relix.ast.source.SourceLocation;
import com.darkcollective.relix.engine.CsvOptions;
import com.darkcollective.relix.engine.SourceException;
import com.darkcollective.relix.engine.connector.ConnectorTable;
import com.darkcollective.relix.engine.connector.RowSink;
import com.darkcollective.relix.engine.connector.Scan;
import com.darkcollective.relix.engine.csv.text.Faults;
import com.darkcollective.relix.engine.csv.text.Row;
import com.darkcollective.relix.engine.csv.text.TextFile;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.BasicFileAttributes;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/**
 * A CSV file as a table. Its types come from every row, not from a sample, and no pass holds more than its first rows
 * in memory. Every fault is a {@link SourceException} that names the file.
 */
public final class CsvTable implements ConnectorTable {
    private final Faults faults;
    private final BasicFileAttributes surveyed;
    private final Layout layout;
    private final List<CsvColumn> columns;
    private final long rowCount;

    private CsvTable(Faults faults, BasicFileAttributes surveyed, Layout layout, TableSurvey survey) {
        this.faults = faults;
        this.surveyed = surveyed;
        this.layout = layout;
        this.columns = survey.columns();
        this.rowCount = survey.rowCount();
    }

    /** Surveys the whole file. It is not left open. */
    public static CsvTable open(Path file, CsvOptions options) {
        Faults faults = new Faults(file);
        BasicFileAttributes attributes = attributes(faults);
        if (!attributes.isRegularFile()) {
            throw faults.of("a CSV source is read more than once, so it must be a regular file");
        }
        try {
            Layout layout = Layout.of(TextFile.of(file, options), options);
            return new CsvTable(faults, attributes, layout, new TableSurvey(faults, layout, options));
        } catch (IOException e) {
            throw faults.unreadable(e);
        }
    }

    public List<TableColumn> columns() {
        return columns.stream().map(CsvColumn::declared).toList();
    }

    @Override
    public Table describe() {
        return new Table(RelationName.of("csv"), columns(), SourceLocation.NONE)
                .withStatistics(TableStatistics.ofRows(rowCount));
    }

    /** It takes nothing, since each row must be parsed whatever is asked. */
    @Override
    public void scan(Scan scan, RowSink rows) {
        read(rows::add);
    }

    /** Streams the rows, each a new list of values of {@link TypeKind#valueClass()}. */
    public void read(Consumer<List<@Nullable Object>> rows) {
        requireUnchanged();
        layout.forEachRow(row -> rows.accept(values(row)));
        requireUnchanged();
    }

    private List<@Nullable Object> values(Row row) {
        List<@Nullable Object> values = new ArrayList<>(columns.size());
        try {
            for (CsvColumn column : columns) {
                values.add(column.valueIn(row));
            }
        } catch (IllegalArgumentException | ArithmeticException misfit) {
            throw changed();
        }
        return values;
    }

    private void requireUnchanged() {
        BasicFileAttributes now = attributes(faults);
        if (now.size() != surveyed.size() || !now.lastModifiedTime().equals(surveyed.lastModifiedTime())) {
            throw changed();
        }
    }

    private SourceException changed() {
        return faults.of("the file changed after its columns were read");
    }

    private static BasicFileAttributes attributes(Faults faults) {
        try {
            return Files.readAttributes(faults.file(), BasicFileAttributes.class);
        } catch (IOException e) {
            throw faults.unreadable(e);
        }
    }
}
