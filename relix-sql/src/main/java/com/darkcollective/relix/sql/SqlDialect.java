package com.darkcollective.relix.sql;

/** The engines that SQL can be written for. */
public enum SqlDialect {
    DUCKDB,
    POSTGRESQL,
    SQLITE,
    /** Spark SQL 4, with its default settings. */
    SPARK,
    /** MySQL 8.0.31 and later, and MariaDB 10.11 and later. One text runs on both. */
    MYSQL
}
