package com.darkcollective.relix.jdbc.rewrite;

import com.darkcollective.relix.optimizer.OptimizationCode;
import com.darkcollective.relix.optimizer.OptimizationResult;
import com.darkcollective.relix.optimizer.QueryOptimizer;
import com.darkcollective.relix.optimizer.RuleFiring;
import com.darkcollective.relix.sql.Sql;
import com.darkcollective.relix.sql.SqlDialect;
import java.util.List;
import java.util.regex.Pattern;

/** The rewrites that are worth a check of the catalog. */
final class GainfulRules {
    /**
     * Those that PostgreSQL's planner does not make, and that spare it a scan, a join, a sort or a grouping. Where one
     * could also lose, the optimizer has already asked the statistics.
     */
    private static final Pattern CODES =
            Pattern.compile("(SUB|WITH|AGG|DIST)-.*|LATERAL-00[23]|JOIN-01[01]|LIM-00[5-8]|SEL-010|SET-001|PRED-009");

    /** Applications count on the order of a subquery, which PostgreSQL keeps though SQL does not promise it. */
    static final QueryOptimizer OPTIMIZER = QueryOptimizer.standard()
            .withTarget(Sql.planner(SqlDialect.POSTGRESQL))
            .without(OptimizationCode.SORT_001);

    private GainfulRules() {}

    static List<String> in(OptimizationResult result) {
        return result.trace().stream()
                .map(RuleFiring::code)
                .distinct()
                .filter(CODES.asMatchPredicate())
                .toList();
    }
}
