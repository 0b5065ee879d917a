package com.darkcollective.relix.jdbc.wrapper;

import com.darkcollective.relix.testkit.source.PostgresServer;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.Arrays;
import java.util.List;
import java.util.Locale;
import java.util.UUID;

/** The engines that the wrapper is compared on. PostgreSQL is one only if {@code relix.engines} names it. */
enum Database {
    DUCKDB,
    SQLITE,
    POSTGRESQL;

    private static PostgresServer server;

    static List<Database> enabled() {
        String named = System.getProperty("relix.engines", "duckdb,sqlite");
        return Arrays.stream(values())
                .filter(database -> named.contains(database.name().toLowerCase(Locale.ROOT)))
                .toList();
    }

    /** The URL of a new, empty database. */
    String url() throws SQLException {
        return switch (this) {
            case DUCKDB -> "jdbc:duckdb:";
            case SQLITE -> "jdbc:sqlite::memory:";
            case POSTGRESQL -> newSchema();
        };
    }

    private static synchronized String newSchema() throws SQLException {
        if (server == null) {
            server = PostgresServer.start();
        }
        String schema = "s" + UUID.randomUUID().toString().replace("-", "");
        try (Connection connection = DriverManager.getConnection(server.url());
                Statement statement = connection.createStatement()) {
            statement.execute("CREATE SCHEMA " + schema);
        }
        return server.url() + "&currentSchema=" + schema;
    }

    Connection fill(Connection connection) throws SQLException {
        try (Statement statement = connection.createStatement()) {
            statement.execute("CREATE TABLE pay (id integer PRIMARY KEY, owner varchar(10) NOT NULL, cents integer)");
            statement.execute("INSERT INTO pay VALUES (1, 'ada', 10), (2, 'bob', 20), (3, 'ada', NULL), (4, 'cy', 40)");
        }
        return connection;
    }
}
