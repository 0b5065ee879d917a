package com.darkcollective.relix.cli.output;

import com.darkcollective.relix.engine.Fetch;
import com.darkcollective.relix.engine.ParquetScan;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;

/** What each source gave. */
public final class FetchReport {
    private FetchReport() {}

    /** A line for each fetch and each Parquet scan, with its rows beside their estimate. */
    public static List<String> counts(Traffic traffic) {
        List<List<String>> lines = new ArrayList<>();
        for (Fetch fetch : traffic.fetches()) {
            lines.add(List.of(
                    fetch.source(),
                    rows(fetch.rows()),
                    fetch.time().toMillis() + " ms",
                    "estimated " + fetch.estimatedRows(),
                    String.join(", ", fetch.tables())));
        }
        for (Traffic.Counted counted : Objects.requireNonNullElse(traffic.parquet(), List.<Traffic.Counted>of())) {
            ParquetScan scan = counted.scan();
            lines.add(List.of(
                    scan.source(),
                    rows(counted.rows()),
                    "in place",
                    "estimated " + scan.estimatedRows(),
                    scan.table()));
        }
        return lines.isEmpty() ? List.of("nothing was fetched") : Aligned.lines(lines);
    }

    static String rows(long count) {
        return count == 1 ? "1 row" : count + " rows";
    }
}
