package com.darkcollective.relix.cli.output;

import java.util.List;
import org.jspecify.annotations.Nullable;

/** The rows of one answer, held back in a {@link Spool} until all are in. */
public interface RowReport {
    void add(List<@Nullable Object> row);

    /** Prints the whole answer, which took this from its sources. */
    void print(Traffic traffic);
}
