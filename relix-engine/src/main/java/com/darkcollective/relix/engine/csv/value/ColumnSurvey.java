package com.darkcollective.relix.engine.csv.value;

import com.darkcollective.relix.ast.Name;
import com.darkcollective.relix.ast.Type;
import com.darkcollective.relix.engine.CsvOptions.DateOrder;
import com.darkcollective.relix.engine.CsvOptions.DecimalMark;
import java.util.Optional;

/** What all the cells of one column have in common. */
public final class ColumnSurvey {
    private final NumberSurvey numbers = new NumberSurvey();
    private final MomentSurvey moments = new MomentSurvey();
    private final StraySurvey strays = new StraySurvey();
    private boolean booleans = true;
    private long values;
    private boolean hasUnquoted;

    /** Whether a trimmed cell could be something other than text. */
    public static boolean isValue(String text) {
        ColumnSurvey survey = new ColumnSurvey();
        if (!text.isEmpty()) {
            survey.narrow(text, 0);
        }
        return survey.isTyped();
    }

    /** Takes a trimmed cell that is neither empty nor a text for NULL. */
    public void add(String text, long line) {
        narrow(text, line);
        strays.add(text, line, isTyped());
    }

    private void narrow(String text, long line) {
        values++;
        booleans = booleans && isBoolean(text);
        numbers.add(text, line);
        moments.add(text, line);
    }

    static boolean isBoolean(String text) {
        return text.equalsIgnoreCase("true") || text.equalsIgnoreCase("false");
    }

    public void sawUnquoted() {
        hasUnquoted = true;
    }

    public boolean hasUnquoted() {
        return hasUnquoted;
    }

    public long values() {
        return values;
    }

    public boolean isTyped() {
        return values > 0 && (booleans || numbers.fits() || moments.fits());
    }

    public Optional<DecimalMark> provenMark() {
        return numbers.provenMark();
    }

    public Optional<DateOrder> provenOrder() {
        return moments.provenOrder();
    }

    public Reading reading(Name column, Conventions file) {
        if (!isTyped()) {
            strays.requireText(column, file);
            return Reading.TEXT;
        }
        if (booleans) {
            return new Reading(Type.BOOLEAN, Boolean::valueOf);
        }
        return numbers.fits() ? numbers.reading(column, file) : moments.reading(column, file);
    }
}
