package com.darkcollective.relix.jdbc.wrapper;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.sql.DriverManager;
import java.sql.SQLException;
import java.util.Map;
import java.util.Properties;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class UrlOptionsTest {
    @ParameterizedTest
    @CsvSource({
        "jdbc:sqlite:a.db?relix.rowFilter=t+WHERE%20a=1, jdbc:sqlite:a.db",
        "jdbc:sqlite:a.db?relix.rowFilter=t WHERE a=1&b=%, jdbc:sqlite:a.db?b=%",
        "jdbc:sqlite:a.db?a=1&relix.rowFilter.t=t WHERE a=1&b=2, jdbc:sqlite:a.db?a=1&b=2",
        "jdbc:duckdb:a.db;relix.rowFilter=t WHERE a=1;threads=1, jdbc:duckdb:a.db;threads=1"
    })
    void theRealDriverGetsTheRestOfTheUrl(String url, String rest) throws SQLException {
        UrlOptions options = UrlOptions.of(url, new Properties());
        assertThat(options.url()).isEqualTo(rest);
        assertThat(options.rewriting().rowFilters()).containsExactly("t WHERE a=1");
    }

    @Test
    void defaultsAndValuesThatAreNotTextCount() throws SQLException {
        Properties defaults = new Properties();
        defaults.put("relix.rowFilter", "t WHERE a = :a");
        defaults.put("user", "ada");
        Properties given = new Properties(defaults);
        given.put("relix.filterValue.a", 42);
        UrlOptions options = UrlOptions.of("jdbc:sqlite:", given);
        assertThat(options.properties()).isEqualTo(Map.of("user", "ada"));
        assertThat(options.rewriting().rowFilters()).containsExactly("t WHERE a = :a");
        assertThat(options.rewriting().filterValues()).isEqualTo(Map.of("a", "42"));
        assertThat(given).hasSize(1);
    }

    @ParameterizedTest
    @CsvSource({
        "sqlite::memory:?relix.rowfilter=secret, unknown option 'relix.rowfilter'",
        "sqlite::memory:?Relix.RowFilter=secret, unknown option",
        "sqlite::memory:?rowFilter=secret, unknown option",
        "sqlite::memory:?relix.rowFilter=, is empty",
        "sqlite::memory:?relix.rowFilter secret, has no '='",
        "sqlite::memory:?relix.rowFilter=secret&relix.rowFilter=b, given twice",
        "sqlite::memory:?relix.rowFilter=t WHERE a LIKE 'secret%', %25",
        "sqlite::memory:?relix.filterValue.a=secret, but no relix.rowFilter",
        "nosuch://ada:secret@db/a?password=secret, jdbc:nosuch URL"
    })
    void aMistakeFailsTheConnectionAndShowsNoValue(String url, String message) {
        assertThatThrownBy(() -> DriverManager.getConnection("jdbc:relix:" + url))
                .hasFieldOrPropertyWithValue("SQLState", "08001")
                .hasMessageContaining(message)
                .hasMessageNotContaining("secret");
    }
}
