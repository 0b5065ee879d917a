package com.darkcollective.relix.conformance.federation;

import com.darkcollective.relix.analysis.value.Values;
import com.darkcollective.relix.ast.Type;
import com.darkcollective.relix.ast.internal.Lists;
import com.darkcollective.relix.ast.script.Table;
import com.darkcollective.relix.ast.script.TableStatistics;
import com.darkcollective.relix.engine.connector.ConnectorTable;
import com.darkcollective.relix.engine.connector.Filter;
import com.darkcollective.relix.engine.connector.Pushdown;
import com.darkcollective.relix.engine.connector.RowSink;
import com.darkcollective.relix.engine.connector.Scan;
import java.util.List;

/** A connector's table over listed rows. It takes all that can be taken, and so shows any fault in what it is sent. */
record ListedTable(Table table) implements ConnectorTable {
    @Override
    public Table describe() {
        return table.withStatistics(TableStatistics.ofRows(1_000));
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
        table.rows().stream()
                .filter(row -> Lists.all(scan.filters(), filter -> passes(row, filter)))
                .limit(scan.limit().orElse(Long.MAX_VALUE))
                .forEach(row -> rows.add(scan.columns().stream()
                        .map(column -> row.get(position(column)))
                        .toList()));
    }

    private int position(String column) {
        return Lists.map(table.columns(), each -> each.name().text()).indexOf(column);
    }

    private boolean passes(List<Object> row, Filter filter) {
        int position = position(filter.column());
        Object value = row.get(position);
        if (value == null) {
            return filter.operator() == Filter.Operator.IS_NULL;
        }
        Type type = table.columns().get(position).type();
        List<Integer> orders = Lists.map(filter.values(), constant -> Values.compare(value, constant, type));
        return switch (filter.operator()) {
            case EQUAL, IN -> orders.contains(0);
            case NOT_EQUAL -> orders.get(0) != 0;
            case LESS -> orders.get(0) < 0;
            case LESS_OR_EQUAL -> orders.get(0) <= 0;
            case GREATER -> orders.get(0) > 0;
            case GREATER_OR_EQUAL -> orders.get(0) >= 0;
            case IS_NULL -> false;
            case IS_NOT_NULL -> true;
        };
    }
}
