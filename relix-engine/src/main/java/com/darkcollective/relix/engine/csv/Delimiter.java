package com.darkcollective.relix.engine.csv;

import com.darkcollective.relix.engine.csv.text.Row;
import com.darkcollective.relix.engine.csv.text.RowReader;
import com.darkcollective.relix.engine.csv.text.TextFile;
import com.darkcollective.relix.engine.csv.value.ColumnSurvey;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.stream.Collectors;

/** A character that may part a file's fields, with the first rows as it parts them. */
record Delimiter(char character, List<Row> sample) {
    private static final String CANDIDATES = ",;\t|";
    private static final List<String> NAMES = List.of("comma", "semicolon", "tab", "pipe");

    static Delimiter given(TextFile file, char character, long firstLine) {
        return new Delimiter(character, RowReader.sample(file, character, firstLine));
    }

    /** The candidate that gives the most rows the same number of fields. */
    static Delimiter detect(TextFile file, long firstLine) {
        List<Delimiter> all = CANDIDATES
                .chars()
                .mapToObj(c -> given(file, (char) c, firstLine))
                .toList();
        boolean namedForTabs = file.path().toString().toLowerCase(Locale.ROOT).matches("(?s).*\\.(tsv|tab)");
        Delimiter usual = all.get(CANDIDATES.indexOf(namedForTabs ? '\t' : ','));
        long most = all.stream().mapToLong(Delimiter::evenRows).max().orElse(0);
        if (most == 0 || (namedForTabs && (usual.evenRows() > 0 || all.stream().noneMatch(Delimiter::partsFirstRow)))) {
            return usual;
        }
        List<Delimiter> best =
                all.stream().filter(each -> each.evenRows() == most).toList();
        if (best.size() == 1) {
            return best.get(0);
        }
        List<Delimiter> clean = best.stream().filter(Delimiter::leavesNoOther).toList();
        if (clean.size() == 1) {
            return clean.get(0);
        }
        Delimiter one = best.get(0);
        Row first = one.sample.get(0);
        throw file.faults()
                .at(
                        first.line(),
                        "more than one character could part the fields of " + first.shown(one.character),
                        best.stream()
                                .map(each -> "delimiter=" + NAMES.get(CANDIDATES.indexOf(each.character)))
                                .collect(Collectors.joining(" or ")));
    }

    /** The most frequent number of fields above one, and the earliest of those that tie; 1 if no row has more. */
    static int usualSize(List<Row> rows) {
        Map<Integer, Long> counts = rows.stream()
                .filter(row -> row.size() > 1)
                .collect(Collectors.groupingBy(Row::size, LinkedHashMap::new, Collectors.counting()));
        return counts.entrySet().stream()
                .reduce((first, other) -> other.getValue() > first.getValue() ? other : first)
                .map(Map.Entry::getKey)
                .orElse(1);
    }

    /** How many rows have the usual size. None do if the character is only a stray in a file of one column. */
    private long evenRows() {
        int size = usualSize(sample);
        long even = sample.stream().filter(row -> row.size() == size).count();
        long whole = sample.stream().filter(row -> row.size() == 1).count();
        boolean tableUnderTitles = even > 1 && sample.stream().skip(whole).allMatch(row -> row.size() > 1);
        return size > 1 && (partsFirstRow() || even >= whole || tableUnderTitles) ? even : 0;
    }

    private boolean partsFirstRow() {
        return !sample.isEmpty() && sample.get(0).size() > 1;
    }

    /** Whether, below the first row, other candidates stand only in quotes and in numbers. */
    private boolean leavesNoOther() {
        return sample.stream()
                .skip(1)
                .allMatch(row -> row.filled()
                        .allMatch(i -> row.isQuoted(i)
                                || ColumnSurvey.isValue(row.trimmed(i))
                                || row.field(i).chars().noneMatch(c -> CANDIDATES.indexOf(c) >= 0)));
    }
}
