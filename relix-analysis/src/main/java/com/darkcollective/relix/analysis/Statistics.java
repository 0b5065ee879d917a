package com.darkcollective.relix.analysis;

import com.darkcollective.relix.analysis.value.Values;
import com.darkcollective.relix.ast.Name;
import com.darkcollective.relix.ast.RelationName;
import com.darkcollective.relix.ast.Type;
import com.darkcollective.relix.ast.internal.literal.LiteralText;
import com.darkcollective.relix.ast.script.ColumnStatistics;
import com.darkcollective.relix.ast.script.Table;
import com.darkcollective.relix.ast.script.TableColumn;
import com.darkcollective.relix.ast.script.TableStatistics;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * The statistics of some tables, by their names, for {@link SymbolTable#withStatistics}. They need not fit the schema: a
 * value may be given as its text, and a table, a column or a value that has no place there is passed over. Immutable.
 */
public final class Statistics {
    /** Of no table. */
    public static final Statistics NONE = new Statistics(Map.of());

    private static final Set<String> USUAL_SCHEMAS = Set.of("public", "main");

    private final Map<RelationName, TableStatistics> tables;

    /** Without their schemas, in any letter case. */
    private final Map<String, List<RelationName>> names = new HashMap<>();

    private Statistics(Map<RelationName, TableStatistics> tables) {
        this.tables = Collections.unmodifiableMap(new LinkedHashMap<>(tables));
        tables.keySet()
                .forEach(name -> names.computeIfAbsent(name.name().folded(), key -> new ArrayList<>())
                        .add(name));
    }

    /** A name with no schema stands for each table so named that has no entry of its own. */
    public static Statistics of(Map<RelationName, TableStatistics> tables) {
        return new Statistics(tables);
    }

    public Map<RelationName, TableStatistics> tables() {
        return tables;
    }

    /** The table with these figures, and those of its own that they leave open. */
    Table laidOver(Table table, RelationName nameAtHome) {
        TableStatistics given = tables.get(entryFor(table.name(), nameAtHome));
        if (given == null) {
            return table;
        }
        TableStatistics own = table.statistics();
        Map<Name, ColumnStatistics> columns = new LinkedHashMap<>(own.columns());
        given.columns().forEach((name, figures) -> {
            int position = table.positionOf(name);
            if (position >= 0) {
                TableColumn column = table.columns().get(position);
                ColumnStatistics beneath = columns.getOrDefault(column.name(), ColumnStatistics.UNKNOWN);
                columns.put(column.name(), laidOver(beneath, figures, column.type()));
            }
        });
        return table.withStatistics(TableStatistics.of(given.rows().isPresent() ? given.rows() : own.rows(), columns));
    }

    private @Nullable RelationName entryFor(RelationName table, RelationName atHome) {
        List<RelationName> namesakes = names.getOrDefault(table.name().folded(), List.of());
        Comparator<RelationName> bySpelling =
                Comparator.comparing(entry -> !entry.name().equals(table.name()));
        List<java.util.function.Predicate<@Nullable Name>> fits = List.of(
                schema -> schema != null && schema.matches(table.schema()),
                schema -> schema == null,
                schema -> schema != null && atHome.schema() == null && USUAL_SCHEMAS.contains(schema.folded()),
                schema -> table.schema() == null && namesakes.size() == 1);
        return fits.stream()
                .flatMap(fit -> namesakes.stream()
                        .filter(entry -> fit.test(entry.schema()))
                        .sorted(bySpelling))
                .findFirst()
                .orElse(null);
    }

    private static ColumnStatistics laidOver(ColumnStatistics beneath, ColumnStatistics given, Type type) {
        ColumnStatistics all =
                given.nulls().isPresent() ? beneath.withNulls(given.nulls().getAsDouble()) : beneath;
        all = given.distinct().isPresent() ? all.withDistinct(given.distinct().getAsLong()) : all;
        List<Object> bounds = new ArrayList<>();
        given.histogram().forEach(bound -> valueOf(bound, type).ifPresent(bounds::add));
        if (!type.isOpaque()) {
            bounds.sort((first, second) ->
                    Values.compare(first, second, type)); // They may be in another collation's order.
        }
        Map<Object, Double> common = new LinkedHashMap<>();
        given.common().forEach((value, share) -> valueOf(value, type).ifPresent(held -> common.put(held, share)));
        all = bounds.isEmpty() ? all : all.withHistogram(bounds);
        return common.isEmpty() ? all : all.withCommon(common);
    }

    private static Optional<Object> valueOf(Object value, Type type) {
        if (!(value instanceof String) && type.kind().valueClass().isInstance(value)) {
            return Optional.of(value);
        }
        String text = value.toString();
        try {
            return Optional.of(
                    type.isInteger() && !text.matches("-?\\d{1,18}")
                            ? Math.round(Double.parseDouble(text))
                            : LiteralText.parse(type.isInteger() ? Type.BIGINT : type, text));
        } catch (IllegalArgumentException ofAnotherType) {
            return Optional.empty();
        }
    }
}
