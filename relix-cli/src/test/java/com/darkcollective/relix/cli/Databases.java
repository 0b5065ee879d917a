package com.darkcollective.relix.cli;

import java.nio.file.Path;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.SQLException;
import java.sql.Statement;

/** Makes database files. */
final class Databases {
    private Databases() {}

    /** The kind is {@code sqlite} or {@code duckdb}. */
    static Path create(Path folder, String kind, String sql) throws SQLException {
        Path file = folder.resolve("made." + kind);
        try (Connection connection = DriverManager.getConnection("jdbc:" + kind + ":" + file);
                Statement statement = connection.createStatement()) {
            statement.executeUpdate(sql);
        }
        return file;
    }
}
