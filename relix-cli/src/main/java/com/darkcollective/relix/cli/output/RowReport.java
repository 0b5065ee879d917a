package com.darkcollective.relix.cli.output;

import com.darkcollective.relix.engine.Fetch;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** The rows of one answer, held back in a {@link Spool} until all are in. */
public interface RowReport {
    void add(List<@Nullable Object> row);

    /** Prints the whole answer, which took these fetches. */
    void print(List<Fetch> fetches);
}
