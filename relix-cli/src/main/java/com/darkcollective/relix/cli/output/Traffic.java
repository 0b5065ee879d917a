package com.darkcollective.relix.cli.output;

import com.darkcollective.relix.engine.Fetch;
import com.darkcollective.relix.engine.Limits;
import com.darkcollective.relix.engine.ParquetScan;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * What one answer took from its sources.
 *
 * @param parquet null unless its rows were counted
 */
public record Traffic(List<Fetch> fetches, @Nullable List<Counted> parquet) {
    public static final Traffic NONE = new Traffic(List.of(), null);

    /** A scan, and the rows that pass its filters. */
    public record Counted(ParquetScan scan, long rows) {
        public static Counted of(ParquetScan scan, Limits limits) {
            return new Counted(scan, scan.countRows(limits));
        }
    }
}
