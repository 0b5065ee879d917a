package com.darkcollective.relix.connector.test;

import com.darkcollective.relix.ast.Name;
import com.darkcollective.relix.ast.Type;
import com.darkcollective.relix.ast.TypeKind;
import com.darkcollective.relix.ast.script.Table;
import com.darkcollective.relix.ast.script.TableColumn;
import java.util.ArrayList;
import java.util.Collections;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Locale;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** The queries that a table is tried with. Their constants are its own values, and near misses of them. */
final class Queries {
    private static final String KEYS = "relix_contract_keys";

    /** Each character means something in a URL, a pattern, JSON or SQL. */
    private static final String AWKWARD = "a,b&c=d %_*'\"\\é+#";

    private final Table table;
    private final String from;

    Queries(Table table) {
        this.table = table;
        this.from = " FROM " + quoted(table.name().name()) + " AS t";
    }

    /** Those that hold a value, of a type whose order relix knows. */
    List<TableColumn> comparableColumns() {
        return table.columns().stream()
                .filter(column -> !column.type().isOpaque() || column.type().comparesAsItsText())
                .filter(column -> column.type().kind() != TypeKind.INTERVAL
                        && !values(column).isEmpty())
                .toList();
    }

    /** All the columns, none, each alone, and all but the first. */
    List<Probe> projections() {
        List<Probe> probes = new ArrayList<>(List.of(Probe.of("SELECT *" + from), Probe.of("SELECT count(*)" + from)));
        List<String> names =
                table.columns().stream().map(Queries::named).collect(Collectors.toCollection(ArrayList::new));
        names.forEach(name -> probes.add(Probe.of("SELECT " + name + from)));
        if (names.size() > 2) {
            Collections.reverse(names);
            probes.add(Probe.of("SELECT " + String.join(", ", names.subList(0, names.size() - 1)) + from));
        }
        return probes;
    }

    /** The last shows that a scan which was stopped early has spoilt nothing. */
    List<Probe> limits() {
        Probe all = Probe.of("SELECT *" + from);
        int rows = table.rows().size();
        return List.of(all.limitedTo(1), all.limitedTo(rows - 1L), all.limitedTo(rows), all.limitedTo(rows + 1L), all);
    }

    List<Probe> filters(TableColumn column) {
        List<Object> values = values(column);
        Object least = values.get(0);
        Object middle = values.get(values.size() / 2);
        Object greatest = values.get(values.size() - 1);
        String name = named(column);
        List<Probe> probes = new ArrayList<>();
        for (String operator : List.of("=", "<>", "<", "<=", ">", ">=")) {
            probes.add(where(name + " " + operator + " $1", middle));
        }
        probes.add(where(name + " = $1", least));
        probes.add(where(name + " = $1", greatest));
        probes.add(where(name + " IN ($1, $2)", least, greatest));
        probes.add(where(name + " > $1 AND " + name + " <= $2", least, greatest));
        probes.add(where(name + " IS NULL"));
        probes.add(where(name + " IS NOT NULL"));
        for (Object miss : nearMisses(middle, column.type())) {
            probes.add(where(name + " = $1", miss));
            probes.add(where(name + " IN ($1, $2)", miss, least));
            probes.add(where(name + " < $1", miss));
        }
        // A limit that is applied before the filter loses the last row.
        Object last = latest(column);
        for (String condition : List.of(" = $1", " >= $1", " <= $1", " IN ($1, $1)")) {
            probes.add(where(name + condition, last).limitedTo(1));
        }
        probes.add(Probe.of("SELECT count(*)" + from + " WHERE " + name + " = $1", middle));
        return probes;
    }

    /** Each column with the next. */
    List<Probe> pairs() {
        List<TableColumn> columns = comparableColumns();
        List<Probe> probes = new ArrayList<>();
        for (int i = 1; i < columns.size(); i++) {
            TableColumn one = columns.get(i - 1);
            TableColumn other = columns.get(i);
            for (Object value : new LinkedHashSet<>(List.of(values(one).get(0), latest(one)))) {
                probes.add(where(named(one) + " = $1 AND " + named(other) + " = $2", value, latest(other)));
                probes.add(where(named(one) + " >= $1 AND " + named(other) + " <= $2", value, latest(other)));
            }
        }
        return probes;
    }

    /** With one key, with two and their near misses, and with all. */
    List<Probe> joins(TableColumn column) {
        List<Object> values = values(column);
        List<Object> few = new ArrayList<>(List.of(values.get(0), values.get(values.size() - 1)));
        few.addAll(nearMisses(values.get(0), column.type()));
        Probe join = Probe.of("SELECT t.*" + from + " JOIN " + KEYS + " AS k ON k.k = " + named(column));
        return Stream.of(List.of(latest(column)), few, values)
                .map(keys -> join.joining(Table.of(KEYS, TableColumn.of("k", column.type()))
                        .withRows(keys.stream().map(List::of).toList())))
                .toList();
    }

    private Probe where(String condition, Object... parameters) {
        return Probe.of("SELECT *" + from + " WHERE " + condition, parameters);
    }

    private static List<Object> nearMisses(Object value, Type type) {
        if (value instanceof String text && type.isPlainText()) {
            String upper = text.toUpperCase(Locale.ROOT);
            return List.of(upper.equals(text) ? text.toLowerCase(Locale.ROOT) : upper, text + " ", "", AWKWARD);
        }
        return value instanceof Long number && number > 0 ? List.of(-number) : List.of();
    }

    private Stream<Object> present(TableColumn column) {
        int position = table.columns().indexOf(column);
        return table.rows().stream().<Object>mapMulti((row, values) -> {
            Object value = row.get(position);
            if (value != null) {
                values.accept(value);
            }
        });
    }

    private List<Object> values(TableColumn column) {
        return present(column).distinct().sorted().toList();
    }

    /** The value that is the last to make its first appearance. */
    private Object latest(TableColumn column) {
        return present(column).distinct().reduce((earlier, later) -> later).orElseThrow();
    }

    private static String named(TableColumn column) {
        return "t." + quoted(column.name());
    }

    private static String quoted(Name name) {
        String text = name.isQuoted() ? name.text() : name.folded();
        return '"' + text.replace("\"", "\"\"") + '"';
    }
}
