package com.darkcollective.relix.engine.connector;

import java.util.List;
import java.util.stream.Collectors;

/**
 * A test of one column against constants, with SQL's meaning: a NULL passes only {@link Operator#IS_NULL}. Text
 * compares by code point, and decimals by value. Immutable.
 */
public final class Filter {
    /** The kind of test. More may be added, so take only those that you know. */
    public enum Operator {
        EQUAL("="),
        NOT_EQUAL("<>"),
        LESS("<"),
        LESS_OR_EQUAL("<="),
        GREATER(">"),
        GREATER_OR_EQUAL(">="),
        IN("IN"),
        IS_NULL("IS NULL"),
        IS_NOT_NULL("IS NOT NULL");

        private final String sql;

        Operator(String sql) {
            this.sql = sql;
        }
    }

    private final String column;
    private final Operator operator;
    private final List<Object> values;

    public Filter(String column, Operator operator, List<?> values) {
        this.column = column;
        this.operator = operator;
        this.values = List.copyOf(values);
    }

    /** The column, as the table spelt it. */
    public String column() {
        return column;
    }

    public Operator operator() {
        return operator;
    }

    /** One constant for a comparison, one or more distinct ones for {@code IN}, else none. Each is of the column's class, and not null. */
    public List<Object> values() {
        return values;
    }

    /** The constant of a comparison. */
    public Object value() {
        if (values.size() != 1) {
            throw new IllegalStateException(this + " has " + values.size() + " values");
        }
        return values.get(0);
    }

    @Override
    public String toString() {
        String constants = values.stream()
                .map(value -> value instanceof Number || value instanceof Boolean
                        ? value.toString()
                        : "'" + value.toString().replace("'", "''") + "'")
                .collect(Collectors.joining(", "));
        return (column + " " + operator.sql + " " + (operator == Operator.IN ? "(" + constants + ")" : constants))
                .strip();
    }
}
