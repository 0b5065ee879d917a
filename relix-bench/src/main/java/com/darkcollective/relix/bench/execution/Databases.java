package com.darkcollective.relix.bench.execution;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.function.Supplier;

/** Finds the database of a setup, or generates it. Only a finished one gets its name, so a run that is cut short spoils no other. */
final class Databases {
    private static final double SCALE = 0.1;

    private final Supplier<String> server;
    private final Path folder;
    private final Path corpus;

    /** The server gives the JDBC URL of any of its databases. The folder holds SQLite's file. */
    Databases(Supplier<String> server, Path folder, Path corpus) {
        this.server = server;
        this.folder = folder;
        this.corpus = corpus;
    }

    String urlOf(Setup setup) throws IOException, SQLException {
        return setup.engine == Engine.SQLITE ? inFolder(setup) : onServer(setup, server.get());
    }

    private String inFolder(Setup setup) throws IOException, SQLException {
        Path file = folder.resolve(setup.database() + ".sqlite");
        if (!Files.exists(file)) {
            Path draft = folder.resolve(setup.database() + ".draft");
            Files.deleteIfExists(draft);
            load(setup, "jdbc:sqlite:" + draft);
            Files.move(draft, file, StandardCopyOption.ATOMIC_MOVE);
        }
        return "jdbc:sqlite:" + file;
    }

    private String onServer(Setup setup, String url) throws IOException, SQLException {
        String name = setup.database();
        try (Connection connection = DriverManager.getConnection(url);
                Statement statement = connection.createStatement()) {
            if (!statement
                    .executeQuery("SELECT FROM pg_database WHERE datname = '" + name + "'")
                    .next()) {
                String draft = name + "_draft";
                statement.execute("DROP DATABASE IF EXISTS " + draft);
                statement.execute(
                        "CREATE DATABASE " + draft + " TEMPLATE template0 LOCALE_PROVIDER icu ICU_LOCALE 'en-US'");
                load(setup, withDatabase(url, draft));
                statement.execute("ALTER DATABASE " + draft + " RENAME TO " + name);
            }
        }
        return withDatabase(url, name);
    }

    private static String withDatabase(String url, String name) {
        return url.replaceFirst("(//[^/]*/)[^?]*", "$1" + name);
    }

    private void load(Setup setup, String url) throws IOException, SQLException {
        try (Connection connection = DriverManager.getConnection(url);
                Statement statement = connection.createStatement()) {
            statement.executeUpdate(setup.engine.spell(setup.tables(corpus)));
            if (setup.data == null) {
                statement.execute(Lookups.resource("star-rows.sql"));
            } else {
                for (String table : setup.data.tables()) {
                    setup.engine.fill(connection, table, setup.data.of(table, SCALE));
                }
            }
            statement.executeUpdate(setup.indexes());
            statement.executeUpdate(setup.engine.analyze);
        }
    }
}
