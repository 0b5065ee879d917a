package com.darkcollective.relix.sql;

import com.darkcollective.relix.analysis.Planner;
import com.darkcollective.relix.sql.dialect.BuiltInProfile;

/** The engines that SQL can be written for. */
public enum SqlDialect {
    DUCKDB,
    POSTGRESQL,
    SQLITE,
    /** Spark SQL 4, with its default settings. */
    SPARK;

    /** What the engine's planner does well by itself, for the optimizer's {@code withTarget}. */
    public Planner planner() {
        return BuiltInProfile.of(this).planner();
    }
}
