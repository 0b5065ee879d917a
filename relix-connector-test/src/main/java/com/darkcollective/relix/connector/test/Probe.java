package com.darkcollective.relix.connector.test;

import com.darkcollective.relix.ast.script.Table;
import java.util.List;
import java.util.OptionalLong;
import org.jspecify.annotations.Nullable;

/**
 * A query of a table.
 *
 * @param sql the query, without its limit
 * @param keys an inline table that it joins with, or null
 */
record Probe(
        String sql,
        List<Object> parameters,
        OptionalLong limit,
        @Nullable Table keys) {
    static Probe of(String sql, Object... parameters) {
        return new Probe(sql, List.of(parameters), OptionalLong.empty(), null);
    }

    Probe limitedTo(long rows) {
        return new Probe(sql, parameters, OptionalLong.of(rows), keys);
    }

    Probe joining(Table table) {
        return new Probe(sql, parameters, limit, table);
    }

    String limitedSql() {
        return limit.isPresent() ? sql + " LIMIT " + limit.getAsLong() : sql;
    }

    @Override
    public String toString() {
        return limitedSql()
                + (parameters.isEmpty() ? "" : ", with the values " + parameters)
                + (keys == null ? "" : ", with the keys " + keys.rows());
    }
}
