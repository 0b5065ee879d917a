package com.darkcollective.relix.engine.scan;

import com.darkcollective.relix.analysis.value.Values;
import com.darkcollective.relix.ast.Name;
import com.darkcollective.relix.ast.Type;
import com.darkcollective.relix.ast.internal.Lists;
import com.darkcollective.relix.ast.script.TableColumn;
import com.darkcollective.relix.engine.catalog.Origin;
import com.darkcollective.relix.engine.connector.Filter;
import com.darkcollective.relix.engine.connector.Scan;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.OptionalLong;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/**
 * What a query needs of a connector's table.
 *
 * @param columns the columns that are wanted, by their positions in the table
 * @param filters those that the table takes
 * @param limit how many rows are enough, whether or not the table takes a limit
 * @param keys a join's keys, which are looked up in batches, or null
 */
public record ScanRequest(
        ScannedTable from,
        List<Integer> columns,
        List<Filter> filters,
        OptionalLong limit,
        @Nullable Keys keys) implements Origin {
    /** A scan costs about as much to start as this many rows cost to send. */
    private static final int ROWS_TO_A_SCAN = 100;

    /** Distinct values of the wanted column with this index. */
    public record Keys(int index, List<Object> values) {}

    /** For every row and column. */
    public static ScanRequest whole(ScannedTable from) {
        List<Integer> all =
                IntStream.range(0, from.table().columns().size()).boxed().toList();
        return new ScanRequest(from, all, List.of(), OptionalLong.empty(), null);
    }

    @Override
    public Name name() {
        return Name.of(from.source());
    }

    /** Whether it has keys, and none that a row could match. */
    public boolean isEmpty() {
        return keys != null && keys.values().isEmpty();
    }

    TableColumn column(int index) {
        return from.table().columns().get(columns.get(index));
    }

    /** The most keys of a wanted column that one scan takes, or 0. Beneath a limit, keys would choose other rows. */
    public int mostKeys(int index) {
        String name = column(index).name().text();
        boolean taken =
                Lists.any(filters, filter -> filter.column().equals(name) && filter.operator() == Filter.Operator.IN);
        return taken || limit.isPresent() ? 0 : from.mostKeys(column(index));
    }

    /** With these keys, if the table takes them, they are fewer than any it has, and they cost less than this many rows. */
    public ScanRequest withKeys(int index, List<Object> values, long rows) {
        int most = mostKeys(index);
        if (most == 0 || (keys != null && keys.values().size() <= values.size())) {
            return this;
        }
        Type type = column(index).type();
        Map<Object, Object> distinct = new LinkedHashMap<>();
        for (Object value : values) {
            Object fitted = ColumnValues.fitted(value, type);
            if (fitted != null) {
                distinct.putIfAbsent(Values.key(fitted, type), fitted);
            }
        }
        long moreScans = (distinct.size() - 1L) / most;
        return moreScans > 0 && moreScans * ROWS_TO_A_SCAN + distinct.size() >= rows
                ? this
                : new ScanRequest(from, columns, filters, limit, new Keys(index, List.copyOf(distinct.values())));
    }

    /** The columns that the table will send. */
    List<TableColumn> sent() {
        return from.guard().ask(from.connector()::takesColumns)
                ? Lists.map(columns, from.table().columns()::get)
                : from.table().columns();
    }

    /** The scans that together give the rows. If there are keys, the last filter of each holds its batch. */
    public List<Scan> scans() {
        List<String> names = Lists.map(sent(), column -> column.name().text());
        if (keys == null) {
            return List.of(new Scan(
                    names, filters, from.guard().ask(from.connector()::takesLimit) ? limit : OptionalLong.empty()));
        }
        List<Scan> scans = new ArrayList<>();
        int most = Math.max(1, mostKeys(keys.index()));
        for (List<Object> left = keys.values(); !left.isEmpty(); ) {
            int size = Math.min(most, left.size());
            Filter batch = new Filter(column(keys.index()).name().text(), Filter.Operator.IN, left.subList(0, size));
            scans.add(new Scan(names, Lists.concat(filters, List.of(batch)), OptionalLong.empty()));
            left = left.subList(size, left.size());
        }
        return scans;
    }

    /** Its scans in words, a line to each. */
    public String text() {
        return scans().stream()
                .map(scan -> "SCAN " + from.table().name().name() + ": " + scan)
                .collect(Collectors.joining("\n"));
    }
}
