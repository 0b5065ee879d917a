package com.darkcollective.relix.engine.csv;

import com.darkcollective.relix.ast.script.TableColumn;
import com.darkcollective.relix.engine.csv.text.Row;
import com.darkcollective.relix.engine.csv.value.Reading;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Takes one column's values out of rows.
 *
 * @param trimsText whether spaces around unquoted text are dropped; around other values they always are
 * @param quotesAll whether the file quotes every field
 */
record CsvColumn(
        TableColumn declared,
        int position,
        Reading reading,
        List<String> nullTexts,
        boolean trimsText,
        boolean quotesAll) {
    /** @throws IllegalArgumentException if the cell is not one that the survey saw */
    @Nullable
    Object valueIn(Row row) {
        String text = row.trimmed(position);
        if (nullTexts.contains(text)) {
            return null;
        }
        if (reading.isText()) {
            boolean quoted = row.isQuoted(position);
            String kept = trimsText && !quoted ? text : row.field(position);
            return kept.isEmpty() && (!quoted || quotesAll) ? null : kept;
        }
        if (text.isEmpty()) {
            return null;
        }
        Object value = reading.value().apply(text);
        if (value == null) {
            throw new IllegalArgumentException("not a value of type " + reading.type());
        }
        return value;
    }
}
