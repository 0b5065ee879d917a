package com.darkcollective.relix.engine.csv;

import com.darkcollective.relix.ast.Name;
import com.darkcollective.relix.ast.Type;
import com.darkcollective.relix.engine.CsvOptions.DateOrder;
import com.darkcollective.relix.engine.CsvOptions.DecimalMark;
import java.util.Optional;

/** What all the cells of one column have in common. */
final class ColumnSurvey {
    private final NumberSurvey numbers = new NumberSurvey();
    private final MomentSurvey moments = new MomentSurvey();
    private boolean booleans = true;
    private long values;
    private boolean hasUnquoted;

    /** Whether a trimmed cell could be something other than text. */
    static boolean isValue(String text) {
        ColumnSurvey survey = new ColumnSurvey();
        if (!text.isEmpty()) {
            survey.add(text, 0);
        }
        return survey.isTyped();
    }

    /** Takes a trimmed cell that is neither empty nor a text for NULL. */
    void add(String text, long line) {
        values++;
        booleans = booleans && (text.equalsIgnoreCase("true") || text.equalsIgnoreCase("false"));
        numbers.add(text, line);
        moments.add(text, line);
    }

    void sawUnquoted() {
        hasUnquoted = true;
    }

    boolean hasUnquoted() {
        return hasUnquoted;
    }

    long values() {
        return values;
    }

    boolean isTyped() {
        return values > 0 && (booleans || numbers.fits() || moments.fits());
    }

    Optional<DecimalMark> provenMark() {
        return numbers.provenMark();
    }

    Optional<DateOrder> provenOrder() {
        return moments.provenOrder();
    }

    Reading reading(Name column, Conventions file) {
        if (!isTyped()) {
            return Reading.TEXT;
        }
        if (booleans) {
            return new Reading(Type.BOOLEAN, Boolean::valueOf);
        }
        return numbers.fits() ? numbers.reading(column, file) : moments.reading(column, file);
    }
}
