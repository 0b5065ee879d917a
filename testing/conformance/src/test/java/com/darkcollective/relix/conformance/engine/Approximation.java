package com.darkcollective.relix.conformance.engine;

import static org.assertj.core.api.Assertions.assertThat;

import com.darkcollective.relix.ast.RelNode;
import com.darkcollective.relix.sql.Sql;
import com.darkcollective.relix.sql.SqlDialect;
import com.darkcollective.relix.sql.UnsupportedSqlException;

/** For tests of a plan's structure, whose numbers SQLite, Spark and MySQL may be able to compute only nearly. */
public final class Approximation {
    private Approximation() {}

    /** The exact statement, or the approximate one where the refusal offers that. */
    public static String whereRefused(SqlDialect dialect, RelNode plan) {
        try {
            return Sql.writer(dialect).write(plan).text();
        } catch (UnsupportedSqlException refused) {
            if (!refused.getMessage().contains("--approximate")) {
                throw refused;
            }
            assertThat(dialect).as(refused.getMessage()).isIn(SqlDialect.SQLITE, SqlDialect.SPARK, SqlDialect.MYSQL);
            return Sql.writer(dialect).withApproximation().write(plan).text();
        }
    }
}
