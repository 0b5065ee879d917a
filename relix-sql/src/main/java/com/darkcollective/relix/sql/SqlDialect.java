package com.darkcollective.relix.sql;

import com.darkcollective.relix.sql.dialect.Dialect;
import com.darkcollective.relix.sql.dialect.DuckDb;
import com.darkcollective.relix.sql.dialect.PostgreSql;
import com.darkcollective.relix.sql.dialect.Spark;
import com.darkcollective.relix.sql.dialect.Sqlite;

/** The engines that SQL can be written for. */
public enum SqlDialect {
    DUCKDB,
    POSTGRESQL,
    SQLITE,
    /** Spark SQL 4, with its default settings. */
    SPARK;

    Dialect spelling() {
        return switch (this) {
            case DUCKDB -> new DuckDb();
            case POSTGRESQL -> new PostgreSql();
            case SQLITE -> new Sqlite();
            case SPARK -> new Spark();
        };
    }
}
