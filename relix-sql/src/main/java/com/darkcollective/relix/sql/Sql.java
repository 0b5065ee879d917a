package com.darkcollective.relix.sql;

import com.darkcollective.relix.analysis.Planner;
import com.darkcollective.relix.sql.dialect.BuiltInProfile;
import com.darkcollective.relix.sql.dialect.CheckedProfile;
import java.util.function.UnaryOperator;

/** The way in to SQL. */
public final class Sql {
    private Sql() {}

    /** A reader that gives SQL the meaning it has in this dialect. */
    public static SqlReader reader(InputDialect dialect) {
        return new SqlReader(dialect.semantics);
    }

    /** What this engine's planner does well by itself, for the optimizer's {@code withTarget}. */
    public static Planner planner(SqlDialect dialect) {
        return BuiltInProfile.of(dialect).planner();
    }

    /** A writer of SQL for this engine. */
    public static SqlWriter writer(SqlDialect dialect) {
        return writer(BuiltInProfile.of(dialect));
    }

    /**
     * A writer of SQL for the engine that a profile describes.
     *
     * @throws IllegalArgumentException if the profile has the name of a built-in one
     */
    public static SqlWriter writer(DialectProfile profile) {
        return new SqlWriter(CheckedProfile.of(profile), false, false, false, UnaryOperator.identity());
    }
}
