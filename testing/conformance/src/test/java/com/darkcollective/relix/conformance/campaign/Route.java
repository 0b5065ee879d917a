package com.darkcollective.relix.conformance.campaign;

/** A way from a query's text to its rows. */
enum Route {
    POSTGRESQL("written back to PostgreSQL"),
    AGAIN("written back, and optimized again"),
    RUN("run across sources"),
    DUCKDB("written for DuckDB"),
    SQLITE("written for SQLite");

    final String label;

    Route(String label) {
        this.label = label;
    }

    /** Whether PostgreSQL gives the rows, so that their types and text can be compared. */
    boolean returnsHome() {
        return this == POSTGRESQL || this == AGAIN;
    }
}
