package com.darkcollective.relix.connector.test;

import com.darkcollective.relix.ast.Name;
import com.darkcollective.relix.ast.Type;
import com.darkcollective.relix.ast.script.Table;
import com.darkcollective.relix.ast.script.TableColumn;
import com.darkcollective.relix.engine.Source;
import com.darkcollective.relix.engine.connector.ConnectorTable;
import com.darkcollective.relix.engine.connector.Filter;
import com.darkcollective.relix.engine.connector.Pushdown;
import com.darkcollective.relix.engine.connector.RowSink;
import com.darkcollective.relix.engine.connector.Scan;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;

/** A table in memory that takes everything, and does it right. A test overrides the part that it wants wrong. */
class Fruit implements ConnectorTable {
    static final Table TABLE = Table.of(
                    "fruit", TableColumn.of("name", Type.STRING), TableColumn.of("stock", Type.BIGINT))
            .withRows(List.of(
                    Arrays.asList("pear", 3L),
                    Arrays.asList("apple", null),
                    Arrays.asList("Pear", 10L),
                    Arrays.asList(null, 3L),
                    Arrays.asList("PEAR", 7L),
                    Arrays.asList("pear", 3L),
                    Arrays.asList("fig", 25L)));

    Source source() {
        return Source.connector("market", () -> Map.of("fruit", this));
    }

    @Override
    public Table describe() {
        return TABLE;
    }

    @Override
    public Pushdown takes(Filter filter) {
        return Pushdown.EXACT;
    }

    @Override
    public boolean takesColumns() {
        return true;
    }

    @Override
    public boolean takesLimit() {
        return true;
    }

    @Override
    public int takesKeys(String column) {
        return 2;
    }

    @Override
    public void scan(Scan scan, RowSink rows) {
        stored(scan)
                .filter(row -> scan.filters().stream().allMatch(filter -> passes(value(row, filter.column()), filter)))
                .limit(scan.limit().orElse(Long.MAX_VALUE))
                .forEach(row -> rows.add(scan.columns().stream()
                        .map(column -> value(row, column))
                        .toList()));
    }

    Stream<List<Object>> stored(Scan scan) {
        return TABLE.rows().stream();
    }

    Object value(List<Object> row, String column) {
        return row.get(TABLE.positionOf(Name.of(column)));
    }

    boolean passes(Object value, Filter filter) {
        if (value == null) {
            return filter.operator() == Filter.Operator.IS_NULL;
        }
        return switch (filter.operator()) {
            case EQUAL, IN -> filter.values().stream().anyMatch(each -> compare(value, each) == 0);
            case NOT_EQUAL -> compare(value, filter.value()) != 0;
            case LESS -> compare(value, filter.value()) < 0;
            case LESS_OR_EQUAL -> compare(value, filter.value()) <= 0;
            case GREATER -> compare(value, filter.value()) > 0;
            case GREATER_OR_EQUAL -> compare(value, filter.value()) >= 0;
            case IS_NULL -> false;
            case IS_NOT_NULL -> true;
        };
    }

    int compare(Object value, Object constant) {
        return value instanceof String text
                ? text.compareTo((String) constant)
                : ((Long) value).compareTo((Long) constant);
    }
}
