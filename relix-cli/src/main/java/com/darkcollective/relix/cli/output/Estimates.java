package com.darkcollective.relix.cli.output;

import com.darkcollective.relix.analysis.PropertyDeriver;
import com.darkcollective.relix.ast.RelNode;
import com.darkcollective.relix.ast.Trees;
import com.darkcollective.relix.ast.internal.Lists;
import com.darkcollective.relix.ast.relation.RelationNode;
import java.util.Locale;
import java.util.OptionalDouble;
import org.jspecify.annotations.Nullable;

/** The estimated rows of the operators of one plan. It has none unless the size of one of its tables is known. */
public final class Estimates {
    /** From here on, a count is shown with an exponent. */
    private static final double HUGE = 1e15;

    private final @Nullable PropertyDeriver properties;

    public Estimates(RelNode plan) {
        boolean measured = Lists.any(
                Trees.operators(plan),
                operator -> operator instanceof RelationNode scan
                        && scan.table().statistics().rows().isPresent());
        properties = measured ? new PropertyDeriver() : null;
        rows(plan); // A reference to a WITH query has a size once the WITH has.
    }

    /** A whole number, or null. */
    @Nullable
    Number rows(RelNode operator) {
        OptionalDouble rows = properties == null ? OptionalDouble.empty() : properties.estimatedRows(operator);
        if (rows.isEmpty()) {
            return null;
        }
        if (rows.getAsDouble() < HUGE) {
            return Math.round(rows.getAsDouble());
        }
        return Math.min(rows.getAsDouble(), Double.MAX_VALUE);
    }

    /** Such as {@code ~1,200 rows}, or empty. */
    public String note(RelNode operator) {
        Number rows = rows(operator);
        if (rows instanceof Long count) {
            return String.format(Locale.ROOT, "~%,d %s", count, count == 1 ? "row" : "rows");
        }
        return rows == null ? "" : String.format(Locale.ROOT, "~%.1e rows", rows.doubleValue());
    }
}
