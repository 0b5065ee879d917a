package com.darkcollective.relix.conformance.campaign;

import com.darkcollective.relix.sql.SqlDialect;
import com.darkcollective.relix.testkit.source.MySqlServer;

/** A way from a query's text to its rows. */
enum Route {
    POSTGRESQL("written back to PostgreSQL"),
    AGAIN("written back, and optimized again"),
    RUN("run across sources"),
    DUCKDB("written for DuckDB"),
    SQLITE("written for SQLite"),
    MYSQL("written for MySQL"),
    MARIADB("written for MariaDB");

    final String label;

    Route(String label) {
        this.label = label;
    }

    /** Whether PostgreSQL gives the rows, so that their types and text can be compared. */
    boolean returnsHome() {
        return this == POSTGRESQL || this == AGAIN;
    }

    /** The server that a route needs beside PostgreSQL, or null. */
    MySqlServer server() {
        return this == MYSQL ? MySqlServer.MYSQL : this == MARIADB ? MySqlServer.MARIADB : null;
    }

    SqlDialect dialect() {
        return returnsHome() ? SqlDialect.POSTGRESQL : server() != null ? SqlDialect.MYSQL : SqlDialect.valueOf(name());
    }
}
