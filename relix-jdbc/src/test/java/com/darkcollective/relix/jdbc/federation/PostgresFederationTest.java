package com.darkcollective.relix.jdbc.federation;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.darkcollective.relix.testkit.source.PostgresServer;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.PreparedStatement;
import java.sql.ResultSet;
import java.sql.SQLDataException;
import java.sql.SQLException;
import java.sql.SQLTimeoutException;
import java.sql.Statement;
import java.time.LocalDate;
import java.time.OffsetDateTime;
import java.util.Properties;
import java.util.UUID;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.condition.EnabledIfSystemProperty;
import org.junit.jupiter.api.io.TempDir;

@EnabledIfSystemProperty(named = "relix.engines", matches = ".*postgresql.*")
@Timeout(180)
class PostgresFederationTest {
    private static final UUID ID = UUID.fromString("0b9d6c1e-7f3a-4c55-9e21-5a8d2f6b4c10");
    private static final Properties SOURCES = new Properties();
    private static PostgresServer server;

    @BeforeAll
    static void start(@TempDir Path folder) throws Exception {
        server = PostgresServer.start();
        try (Connection owner = DriverManager.getConnection(server.url())) {
            owner.createStatement().execute("""
                    CREATE SCHEMA "Old";
                    CREATE TABLE "Old".kinds (n int PRIMARY KEY, id uuid, data bytea, amount numeric, day date, at timestamptz, list int[]);
                    INSERT INTO "Old".kinds VALUES (1, '%s', '\\x00ff', 'NaN', 'infinity', '-infinity', '{1,2}');
                    CREATE VIEW slow AS SELECT 1 AS n FROM pg_sleep(170);
                    CREATE VIEW many AS SELECT generate_series(1, 9000000000000) AS n""".formatted(ID));
        }
        SOURCES.setProperty("source.pg", server.url());
        SOURCES.setProperty(
                "source.wanted",
                Files.writeString(folder.resolve("wanted.csv"), "n\n1\n").toString());
    }

    @AfterAll
    static void stop() throws Exception {
        server.close();
    }

    private static Connection connect() throws SQLException {
        return DriverManager.getConnection("jdbc:relix:federation", SOURCES);
    }

    @Test
    void itsOwnTypesAndValuesArriveAndCanBeBound() throws SQLException {
        try (Connection connection = connect()) {
            assertThat(Shop.rows(
                            connection.getMetaData().getTables("pg", null, "%", null),
                            "TABLE_SCHEM",
                            "TABLE_NAME",
                            "TABLE_TYPE"))
                    .containsExactly("Old kinds TABLE", "null many VIEW", "null slow VIEW");
            PreparedStatement query = connection.prepareStatement(
                    "SELECT k.* FROM pg.\"Old\".kinds k JOIN wanted USING (n) WHERE id = ? AND data = ?");
            query.setObject(1, ID);
            query.setBytes(2, new byte[] {0, -1});
            ResultSet row = query.executeQuery();
            assertThat(row.next()).isTrue();
            assertThat(row.getObject("id")).isEqualTo(ID);
            assertThat(row.getBytes("data")).containsExactly(0, -1);
            assertThat(row.getObject("amount")).isEqualTo(Double.valueOf(Double.NaN));
            assertThatThrownBy(() -> row.getBigDecimal("amount")).isInstanceOf(SQLDataException.class);
            assertThat(row.getObject("day")).isEqualTo(LocalDate.MAX);
            assertThat(row.getString("day")).isEqualTo("infinity");
            assertThatThrownBy(() -> row.getDate("day")).isInstanceOf(SQLDataException.class);
            assertThat(row.getObject("at")).isEqualTo(OffsetDateTime.MIN);
            assertThat(row.getObject("list")).isEqualTo("{1,2}");
        }
    }

    @Test
    void aTimeoutEndsTheStatementOnTheServer() throws Exception {
        try (Connection connection = connect();
                Connection owner = DriverManager.getConnection(server.url())) {
            PreparedStatement query = connection.prepareStatement("SELECT n FROM pg.slow");
            assertThat(query.getMetaData().getColumnLabel(1)).isEqualTo("n");
            query.setQueryTimeout(1);
            assertThatThrownBy(query::executeQuery).isInstanceOf(SQLTimeoutException.class);
            for (int tries = 0;
                    !Shop.rows(owner, "SELECT 1 FROM pg_stat_activity WHERE wait_event = 'PgSleep'")
                            .isEmpty();
                    tries++) {
                assertThat(tries).isLessThan(300);
                Thread.sleep(100);
            }
        }
    }

    @Test
    void anEndlessResultStreamsUntilItsTimeout() throws SQLException {
        try (Connection connection = connect()) {
            Statement statement = connection.createStatement();
            statement.setMaxRows(2);
            assertThat(Shop.rows(statement.executeQuery("SELECT n FROM pg.many")))
                    .containsExactly("1", "2");
            statement.setMaxRows(0);
            statement.setQueryTimeout(1);
            assertThatThrownBy(() -> {
                        ResultSet rows = statement.executeQuery("SELECT n FROM pg.many");
                        while (rows.next()) {
                            rows.getLong(1);
                        }
                    })
                    .isInstanceOf(SQLTimeoutException.class);
        }
    }
}
