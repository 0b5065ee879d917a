package com.darkcollective.relix.conformance.corpus;

import java.sql.Connection;
import java.sql.ResultSet;
import java.sql.ResultSetMetaData;
import java.sql.SQLException;
import java.sql.Savepoint;
import java.sql.Statement;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;

/** What PostgreSQL gives for a query: each column's name and type with its size, and each row's text. */
record Answer(List<String> columns, List<List<String>> rows) {
    private static final int TIMEOUT_SECONDS = 20;

    /** Runs a query, and undoes whatever it did. The transaction goes on, so the clock stands still. */
    static Answer of(Connection connection, String sql) throws SQLException {
        Savepoint before = connection.setSavepoint();
        try (Statement statement = connection.createStatement()) {
            statement.setEscapeProcessing(false);
            statement.setQueryTimeout(TIMEOUT_SECONDS);
            try (ResultSet result = statement.executeQuery(sql)) {
                return of(result);
            }
        } finally {
            connection.rollback(before);
            connection.releaseSavepoint(before);
        }
    }

    static Answer of(ResultSet result) throws SQLException {
        ResultSetMetaData heading = result.getMetaData();
        List<String> columns = new ArrayList<>();
        for (int i = 1; i <= heading.getColumnCount(); i++) {
            String type = heading.getColumnTypeName(i)
                    .replace("bigserial", "int8")
                    .replace("smallserial", "int2")
                    .replace("serial", "int4");
            columns.add("%s %s(%d,%d)"
                    .formatted(heading.getColumnLabel(i), type, heading.getPrecision(i), heading.getScale(i)));
        }
        List<List<String>> rows = new ArrayList<>();
        while (result.next()) {
            String[] row = new String[columns.size()];
            for (int i = 0; i < row.length; i++) {
                row[i] = result.getString(i + 1);
            }
            rows.add(Arrays.asList(row));
        }
        return new Answer(columns, rows);
    }

    /** How another answer differs, or null. The rows must agree in order on the columns that the query sorts by. */
    String difference(Answer other, List<Integer> sortedBy) {
        if (!columns.equals(other.columns)) {
            return "the columns " + columns + " became " + other.columns;
        }
        List<String> expected = rows.stream().map(String::valueOf).sorted().toList();
        List<String> actual = other.rows.stream().map(String::valueOf).sorted().toList();
        if (expected.size() != actual.size()) {
            return expected.size() + " rows became " + actual.size();
        }
        for (int i = 0; i < expected.size(); i++) {
            if (!expected.get(i).equals(actual.get(i))) {
                return "the row " + expected.get(i) + " became " + actual.get(i);
            }
        }
        return keys(sortedBy).equals(other.keys(sortedBy)) ? null : "the rows came in another order";
    }

    private List<List<String>> keys(List<Integer> positions) {
        return rows.stream()
                .map(row -> positions.stream().map(row::get).toList())
                .toList();
    }
}
