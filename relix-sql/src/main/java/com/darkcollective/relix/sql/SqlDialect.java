package com.darkcollective.relix.sql;

/** The engines that SQL can be written for. */
public enum SqlDialect {
    DUCKDB,
    POSTGRESQL,
    SQLITE,
    /** Spark SQL 4, with its default settings. */
    SPARK
}
