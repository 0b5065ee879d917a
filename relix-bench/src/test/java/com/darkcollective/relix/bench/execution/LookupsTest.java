package com.darkcollective.relix.bench.execution;

import static org.assertj.core.api.Assertions.assertThat;

import com.darkcollective.relix.testkit.source.SpreadTpch;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.SQLException;
import java.sql.Statement;
import org.junit.jupiter.api.Test;

class LookupsTest {
    @Test
    void sqliteRunsEveryOriginal() throws SQLException {
        try (Connection connection = DriverManager.getConnection("jdbc:sqlite::memory:");
                Statement statement = connection.createStatement()) {
            statement.executeUpdate(Engine.SQLITE.spell(SpreadTpch.schema() + Lookups.indexes() + Lookups.views()));
            assertThat(Lookups.on(Engine.SQLITE))
                    .hasSizeGreaterThan(50)
                    .allSatisfy(query ->
                            assertThat(statement.execute(query.original())).isTrue());
        }
    }

    @Test
    void anOriginalIsOneStatementAndNoMore() {
        assertThat(Lookups.on(Engine.POSTGRESQL))
                .hasSizeGreaterThan(Lookups.on(Engine.SQLITE).size())
                .allSatisfy(query -> assertThat(query.original()).endsWith(";").containsOnlyOnce(";"));
    }

    @Test
    void sqliteIsGivenOnlyTheWordsThatItNeeds() {
        assertThat(
                        SqliteSpelling.of(
                                "SELECT extract(year FROM d) FROM (SELECT max(x) FROM t) AS s (d) WHERE d < CAST('1995-03-15' AS date)"))
                .isEqualTo("SELECT CAST(strftime('%Y', d) AS INTEGER)"
                        + " FROM (WITH s (d) AS (SELECT max(x) FROM t) SELECT * FROM s) AS s WHERE d < '1995-03-15'");
    }
}
