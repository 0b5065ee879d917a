package com.darkcollective.relix.engine.connector;

import com.darkcollective.relix.ast.TypeKind;
import java.util.List;
import java.util.concurrent.CancellationException;
import org.jspecify.annotations.Nullable;

/** Where a scan's rows go. For one thread at a time. */
@FunctionalInterface
public interface RowSink {
    /**
     * Takes a row, and waits if relix is behind. It has a value for each of {@link Scan#columns}: null, or of the {@link
     * TypeKind#valueClass()} of the column. An {@code Integer}, {@code Short} or {@code Float} will do for the wider
     * class. A value that does not fit its column fails the query, and is never rounded. The list may be used again.
     *
     * @throws CancellationException if relix wants no more rows. Let it pass.
     */
    void add(List<? extends @Nullable Object> row);
}
