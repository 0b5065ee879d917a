package com.darkcollective.relix.bench.side.relix;

import com.darkcollective.relix.optimizer.OptimizationCode;
import com.darkcollective.relix.optimizer.QueryOptimizer;
import java.util.Arrays;
import java.util.regex.Pattern;

/**
 * relix without the rewrites that Calcite's program in this benchmark lacks. Giving those to Calcite would also make the
 * work alike, but the ratio would then rest on our choice among its slower rules.
 */
public final class LikeForLike {
    private static final Pattern UNMATCHED = Pattern.compile(String.join(
            "|",
            "JOIN_00[78]", // The order of joins
            "VIEW_.*", // Materialized views
            "JOIN_(005|006|009|010|011)", // Joins that are dropped, or become anti-joins
            "(AGG|GROUP|DIST)_.*", // Aggregates that move or are dropped
            "(LIM|SORT|WINDOW)_.*", // Limits, sorts and windows
            "SET_001|SEL_010", // Set operations that are merged
            "SEL_011")); // Filters that a disjunction implies

    public static final QueryOptimizer OPTIMIZER = QueryOptimizer.standard()
            .without(Arrays.stream(OptimizationCode.values())
                    .filter(code -> UNMATCHED.matcher(code.name()).matches())
                    .toArray(OptimizationCode[]::new));

    private LikeForLike() {}
}
