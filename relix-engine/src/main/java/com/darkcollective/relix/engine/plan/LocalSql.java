package com.darkcollective.relix.engine.plan;

/** Writes the statements of the embedded DuckDB. */
final class LocalSql {
    private LocalSql() {}

    static String of(RelNode plan, DecimalTarget.Extended decimals) {
        return Sql.writer(SqlDialect.DUCKDB).write(DecimalLowering.lower(plan, decimals)).text();
    }
}
