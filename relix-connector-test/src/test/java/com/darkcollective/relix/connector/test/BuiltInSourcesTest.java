package com.darkcollective.relix.connector.test;

import com.darkcollective.relix.ast.script.Table;
import com.darkcollective.relix.engine.Source;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.List;
import org.junit.jupiter.api.Nested;
import org.junit.jupiter.api.io.TempDir;

/** The sources that come with relix are held to the same contract as any other. */
class BuiltInSourcesTest {
    private static final String ROWS =
            "VALUES ('pear', 3), ('apple', NULL), ('Pear', 10), (NULL, 3), ('PEAR', 7), ('pear', 3), ('fig', 25)";

    @TempDir
    Path folder;

    private abstract static class Contract extends ConnectorContract {
        @Override
        protected List<Table> tables() {
            return List.of(Fruit.TABLE);
        }
    }

    private static String filled(String url, String... more) throws SQLException {
        try (Connection connection = DriverManager.getConnection(url);
                Statement statement = connection.createStatement()) {
            statement.execute("CREATE TABLE fruit (name text, stock bigint)");
            statement.execute("INSERT INTO fruit " + ROWS);
            for (String sql : more) {
                statement.execute(sql);
            }
        }
        return url;
    }

    @Nested
    class Csv extends Contract {
        @Override
        protected Source source() throws IOException {
            Files.writeString(
                    folder.resolve("fruit.csv"), "name,stock\npear,3\napple,\nPear,10\n,3\nPEAR,7\npear,3\nfig,25\n");
            return Source.files("market", folder);
        }
    }

    @Nested
    class Parquet extends Contract {
        @Override
        protected Source source() throws SQLException {
            filled("jdbc:duckdb:", "COPY fruit TO '" + folder.resolve("fruit.parquet") + "'");
            return Source.files("market", folder);
        }
    }

    @Nested
    class Sqlite extends Contract {
        @Override
        protected Source source() throws SQLException {
            return Source.at("market", filled("jdbc:sqlite:" + folder.resolve("market.sqlite")));
        }
    }

    @Nested
    class DuckDb extends Contract {
        @Override
        protected Source source() throws SQLException {
            return Source.at("market", filled("jdbc:duckdb:" + folder.resolve("stall.duckdb")));
        }
    }
}
