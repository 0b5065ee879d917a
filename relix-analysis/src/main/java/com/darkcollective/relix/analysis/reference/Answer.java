package com.darkcollective.relix.analysis.reference;

import com.darkcollective.relix.ast.Column;
import com.darkcollective.relix.ast.TypeKind;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** What a query returned. */
public final class Answer {
    private final List<Column> columns;
    private final List<List<@Nullable Object>> rows = new ArrayList<>();
    private final List<Integer> ranks = new ArrayList<>();

    private final long work;

    Answer(Relation relation, long work) {
        this.work = work;
        columns = List.copyOf(relation.columns());
        for (Row row : relation.rows()) {
            rows.add(Collections.unmodifiableList(row.values()));
            ranks.add(row.rank());
        }
    }

    /** About how many values the evaluation handled. It is the same on every machine. */
    public long work() {
        return work;
    }

    public List<Column> columns() {
        return columns;
    }

    /** Each value is null, or of the {@link TypeKind#valueClass()} of its column's type. */
    public List<List<@Nullable Object>> rows() {
        return Collections.unmodifiableList(rows);
    }

    /**
     * How much of the order of the rows the query asks for: a number for each row, never falling. Rows with the same
     * number could as well have come in another order. If the query does not sort, all have the same.
     */
    public List<Integer> ranks() {
        return Collections.unmodifiableList(ranks);
    }
}
