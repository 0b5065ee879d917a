package com.darkcollective.relix.conformance.oracle;

import com.darkcollective.relix.engine.ExecutionPlan;
import com.darkcollective.relix.engine.Result;
import java.sql.Connection;
import java.sql.PreparedStatement;
import java.sql.ResultSet;
import java.sql.ResultSetMetaData;
import java.sql.SQLException;
import java.sql.Statement;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.time.LocalTime;
import java.time.OffsetDateTime;
import java.util.ArrayList;
import java.util.List;
import org.postgresql.PGConnection;

/**
 * The rows that a query gave, and their heading.
 *
 * @param types the engine's names for the columns' types
 * @param texts the rows as PostgreSQL prints them, if it gave them
 */
public record Reply(List<String> names, List<String> types, List<List<Object>> rows, List<List<String>> texts) {
    /** A query that takes longer fails, so that one which never ends cannot hold up a campaign. */
    public static final int PATIENCE_SECONDS = 20;

    public static Reply of(Connection connection, String sql) throws SQLException {
        try (Statement statement = connection.createStatement()) {
            statement.setQueryTimeout(PATIENCE_SECONDS);
            try (ResultSet result = statement.executeQuery(sql)) {
                return of(result, connection instanceof PGConnection);
            }
        }
    }

    public static Reply of(Connection connection, String sql, List<?> parameters) throws SQLException {
        try (PreparedStatement statement = connection.prepareStatement(sql)) {
            for (int i = 0; i < parameters.size(); i++) {
                statement.setObject(i + 1, parameters.get(i));
            }
            try (ResultSet result = statement.executeQuery()) {
                return of(result, connection instanceof PGConnection);
            }
        }
    }

    public static Reply of(ExecutionPlan plan) {
        try (Result result = plan.run()) {
            List<List<Object>> rows = new ArrayList<>();
            while (result.next()) {
                rows.add(new ArrayList<>(result.row()));
            }
            return new Reply(
                    result.columns().stream()
                            .map(column -> column.name().text())
                            .toList(),
                    result.columns().stream()
                            .map(column -> column.type().toString())
                            .toList(),
                    rows,
                    List.of());
        }
    }

    private static Reply of(ResultSet result, boolean postgres) throws SQLException {
        ResultSetMetaData heading = result.getMetaData();
        Reply reply = new Reply(new ArrayList<>(), new ArrayList<>(), new ArrayList<>(), new ArrayList<>());
        for (int i = 1; i <= heading.getColumnCount(); i++) {
            reply.names.add(heading.getColumnLabel(i));
            reply.types.add(heading.getColumnTypeName(i));
        }
        while (result.next()) {
            List<Object> row = new ArrayList<>();
            List<String> text = new ArrayList<>();
            for (int i = 1; i <= reply.names.size(); i++) {
                row.add(value(result, i, reply.types.get(i - 1)));
                text.add(postgres ? result.getString(i) : null);
            }
            reply.rows.add(row);
            if (postgres) {
                reply.texts.add(text);
            }
        }
        return reply;
    }

    /** The classes of java.sql would pass a date or a time through this JVM's zone. */
    private static Object value(ResultSet result, int column, String type) throws SQLException {
        return switch (type) {
            case "date" -> result.getObject(column, LocalDate.class);
            case "json", "jsonb" -> result.getString(column);
            case "time" -> result.getObject(column, LocalTime.class);
            case "timestamp", "TIMESTAMP", "DATETIME" -> result.getObject(column, LocalDateTime.class);
            case "timestamptz" -> result.getObject(column, OffsetDateTime.class);
            default -> result.getObject(column);
        };
    }
}
