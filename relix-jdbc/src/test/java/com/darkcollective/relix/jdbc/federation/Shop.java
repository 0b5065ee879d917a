package com.darkcollective.relix.jdbc.federation;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.ArrayList;
import java.util.List;

/** A SQLite database and a CSV file, and the configuration file that names them. */
record Shop(Path folder) {
    static Shop in(Path folder) throws IOException, SQLException {
        Shop shop = new Shop(folder);
        shop.change("sqlite", """
                CREATE TABLE customers (id INTEGER NOT NULL PRIMARY KEY, name TEXT NOT NULL UNIQUE);
                CREATE TABLE orders (id INTEGER NOT NULL PRIMARY KEY, customer INTEGER REFERENCES customers, item TEXT);
                CREATE INDEX by_item ON orders (item);
                INSERT INTO customers VALUES (1, 'Ada'), (2, 'Bo');
                INSERT INTO orders VALUES (10, 1, 'lamp'), (11, 2, 'desk'), (12, NULL, 'it''s')""");
        Files.writeString(folder.resolve("returns.csv"), "order_id,refund\n10,12.50\n11,0.10\n");
        shop.configure("source.shop=shop.sqlite\nsource.returns=returns.csv\n");
        return shop;
    }

    Path file() {
        return folder.resolve("shop.properties");
    }

    void configure(String text) throws IOException {
        Files.writeString(file(), text);
    }

    String url() {
        return "jdbc:relix:federation:" + file();
    }

    Connection connect() throws SQLException {
        return DriverManager.getConnection(url());
    }

    void change(String engine, String script) throws SQLException {
        try (Connection owner = DriverManager.getConnection("jdbc:" + engine + ":" + folder.resolve("shop." + engine));
                Statement statement = owner.createStatement()) {
            for (String sql : script.split(";", -1)) {
                statement.execute(sql);
            }
        }
    }

    /** Each row as the text of these columns, or of all, with blanks between. */
    static List<String> rows(ResultSet result, String... labels) throws SQLException {
        try (result) {
            List<String> rows = new ArrayList<>();
            while (result.next()) {
                List<String> row = new ArrayList<>();
                for (String label : labels) {
                    row.add(result.getString(label));
                }
                for (int i = 1; labels.length == 0 && i <= result.getMetaData().getColumnCount(); i++) {
                    row.add(result.getString(i));
                }
                rows.add(String.join(" ", row));
            }
            return rows;
        }
    }

    static List<String> rows(Connection connection, String sql) throws SQLException {
        try (Statement statement = connection.createStatement()) {
            return rows(statement.executeQuery(sql));
        }
    }
}
