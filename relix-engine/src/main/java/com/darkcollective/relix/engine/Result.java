package com.darkcollective.relix.engine;

import com.darkcollective.relix.ast.Column;
import com.darkcollective.relix.ast.TypeKind;
import com.darkcollective.relix.engine.run.Answer;
import java.util.Collections;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** The rows of a running query. They are the whole answer only once {@link #next} has returned false. */
public final class Result implements AutoCloseable {
    private final List<Column> columns;
    private final Answer answer;
    private @Nullable List<@Nullable Object> row;
    private boolean complete;

    Result(List<Column> columns, Answer answer) {
        this.columns = columns;
        this.answer = answer;
    }

    public List<Column> columns() {
        return columns;
    }

    /**
     * Moves to the next row, and says whether there is one.
     *
     * @throws SourceException if a source fails, or the query was cancelled or closed
     */
    public boolean next() {
        row = complete ? null : answer.next();
        complete = row == null;
        return !complete;
    }

    /**
     * The present row. Each value is null, or of the {@link TypeKind#valueClass()} of its column. An infinite date or
     * timestamp is the {@code MAX} or {@code MIN} of its class.
     */
    public List<@Nullable Object> row() {
        if (row == null) {
            throw new IllegalStateException("there is no present row");
        }
        return columns.isEmpty() ? List.of() : Collections.unmodifiableList(row);
    }

    /** The fetches that have ended, in order. */
    public List<Fetch> fetches() {
        return answer.execution().transfers().stream().map(Fetch::new).toList();
    }

    @Override
    public void close() {
        answer.close();
    }
}
