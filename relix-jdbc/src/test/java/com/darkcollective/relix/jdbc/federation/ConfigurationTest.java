package com.darkcollective.relix.jdbc.federation;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.io.IOException;
import java.io.OutputStream;
import java.nio.charset.Charset;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.SQLNonTransientConnectionException;
import java.util.List;
import java.util.Properties;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class ConfigurationTest {
    private Shop shop;

    @BeforeEach
    void create(@TempDir Path folder) throws Exception {
        shop = Shop.in(folder);
    }

    @ParameterizedTest
    @ValueSource(strings = {"UTF-8", "UTF-16LE", "UTF-16BE"})
    void aFileIsReadAsPeopleSaveIt(String encoding) throws Exception {
        Files.writeString(shop.folder().resolve("dagsløn.csv"), "day\n01/02/2024\n");
        Files.writeString(
                shop.file(),
                "\uFEFF# C:\\notes\r\n\r\n  Source.pay = dags\\\r\n    løn.csv \t\r\ncsv.PAY.dates: dmy\r\ncsv.dates=mdy\r\ntime-zone=europe/oslo",
                Charset.forName(encoding));
        try (Connection connection = shop.connect()) {
            assertThat(Shop.rows(connection, "SELECT day, CAST(day AS timestamptz) FROM pay"))
                    .containsExactly("2024-02-01 2024-01-31 23:00:00+00");
        }
    }

    @Test
    void propertiesNameSourcesAndOverrideTheFile() throws Exception {
        Properties properties = new Properties();
        properties.setProperty("source.returns", "jdbc:sqlite:" + shop.folder().resolve("shop.sqlite"));
        properties.setProperty("max-rows", "2");
        try (OutputStream out = Files.newOutputStream(shop.folder().resolve("stored"))) {
            properties.store(out, "as Java writes it");
        }
        properties.setProperty("user", "added by a client");
        for (String url : List.of("jdbc:relix:federation", shop.url())) {
            try (Connection connection = DriverManager.getConnection(url, properties)) {
                assertThat(Shop.rows(connection, "SELECT count(*) FROM returns.orders"))
                        .containsExactly("3");
            }
        }
        try (Connection connection = DriverManager.getConnection(
                "jdbc:relix:federation:" + shop.folder().resolve("stored"))) {
            assertThatThrownBy(() -> Shop.rows(connection, "SELECT * FROM orders"))
                    .hasMessageContaining("limit of 2 rows");
        }
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            sorce.b=jdbc:postgresql://h/d?password=hunter2 | unknown key
            jdbc:postgresql://h/d?password=hunter2         | unknown key
            hunter2                                        | unknown key
            [sources]                                      | expected KEY=VALUE
            source=returns.csv                             | expected source.NAME
            source.A=returns.csv                           | source.A is already set, at
            source.b=                                      | expected a URL, a file or a folder
            source.b=missing.csv                           | there is no file or folder
            source.b=C:\\temp\\returns.csv                 | a backslash must be doubled
            source.b=jdbc:oracle:me/hunter2@h              | source b: a URL must start with
            source.b=jbdc:postgresql:d?password=hunter2    | this is neither a URL
            password.b=hunter2                             | no source with a URL is named b
            csv.b.dates=dmy                                | there is no source of files named b
            csv.colour=red                                 | there is no CSV option
            max-memory=lots                                | max-memory takes a whole number of kB
            time-zone=+01:00                               | time-zone takes the name of a time zone
            """)
    void aBadLineIsRefusedWithItsPlace(String line, String problem) throws IOException {
        shop.configure("source.a=returns.csv\n\n" + line + "\n");
        assertThatThrownBy(shop::connect)
                .isInstanceOf(SQLNonTransientConnectionException.class)
                .hasMessageStartingWith(shop.file() + ":3: " + problem)
                .hasMessageNotContaining("hunter2");
    }

    @Test
    void aFileInAnotherEncodingIsRefused() throws IOException {
        Files.writeString(shop.file(), "\nsource.a=løn.csv", StandardCharsets.ISO_8859_1);
        assertThatThrownBy(shop::connect).hasMessageStartingWith(shop.file() + ":2: this is not UTF-8");
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            jdbc:relix:federation                    | no property names a source
            jdbc:relix:federation:                   | at character 22 of the URL
            jdbc:relix:federation?password.a=hunter2 | at character 22 of the URL
            jdbc:relix:federation:f?password=hunter2 | at character 23 of the URL
            jdbc:relix:federation:missing.properties | missing.properties: there is no such file
            """)
    void aBadUrlIsRefusedWithItsPlace(String url, String problem) {
        assertThatThrownBy(() -> DriverManager.getConnection(url))
                .hasMessageContaining(problem)
                .hasMessageNotContaining("hunter2");
    }

    @Test
    void aRowFilterIsNeverPassedOver() {
        Properties properties = new Properties();
        properties.setProperty("relix.rowFilter", "orders WHERE id = 10");
        assertThatThrownBy(() -> DriverManager.getConnection(shop.url(), properties))
                .hasMessageStartingWith("property relix.rowFilter: unknown key");
    }
}
