package com.darkcollective.relix.engine.plan;

import com.darkcollective.relix.analysis.estimate.RowEstimate;
import com.darkcollective.relix.ast.Column;
import com.darkcollective.relix.ast.internal.Lists;
import com.darkcollective.relix.engine.scan.ScanRequest;
import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** Gives a connector's scan the keys of a join. It looks up one column, so of a composite key it is sent a part. */
final class ScanKeys {
    private ScanKeys() {}

    /** Whether a fragment has a use for such keys. SQL always has, and a connector cannot be asked for keys or NULL. */
    static boolean canTake(Fragment fragment, List<Column> columns, KeyPath.Match match) {
        return !(fragment.origin() instanceof ScanRequest scan)
                || (match == KeyPath.Match.EQUAL
                        && Lists.any(
                                columns,
                                column -> scan.mostKeys(fragment.columns().indexOf(column)) > 0));
    }

    /** The scan with the fewest keys that are worth sending, if any are. */
    static Request request(Schedule.Step step, ScanRequest scan, RowEstimate size, KeyReader reader) {
        ScanRequest best = scan;
        for (KeyFilter filter : step.filters()) {
            if (filter.count()
                    > Math.min(KeyConditions.MOST_KEYS, Math.max(size.unfiltered(), KeyConditions.FEW_KEYS))) {
                continue;
            }
            List<List<@Nullable Object>> keys = reader.keys(filter);
            for (int i = 0; i < filter.columns().size(); i++) {
                int part = i;
                best = best.withKeys(
                        step.fragment().columns().indexOf(filter.columns().get(part)),
                        Lists.map(keys, key -> Objects.requireNonNull(key.get(part))),
                        (long) size.rows());
            }
        }
        return Request.of(step, best, best.isEmpty() ? List.of() : List.of(best.text()));
    }
}
