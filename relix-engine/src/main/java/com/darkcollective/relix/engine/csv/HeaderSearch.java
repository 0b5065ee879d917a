package com.darkcollective.relix.engine.csv;

import com.darkcollective.relix.engine.SourceException;
import com.darkcollective.relix.engine.csv.text.Faults;
import com.darkcollective.relix.engine.csv.text.Row;
import com.darkcollective.relix.engine.csv.value.ColumnSurvey;
import java.util.BitSet;
import java.util.List;
import java.util.function.IntPredicate;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** Tells the header from the titles above it and the data below it, among a file's first rows. */
final class HeaderSearch {
    private static final Pattern YEAR = Pattern.compile("(19|20)[0-9]{2}");

    private final Faults faults;
    private final char delimiter;
    private final List<Row> rows;

    /** The columns in which some row of the usual size has something. */
    private final BitSet used = new BitSet();

    HeaderSearch(Faults faults, Delimiter delimiter) {
        this.faults = faults;
        this.delimiter = delimiter.character();
        this.rows = delimiter.sample();
        int size = Delimiter.usualSize(rows);
        boolean oneColumn = rows.get(0).size() == 1
                && rows.get(rows.size() - 1).size() == 1
                && rows.stream().filter(row -> row.size() == 1).count() * 2 > rows.size();
        rows.stream()
                .filter(row -> row.size() == (oneColumn ? 1 : size))
                .flatMapToInt(Row::filled)
                .forEach(used::set);
    }

    Row header() {
        int header = choose();
        Row row = rows.get(header);
        if (looksLikeData(header)) {
            throw faults.at(
                    row.line(),
                    row.shown(delimiter) + " looks like data, not like the names of columns",
                    "header=none or header=" + rows.get(Math.max(0, header - 1)).line() + oneColumnHint());
        }
        return row;
    }

    private int choose() {
        int full = first(i -> isFull(rows.get(i)));
        int several = first(i -> rows.get(i).filled().count() > 1);
        if (full < 0) {
            return Math.max(several, 0);
        }
        if (several >= 0 && several < full) {
            return between(several, full);
        }
        Row row = rows.get(full);
        if (full > 0
                && !row.followsGap()
                && !headsValues(full)
                && isNames(full)
                && couldHead(rows.get(full - 1), row)) {
            throw either(full - 1, full);
        }
        int next = full + 1;
        if (next < rows.size()
                && rows.get(next).followsGap()
                && isFull(rows.get(next))
                && isNames(next)
                && headsValues(next)) {
            throw either(full, next);
        }
        return full;
    }

    /** Whether a row with one filled field could be a header too: of a column that holds delimiters, or one of two. */
    private boolean couldHead(Row title, Row below) {
        boolean oneWord = title.filled().noneMatch(i -> title.trimmed(i).contains(" "));
        return title.size() == 1 ? oneWord || below.field(1).startsWith(" ") : oneWord && used.cardinality() == 2;
    }

    /** Chooses between a row with gaps, which is a title or a header that lacks names, and a full row below it. */
    private int between(int partial, int full) {
        if (!isNames(full) || IntStream.range(partial + 1, full).anyMatch(i -> isDataUnder(partial, i, full))) {
            return partial;
        }
        Row upper = rows.get(partial);
        boolean tooShort = upper.size() < used.length();
        if (rows.get(full).followsGap() ? tooShort || headsValues(full) : tooShort && headsValues(full)) {
            return full;
        }
        if (tooShort
                || headsValues(full)
                || rows.get(full).followsGap()
                || upper.filled().count() * 2 <= used.cardinality()) {
            throw either(partial, full);
        }
        return partial;
    }

    /** Whether a row between two candidates carries on the table that the upper one would start. */
    private boolean isDataUnder(int upper, int row, int lower) {
        return rows.get(row).size() >= used.length() && !isNames(row) && isNames(upper) && !headsValues(lower);
    }

    /** The first column may lack a name, as an index often does. */
    private boolean isFull(Row row) {
        return used.stream().allMatch(i -> row.isFilled(i) || (i == 0 && used.cardinality() > 1));
    }

    private boolean isNames(int position) {
        return values(rows.get(position)).findAny().isEmpty();
    }

    /** Whether the row has a word above a column of numbers, dates or the like. */
    private boolean headsValues(int position) {
        Row row = rows.get(position);
        return row.filled().anyMatch(i -> headsValues(row, i, below(position)));
    }

    /** Whether a field is a word, and the rows below have only numbers, dates or the like in its column. */
    static boolean headsValues(Row row, int column, List<Row> below) {
        List<String> cells = filledCells(below, column).toList();
        return !ColumnSurvey.isValue(row.trimmed(column))
                && !cells.isEmpty()
                && cells.stream().allMatch(ColumnSurvey::isValue);
    }

    /** Years do name columns, unless there are only years below them. */
    private boolean looksLikeData(int position) {
        Row row = rows.get(position);
        return !headsValues(position)
                && values(row)
                        .anyMatch(i -> !YEAR.matcher(row.trimmed(i)).matches()
                                || filledCells(below(position), i).allMatch(YEAR.asMatchPredicate()));
    }

    private static IntStream values(Row row) {
        return row.filled().filter(i -> ColumnSurvey.isValue(row.trimmed(i)));
    }

    private List<Row> below(int position) {
        return rows.subList(position + 1, rows.size());
    }

    private static Stream<String> filledCells(List<Row> rows, int column) {
        return rows.stream().map(row -> row.trimmed(column)).filter(text -> !text.isEmpty());
    }

    private int first(IntPredicate test) {
        return IntStream.range(0, rows.size()).filter(test).findFirst().orElse(-1);
    }

    private SourceException either(int upper, int lower) {
        Row one = rows.get(upper);
        Row other = rows.get(lower);
        return faults.at(
                one.line(),
                "the header could be " + one.shown(delimiter) + " or, on line " + other.line() + ", "
                        + other.shown(delimiter),
                "header=" + one.line() + " or header=" + other.line() + oneColumnHint());
    }

    private String oneColumnHint() {
        return rows.get(0).size() == 1 && used.cardinality() > 1 ? Layout.ONE_COLUMN_HINT : "";
    }
}
