package com.darkcollective.relix.jdbc.federation;

import com.darkcollective.relix.ast.Name;
import com.darkcollective.relix.ast.RelationName;
import com.darkcollective.relix.ast.script.Table;
import com.darkcollective.relix.engine.Federation;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.function.Predicate;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** Finds tables by JDBC's names for them. A source is a catalog, and a table in its default schema has no schema. */
final class TableFinder {
    record Place(String catalog, RelationName name) {
        /** A qualifier that is quoted is a schema, even if the source has its name. */
        @Nullable
        String schema() {
            Name qualifier = name.schema();
            return qualifier == null || (!qualifier.isQuoted() && qualifier.matches(Name.of(catalog)))
                    ? null
                    : qualifier.text();
        }

        String table() {
            return name.name().text();
        }
    }

    private final Federation federation;

    TableFinder(Federation federation) {
        this.federation = federation;
    }

    /** Only the sources that are asked for are opened. */
    List<Place> find(@Nullable String catalog, Predicate<String> schema, Predicate<String> table) {
        return federation.sources().stream()
                .filter(named(catalog))
                .flatMap(source -> federation.tables(source).stream().map(name -> new Place(source, name)))
                .filter(place ->
                        schema.test(Objects.requireNonNullElse(place.schema(), "")) && table.test(place.table()))
                .toList();
    }

    /** Those of these tables that are still there, with their descriptions. */
    Map<Place, Table> describe(List<Place> places) {
        Map<Place, Table> tables = new LinkedHashMap<>();
        places.forEach(place ->
                federation.describe(place.catalog(), place.name()).ifPresent(table -> tables.put(place, table)));
        return tables;
    }

    Map<Place, Table> describe(@Nullable String catalog, @Nullable String schema, @Nullable String table) {
        List<Place> alike = find(catalog, named(schema), named(table));
        List<Place> exact =
                alike.stream().filter(place -> place.table().equals(table)).toList();
        return describe(exact.isEmpty() ? alike : exact);
    }

    /** Letter case does not count, as in a query. Null is any name. */
    static Predicate<String> named(@Nullable String name) {
        return each -> name == null || name.equalsIgnoreCase(each);
    }

    /** The same for a pattern, as {@code LIKE} has them. */
    static Predicate<String> like(@Nullable String pattern) {
        if (pattern == null) {
            return each -> true;
        }
        String regex = Pattern.compile("(?s)%+|\\\\?(.)")
                .matcher(pattern)
                .replaceAll(part -> part.group(1) == null
                        ? ".*"
                        : part.group().equals("_") ? "." : Matcher.quoteReplacement(Pattern.quote(part.group(1))));
        return Pattern.compile("(?isu)" + regex).asMatchPredicate();
    }
}
