package com.darkcollective.relix.sql;

/** Whose meaning a text of SQL has. A plan records the outcome, and so belongs to no dialect. */
public enum InputDialect {
    POSTGRESQL,
    DUCKDB
}
