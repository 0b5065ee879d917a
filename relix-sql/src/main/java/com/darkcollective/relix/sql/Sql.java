package com.darkcollective.relix.sql;

import java.util.Objects;
import java.util.function.UnaryOperator;

/** The way in to SQL. */
public final class Sql {
    private Sql() {}

    /** A reader that gives SQL the meaning it has in this dialect. */
    public static SqlReader reader(InputDialect dialect) {
        return new SqlReader(dialect.semantics);
    }

    /** A writer of SQL for this engine. */
    public static SqlWriter writer(SqlDialect dialect) {
        return new SqlWriter(Objects.requireNonNull(dialect), false, false, false, UnaryOperator.identity());
    }
}
