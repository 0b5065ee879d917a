package com.darkcollective.relix.engine.plan;

import com.darkcollective.relix.ast.RelNode;
import com.darkcollective.relix.sql.Sql;
import com.darkcollective.relix.sql.SqlDialect;
import com.darkcollective.relix.sql.decimal.DecimalLowering;
import com.darkcollective.relix.sql.decimal.DecimalTarget;

/** Writes the statements of the embedded DuckDB. */
final class LocalSql {
    private LocalSql() {}

    static String of(RelNode plan, DecimalTarget.Extended decimals) {
        return Sql.writer(SqlDialect.DUCKDB)
                .write(OuterJoinStages.in(DecimalLowering.lower(plan, decimals)))
                .text();
    }
}
