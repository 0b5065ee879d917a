package com.darkcollective.relix.jdbc.federation;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.InputStream;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.DatabaseMetaData;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import sqlline.SqlLine;

class BrowsingTest {
    private Shop shop;

    @BeforeEach
    void create(@TempDir Path folder) throws Exception {
        shop = Shop.in(folder);
    }

    @Test
    void sqllineBrowsesAndQueriesADatabaseAndACsvFile() throws IOException {
        Path script = Files.writeString(shop.folder().resolve("session.sql"), """
                !dbinfo
                !typeinfo
                !tables
                !columns returns
                !primarykeys orders
                !importedkeys orders
                !exportedkeys customers
                !indexes orders
                SELECT name, item, refund FROM returns JOIN orders o ON o.id = order_id JOIN customers c ON c.id = customer;
                EXPLAIN SELECT item FROM returns JOIN orders ON id = order_id;
                """);
        ByteArrayOutputStream output = new ByteArrayOutputStream();
        SqlLine sqlline = new SqlLine();
        sqlline.setOutputStream(output);
        sqlline.setErrorStream(output);
        String[] arguments = {
            "-u",
            shop.url(),
            "-n",
            "",
            "-p",
            "",
            "--outputformat=csv",
            "--fastConnect=false",
            "--historyfile=" + shop.folder().resolve("history"),
            "--run=" + script
        };
        SqlLine.Status status = sqlline.begin(arguments, InputStream.nullInputStream(), false);

        assertThat(output.toString(StandardCharsets.UTF_8))
                .contains(
                        "'returns','','returns','TABLE'",
                        "'shop','','orders','TABLE'",
                        "'returns','','returns','refund','2','numeric'",
                        "'shop','','orders','id','1'",
                        "'shop','','customers','id','shop','','orders','customer','1'",
                        "'by_item'",
                        "'Ada','lamp','12.50'",
                        "'Bo','desk','0.10'",
                        "'In embedded DuckDB'")
                .doesNotContain("Error:", "Exception");
        assertThat(status).isEqualTo(SqlLine.Status.OK);
    }

    @Test
    void tablesColumnsAndKeysAreListed() throws SQLException {
        try (Connection connection = shop.connect()) {
            DatabaseMetaData all = connection.getMetaData();
            assertThat(Shop.rows(all.getCatalogs())).containsExactly("returns", "shop");
            assertThat(Shop.rows(all.getTables(null, null, "%R_", null), "TABLE_NAME"))
                    .containsExactly("customers", "orders");
            assertThat(Shop.rows(all.getColumns(null, "", "%", "%r\\_%"), "COLUMN_NAME"))
                    .containsExactly("order_id");
            assertThat(Shop.rows(
                            all.getColumns("shop", null, "orders", null), "COLUMN_NAME", "TYPE_NAME", "IS_NULLABLE"))
                    .containsExactly("id bigint NO", "customer bigint YES", "item text YES");
            assertThat(Shop.rows(
                            all.getExportedKeys("shop", null, "customers"),
                            "PKCOLUMN_NAME",
                            "FKTABLE_NAME",
                            "FKCOLUMN_NAME"))
                    .containsExactly("id orders customer");
            assertThat(Shop.rows(all.getExportedKeys("shop", null, "orders"))).isEmpty();
            assertThat(Shop.rows(all.getIndexInfo(null, null, "customers", true, true), "COLUMN_NAME"))
                    .containsExactlyInAnyOrder("id", "name");

            shop.change("sqlite", "CREATE TABLE fresh (a INTEGER)");
            assertThat(Shop.rows(all.getColumns("shop", null, "fresh", "%"), "COLUMN_NAME"))
                    .containsExactly("a");
        }
    }

    @Test
    void eachTableAnswersToTheNameThatAClientMakesForIt() throws Exception {
        shop.change("duckdb", "CREATE SCHEMA old; CREATE TABLE t AS SELECT 1 n; CREATE TABLE old.t AS SELECT 2 n");
        Files.copy(shop.folder().resolve("shop.duckdb"), shop.folder().resolve("copy.duckdb"));
        shop.change("duckdb", "UPDATE t SET n = -n; ALTER TABLE old.t RENAME TO u; CREATE VIEW old.v AS SELECT 3 n");
        shop.configure("source.a=copy.duckdb\nsource.b=shop.duckdb\nsource.returns=returns.csv");
        try (Connection connection = shop.connect()) {
            DatabaseMetaData all = connection.getMetaData();
            assertThat(Shop.rows(all.getSchemas())).containsExactly("old a", "old b");
            assertThat(Shop.rows(all.getTables(null, null, "%", new String[] {"VIEW"}), "TABLE_NAME"))
                    .containsExactly("v");
            List<String> firsts = new ArrayList<>();
            for (String table :
                    Shop.rows(all.getTables(null, null, "%", null), "TABLE_CAT", "TABLE_SCHEM", "TABLE_NAME")) {
                String name = '"' + table.replace(" null", "").replace(" ", "\".\"") + '"';
                firsts.addAll(Shop.rows(connection, "SELECT * FROM " + name + " ORDER BY 1 LIMIT 1"));
            }
            assertThat(firsts).containsExactly("1", "2", "-1", "2", "10 12.50", "3");
            assertThat(Shop.rows(connection, "SELECT x.n, y.n FROM a.main.t x, b.main.t y"))
                    .containsExactly("1 -1");
            assertThatThrownBy(() -> Shop.rows(connection, "SELECT n FROM b.old.t"))
                    .hasMessageContaining("unknown relation b.old.t");
        }
    }

    @Test
    void aNameOfThreePartsNeverReadsAnotherSourcesTable() throws Exception {
        shop.change("duckdb", "CREATE SCHEMA live; CREATE TABLE live.orders (id INTEGER)");
        shop.configure("source.live=shop.sqlite\nsource.archive=shop.duckdb");
        try (Connection connection = shop.connect()) {
            assertThatThrownBy(() -> Shop.rows(connection, "SELECT id FROM archive.live.orders"))
                    .hasMessageContaining("live.orders also names another table");
        }
    }
}
