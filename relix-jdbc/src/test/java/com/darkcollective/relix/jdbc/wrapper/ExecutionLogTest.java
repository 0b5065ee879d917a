package com.darkcollective.relix.jdbc.wrapper;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.darkcollective.relix.jdbc.RelixDriver;
import java.sql.Connection;
import java.sql.PreparedStatement;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.logging.Level;
import java.util.logging.Logger;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class ExecutionLogTest {
    @Test
    void eachExecutionIsLoggedAndCountedOnce() throws SQLException {
        String sql = "SELECT id FROM pay WHERE owner IN (?, 'bob') AND cents > 15";
        ScriptedRouter router = new ScriptedRouter(false).rewrite(sql, sql + " AND TRUE", 1);
        List<String> lines = new ArrayList<>();
        Logger logger = new RelixDriver().getParentLogger();
        Map<String, Long> before = RelixDriver.counters();
        try (Connection open = router.connect(Database.DUCKDB);
                Connection filtered = new ScriptedRouter(true).connect(Database.DUCKDB)) {
            logger.setLevel(Level.ALL);
            logger.setFilter(line -> !lines.add(line.getLevel() + " " + line.getMessage()));
            PreparedStatement statement = open.prepareStatement(sql);
            statement.setString(1, "ada");
            statement.execute();
            router.stale = true;
            statement.execute();
            open.createStatement().executeUpdate("UPDATE pay SET owner = 'eve'");
            assertThatThrownBy(() -> filtered.createStatement().execute("SELECT 'x' FROM pay"));
        } finally {
            logger.setLevel(null);
            logger.setFilter(null);
        }
        String shape = "SELECT id FROM pay WHERE owner IN (?, ?) AND cents > ?";
        assertThat(lines)
                .containsExactly(
                        "FINE rewritten [TEST-001]: " + shape + " => " + shape + " AND ?",
                        "FINER as written, since no rewrite would gain on this engine: " + shape,
                        "FINER as written, since it is not one query: UPDATE …",
                        "FINE refused by the row filters: SELECT ? FROM pay");
        Map<String, Long> after = RelixDriver.counters();
        Map.of("rewritten", 1, "rewritten.TEST-001", 1, "asWritten", 2, "asWritten.NO_GAIN", 1, "refused", 1)
                .forEach((key, more) -> assertThat(after.get(key) - before.getOrDefault(key, 0L))
                        .as(key)
                        .isEqualTo((long) more));
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "SELECT 'it''s secret', 4711, 1.4711e-4711, .4711, 0x4711, x'4711'",
                "SELECT E'a\\' secret', 'b\\', ' secret'",
                "SELECT $$ secret $$",
                "SELECT $a$ secret $a$",
                "SELECT 'secret",
                "SELECT 1 -- secret",
                "SELECT 1 -- it's\n, ' secret'",
                "SELECT 1 --'\nsecret'",
                "SELECT 1 /* a /* b */ secret */",
                "SELECT 1 /* a /*/ secret */ */",
                "SELECT 1 /* it's */, ' secret'",
                "SELECT \"it's\", ' secret'",
                "SELECT `it's`, ' secret'",
                "SELECT ARRAY['] secret']",
                "/* secret */ ALTER USER ada IDENTIFIED BY secret",
                "SELECT 1; ALTER USER ada IDENTIFIED BY secret",
                "secret"
            })
    void aShapeHasNoValue(String sql) {
        for (SqlShape shape : SqlShape.values()) {
            assertThat(shape.of(sql)).doesNotContain("secret", "4711");
        }
    }

    @Test
    void doubleQuotesAreShownOnlyWhereTheyHoldNames() {
        String sql = "/* report */ SELECT \"Name\", t1.a\n  FROM t1 WHERE b = $1;";
        assertThat(SqlShape.STANDARD.of(sql)).isEqualTo("SELECT \"Name\", t1.a FROM t1 WHERE b = $1");
        assertThat(SqlShape.LENIENT.of(sql)).isEqualTo("SELECT ?, t1.a FROM t1 WHERE b = $1");
        assertThat(SqlShape.LENIENT.of("SELECT [it's], ' secret' # secret")).isEqualTo("SELECT …");
    }
}
