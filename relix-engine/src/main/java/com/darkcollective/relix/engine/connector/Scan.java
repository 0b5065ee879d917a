package com.darkcollective.relix.engine.connector;

import java.util.List;
import java.util.Optional;
import java.util.OptionalLong;
import java.util.stream.Collectors;

/** What a table is asked for. It holds only what the table said that it takes. Immutable. */
public final class Scan {
    private final List<String> columns;
    private final List<Filter> filters;
    private final OptionalLong limit;

    public Scan(List<String> columns, List<Filter> filters, OptionalLong limit) {
        this.columns = List.copyOf(columns);
        this.filters = List.copyOf(filters);
        this.limit = limit;
    }

    /** The columns of each row, in order. There is at least one. */
    public List<String> columns() {
        return columns;
    }

    /** What a row must pass, all of it. No two have the same column and operator. Their columns need not be asked for. */
    public List<Filter> filters() {
        return filters;
    }

    /** The filter with this column and operator, if there is one. */
    public Optional<Filter> filter(String column, Filter.Operator operator) {
        return filters.stream()
                .filter(filter -> filter.column().equals(column) && filter.operator() == operator)
                .findFirst();
    }

    /** How many of the rows that pass are enough. Any will do, and more do no harm. */
    public OptionalLong limit() {
        return limit;
    }

    @Override
    public String toString() {
        return String.join(", ", columns)
                + (filters.isEmpty()
                        ? ""
                        : filters.stream().map(Filter::toString).collect(Collectors.joining(" AND ", " WHERE ", "")))
                + (limit.isPresent() ? " LIMIT " + limit.getAsLong() : "");
    }
}
