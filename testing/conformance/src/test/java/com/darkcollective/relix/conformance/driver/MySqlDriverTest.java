package com.darkcollective.relix.conformance.driver;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.catchThrowableOfType;

import com.darkcollective.relix.conformance.engine.Engines;
import com.darkcollective.relix.jdbc.RelixDriver;
import com.darkcollective.relix.testkit.source.MySqlServer;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.PreparedStatement;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

/** On MySQL and MariaDB every statement goes through as it was written. */
class MySqlDriverTest {
    @ParameterizedTest
    @EnumSource(MySqlServer.class)
    void anApplicationSeesWhatThePlainDriverShows(MySqlServer server) throws SQLException {
        Engines.require(server);
        long before = RelixDriver.counters().getOrDefault("asWritten.UNREAD", 0L);
        assertThat(seen(server.newDatabase().replace("jdbc:", "jdbc:relix:")))
                .isEqualTo(seen(server.newDatabase()))
                .containsExactly(2, 1L, "23000", 1062, "Pet name", "VARCHAR", "Rex", 1292);
        assertThat(RelixDriver.counters().get("asWritten.UNREAD")).isGreaterThan(before);
    }

    private static List<Object> seen(String url) throws SQLException {
        List<Object> seen = new ArrayList<>();
        try (Connection connection = DriverManager.getConnection(url);
                Statement statement = connection.createStatement();
                PreparedStatement query = connection.prepareStatement(
                        "SELECT DISTINCT name AS `Pet name`, CAST('1x' AS SIGNED) FROM pet WHERE name = ?")) {
            statement.execute("CREATE TABLE pet (id int AUTO_INCREMENT PRIMARY KEY, name varchar(9))");
            seen.add(statement.executeUpdate(
                    "INSERT INTO pet (name) VALUES ('Rex'), ('Tom')", Statement.RETURN_GENERATED_KEYS));
            ResultSet keys = statement.getGeneratedKeys();
            keys.next();
            seen.add(keys.getLong(1));

            connection.setAutoCommit(false);
            SQLException twice =
                    catchThrowableOfType(SQLException.class, () -> statement.execute("INSERT INTO pet VALUES (1, '')"));
            seen.addAll(List.of(twice.getSQLState(), twice.getErrorCode()));
            statement.execute("DELETE FROM pet");
            connection.rollback();

            query.setString(1, "rex");
            ResultSet rows = query.executeQuery();
            seen.addAll(List.of(
                    rows.getMetaData().getColumnLabel(1), rows.getMetaData().getColumnTypeName(1)));
            while (rows.next()) {
                seen.add(rows.getString(1));
            }
            seen.add(query.getWarnings().getErrorCode());
        }
        return seen;
    }
}
