package com.darkcollective.relix.engine.csv;

import com.darkcollective.relix.ast.Name;
import com.darkcollective.relix.ast.script.TableColumn;
import com.darkcollective.relix.engine.CsvOptions;
import com.darkcollective.relix.engine.csv.text.Faults;
import com.darkcollective.relix.engine.csv.text.Row;
import com.darkcollective.relix.engine.csv.value.ColumnSurvey;
import com.darkcollective.relix.engine.csv.value.Conventions;
import com.darkcollective.relix.engine.csv.value.Reading;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** One pass over all of a file's rows, which finds how each column is to be read. */
final class TableSurvey {
    private static final Pattern TOTAL = Pattern.compile("(?i)((grand |sub)?totals?|sum|summe|gesamt):?");

    private final Faults faults;
    private final Layout layout;
    private final CsvOptions options;
    private final List<ColumnSurvey> columns = new ArrayList<>();
    private long rowCount;
    private @Nullable Row last;
    private boolean firstColumnWasTyped;

    TableSurvey(Faults faults, Layout layout, CsvOptions options) {
        this.faults = faults;
        this.layout = layout;
        this.options = options;
        widenTo(layout.width());
        layout.forEachRow(this::add);
        if (last != null && rowCount > 1 && options.footerRows().isEmpty()) {
            refuseFooter(last);
        }
        Row header = layout.header();
        int named = Math.max(1, header == null ? 0 : header.extent());
        while (columns.size() > named && columns.get(columns.size() - 1).values() == 0) {
            columns.remove(columns.size() - 1);
        }
    }

    private void widenTo(int width) {
        while (columns.size() < width) {
            columns.add(new ColumnSurvey());
        }
    }

    private void add(Row row) {
        rowCount++;
        last = row;
        firstColumnWasTyped = columns.get(0).isTyped();
        widenTo(row.size());
        for (int i = 0; i < row.size(); i++) {
            ColumnSurvey column = columns.get(i);
            String text = row.trimmed(i);
            if (!row.isQuoted(i)) {
                column.sawUnquoted();
            }
            if (!text.isEmpty() && !options.nullTexts().contains(text)) {
                column.add(text, row.line());
            }
        }
    }

    /** Read as data, a row of totals would double every sum, and a note would turn its column into text. */
    private void refuseFooter(Row row) {
        int[] filled = row.filled().toArray();
        boolean totals = filled.length > 1
                && TOTAL.matcher(row.trimmed(filled[0])).matches()
                && Arrays.stream(filled).skip(1).allMatch(i -> ColumnSurvey.isValue(row.trimmed(i)));
        boolean note = row.extent() == 1
                && layout.width() > 1
                && firstColumnWasTyped
                && !columns.get(0).isTyped()
                && (row.followsGap() || row.trimmed(0).contains(" "));
        if (totals || note) {
            throw faults.at(
                    row.line(),
                    "the last row, " + row.shown(layout.delimiter()) + ", looks like " + (totals ? "totals" : "a note"),
                    "footer=1 to leave it out or footer=none to keep it");
        }
    }

    long rowCount() {
        return rowCount;
    }

    List<CsvColumn> columns() {
        List<Name> names = ColumnNames.of(layout.header(), columns.size());
        List<ColumnSurvey> detected = IntStream.range(0, columns.size())
                .filter(i -> !isAskedAsText(names.get(i)))
                .mapToObj(columns::get)
                .toList();
        Conventions conventions = new Conventions(
                faults,
                options,
                layout.delimiter(),
                detected.stream().flatMap(each -> each.provenMark().stream()).collect(Collectors.toSet()),
                detected.stream().flatMap(each -> each.provenOrder().stream()).collect(Collectors.toSet()));
        boolean quotesAll = quotesEveryField();
        List<CsvColumn> result = new ArrayList<>();
        for (int i = 0; i < columns.size(); i++) {
            Name name = names.get(i);
            Reading reading =
                    isAskedAsText(name) ? Reading.TEXT : columns.get(i).reading(name, conventions);
            TableColumn declared = new TableColumn(
                    name, reading.type(), rowCount == 0 || columns.get(i).values() < rowCount);
            result.add(new CsvColumn(declared, i, reading, options.nullTexts(), layout.trimsText(), quotesAll));
        }
        return result;
    }

    /** Then quotes say nothing about a field, and {@code ""} is the only way to write NULL. */
    private boolean quotesEveryField() {
        Row header = layout.header();
        return columns.stream().noneMatch(ColumnSurvey::hasUnquoted)
                && (header == null
                        || header.filled().allMatch(header::isQuoted)
                        || columns.stream().anyMatch(ColumnSurvey::isTyped));
    }

    private boolean isAskedAsText(Name column) {
        return options.textColumns().stream()
                .anyMatch(name -> name.equals("*") || column.matches(Name.of(ColumnNames.tidy(name))));
    }
}
