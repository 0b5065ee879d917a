package com.darkcollective.relix.engine.csv.value;

import com.darkcollective.relix.ast.Name;
import com.darkcollective.relix.engine.CsvOptions.DateOrder;
import com.darkcollective.relix.engine.CsvOptions.DecimalMark;
import com.darkcollective.relix.engine.csv.text.Faults;
import java.util.Objects;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Tells a column of text from one of values with a stray among them. As text, the second would sort 100 before 25, so
 * it is refused.
 */
final class StraySurvey {
    /** The ways to write that a value is missing: a word, a spreadsheet's error, or punctuation alone. */
    private static final Pattern MISSING = Pattern.compile(
            "(?i)n[./]?[ad]\\.?|nan|nat|null|nil|none|missing|unknown|tb[acd]|\\\\N|<NA>|\\(null\\)|#[a-z/0]+[!?]?|[\\p{Pd}.?_*]+");

    /** A value that no type holds as it is written: an amount with its sign, or a time with nanoseconds. */
    private static final Pattern NEARLY_A_VALUE = Pattern.compile(
            "[-+(]?(\\p{Sc}\\h?-?\\d[\\d.,'\\h]*+|\\d[\\d.,'\\h]*+[\\p{Sc}%])\\)?|[-\\d]{10}[ T][:\\d]{8}\\.\\d{7}.*");

    private static final int LONGEST_MISSING = 10;

    /** Once words lead by this many, the column is text, and no more cells are looked at. */
    private static final int DECISIVE_LEAD = 1_000;

    private long values;
    private long words;
    private boolean wordsDiffer;
    private @Nullable Cell firstWord;
    private @Nullable Cell firstMissing;

    /** The first cell that left the column with no type. */
    private @Nullable Cell firstMisfit;

    /** The length of every cell so far, if each is only digits; 0 before the first, and otherwise -1. */
    private int digits;

    /** Takes a cell, and whether the column still has a type with it. */
    void add(String text, long line, boolean typed) {
        if (wordsDiffer && words > values + DECISIVE_LEAD) {
            return;
        }
        if (!typed && text.length() <= LONGEST_MISSING && MISSING.matcher(text).matches()) {
            firstMissing = firstMissing == null ? new Cell(line, text) : firstMissing;
            return;
        }
        if (digits >= 0) {
            digits = (digits == 0 || digits == text.length()) && text.chars().allMatch(StraySurvey::isDigit)
                    ? text.length()
                    : -1;
        }
        if (!typed && firstMisfit == null) {
            firstMisfit = new Cell(line, text);
        }
        if (typed || (!isFirstWord(text) && isValue(text))) {
            values++;
        } else {
            words++;
            firstWord = firstWord == null ? new Cell(line, text) : firstWord;
            wordsDiffer |= !isFirstWord(text);
        }
    }

    private boolean isFirstWord(String text) {
        return firstWord != null && firstWord.text().equals(text);
    }

    private static boolean isValue(String text) {
        if (text.chars().noneMatch(StraySurvey::isDigit)) {
            return ColumnSurvey.isBoolean(text);
        }
        return Stream.of(DecimalMark.values()).anyMatch(mark -> Numeral.parse(text, mark) != null)
                || Stream.of(DateOrder.values()).anyMatch(order -> Moment.parse(text, order) != null)
                || NEARLY_A_VALUE.matcher(text).matches();
    }

    private static boolean isDigit(int c) {
        return c >= '0' && c <= '9';
    }

    /** Refuses a column that has no type, unless it is text by its own showing. */
    void requireText(Name column, Conventions file) {
        boolean mostlyValues = values > words || (values > 1 && !wordsDiffer);
        // Digits of one length, as postal codes are, sort alike as text and as numbers.
        boolean codes = digits > 0 && (words > 0 || digits > NumberSurvey.MOST_DIGITS);
        if (!mostlyValues || codes) {
            return;
        }
        if (firstMissing != null) {
            throw file.faults()
                    .at(
                            firstMissing.line(),
                            firstMissing.shownIn(column) + " would make text of the values beside it",
                            "null=" + firstMissing.text() + " to read it as NULL" + Conventions.orAsText(column));
        }
        if (firstWord != null) {
            throw file.faults()
                    .at(
                            firstWord.line(),
                            firstWord.shownIn(column) + " would make text of the values beside it",
                            "null=" + Faults.shown(firstWord.text()) + " to read it as NULL"
                                    + Conventions.orAsText(column));
        }
        throw file.misfit(Objects.requireNonNull(firstMisfit), column);
    }
}
