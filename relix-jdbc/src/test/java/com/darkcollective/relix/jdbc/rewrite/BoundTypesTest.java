package com.darkcollective.relix.jdbc.rewrite;

import static org.assertj.core.api.Assertions.assertThat;

import java.math.BigDecimal;
import java.sql.SQLException;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;

/** The server goes by the type of a parameter's value, where relix could only guess one. */
class BoundTypesTest extends OnPostgres {
    private static String showing(String value) {
        return "SELECT DISTINCT id, (" + value + ")::text FROM item WHERE id = 1";
    }

    private Client filtered() throws SQLException {
        return new Client(url, new RewriteOptions(List.of("item WHERE id > 0"), Map.of()));
    }

    @Test
    void anIntegerIsNotMadeADecimal() throws SQLException {
        assertThat(app.query(showing("abs(?) / 2"), 3)).containsExactly("1|1");
        assertThat(app.query(showing("abs(?) / 2 * 1.0"), 3)).containsExactly("1|1.0");
        assertThat(app.query(showing("? / ? * 1.0"), 3, 2)).containsExactly("1|1.0");
        app.rewritten(showing("abs(?) / 2"), new BigDecimal("3"));
        app.rewritten(showing("? / 2.0 + coalesce(?, 1.5)"), 3, 4);
    }

    @Test
    void concatShowsABooleanAsOneLetter() throws SQLException {
        assertThat(app.query(showing("concat(name, ?)"), true)).containsExactly("1|at");
        assertThat(app.query(showing("concat_ws('-', name, ?)"), true)).containsExactly("1|a-t");
        app.rewritten(showing("concat(name, ?)"), "x");
        app.rewritten(showing("CAST(? AS text)"), true);
    }

    @Test
    void anArraysElementIsNotRounded() throws SQLException {
        String query = showing("ARRAY[?, 1]");
        assertThat(app.query(query, new BigDecimal("3.3"))).containsExactly("1|{3.3,1}");
        app.rewritten(query, 3);
        try (Client client = filtered()) {
            assertThat(client.query(query, new BigDecimal("3.3"))).containsExactly("1|{3.3,1}");
            client.rewritten(showing("ARRAY[CAST(? AS numeric), 1]"), new BigDecimal("3.3"));
            client.rewritten(showing("name = ANY (ARRAY[?, ?])"), "a", "b");
        }
    }

    @Test
    void rowFiltersKeepTheBoundTypeOrAskForACast() throws SQLException {
        try (Client client = filtered()) {
            assertThat(client.query(showing("abs(?) / 2"), 3)).containsExactly("1|1");
            assertThat(client.query(showing("concat(name, ?)"), true)).containsExactly("1|at");
            assertThat(client.query(showing("DATE '2026-03-04' - ?"), 3)).containsExactly("1|2026-03-01");
            assertThat(stateOf(() -> client.query(showing("coalesce(abs(?), 0) / 2"), 3)))
                    .isEqualTo("42501");
            client.rewritten(showing("abs(CAST(? AS integer)) / 2"), 3);
            client.rewritten(showing("concat(name, CAST(? AS boolean))"), true);
            client.rewritten(showing("id * 1.5 > ? AND id * 1.5 IN (?, ?)"), 1, 2, 3);
        }
    }
}
