package com.darkcollective.relix.analysis.check;

import com.darkcollective.relix.analysis.check.database.Integrity;
import com.darkcollective.relix.ast.Name;
import com.darkcollective.relix.ast.Type;
import com.darkcollective.relix.ast.internal.Lists;
import com.darkcollective.relix.ast.internal.Quoting;
import com.darkcollective.relix.ast.internal.literal.LiteralText;
import com.darkcollective.relix.ast.script.Table;
import com.darkcollective.relix.ast.script.TableColumn;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Rows as SQL that PostgreSQL, DuckDB and relix all read. */
final class Inserts {
    /** The words that cannot name a table unless they are quoted. */
    private static final Set<String> RESERVED = Set.of("""
            all analyse analyze and anti any array as asc asof asymmetric at authorization binary both by case cast check \
            collate collation column concurrently constraint create cross current_catalog current_date current_role \
            current_schema current_time current_timestamp current_user default deferrable desc describe distinct do else end \
            except false fetch for foreign freeze from full glob grant group having ilike in initially inner intersect into is \
            isnull join lambda lateral leading left like limit localtime localtimestamp natural not notnull null offset on only \
            or order outer overlaps pivot placing positional primary qualify references returning right select semi \
            session_user show similar some summarize symmetric table tablesample then to trailing true union unique unpivot \
            user using variadic verbose when where window with""".split(" ", -1));

    private Inserts() {}

    static List<String> of(List<List<Integrity.Row>> batches, List<Table> views) {
        return Lists.concat(
                Lists.map(batches, Inserts::statement),
                Lists.map(views, view -> "REFRESH MATERIALIZED VIEW " + name(view) + ";"));
    }

    /** Foreign keys are checked at the end of a statement, so only one statement can insert a cycle. */
    private static String statement(List<Integrity.Row> rows) {
        Map<Table, List<List<@Nullable Object>>> byTable = new LinkedHashMap<>();
        rows.forEach(row ->
                byTable.computeIfAbsent(row.table(), table -> new ArrayList<>()).add(row.values()));
        List<String> inserts = new ArrayList<>();
        byTable.forEach((table, values) -> inserts.add(insert(table, values)));
        String last = inserts.remove(inserts.size() - 1) + ";";
        return inserts.isEmpty()
                ? last
                : IntStream.range(0, inserts.size())
                        .mapToObj(i -> "part" + (i + 1) + " AS (" + inserts.get(i) + ")")
                        .collect(Collectors.joining(", ", "WITH ", " " + last));
    }

    private static String insert(Table table, List<List<@Nullable Object>> rows) {
        List<Type> types = Lists.map(table.columns(), TableColumn::type);
        return "INSERT INTO " + name(table) + " VALUES " + String.join(", ", Lists.map(rows, row -> row(types, row)));
    }

    static String row(List<Type> types, List<@Nullable Object> row) {
        return IntStream.range(0, row.size())
                .mapToObj(i -> value(types.get(i), row.get(i)))
                .collect(Collectors.joining(", ", "(", ")"));
    }

    private static String name(Table table) {
        return Stream.of(
                        table.name().catalog(),
                        table.name().schema(),
                        table.name().name())
                .filter(Objects::nonNull)
                .map(Inserts::name)
                .collect(Collectors.joining("."));
    }

    private static String name(Name name) {
        boolean plain = name.text().matches(name.isQuoted() ? "[a-z_][a-z0-9_]*" : "[A-Za-z_]\\w*")
                && !RESERVED.contains(name.folded());
        return plain ? name.text() : '"' + name.text().replace("\"", "\"\"") + '"';
    }

    private static String value(Type type, @Nullable Object value) {
        if (value == null || value instanceof Boolean) {
            return String.valueOf(value).toUpperCase(Locale.ROOT);
        }
        String text = LiteralText.format(type, value);
        // Only as text are NaN, the infinities and a negative zero read as they are.
        return value instanceof Number && text.matches("(?!-0$)-?[0-9.]+") ? text : Quoting.quote(text, '\'');
    }
}
