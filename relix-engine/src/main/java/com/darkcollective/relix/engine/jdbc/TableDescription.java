package com.darkcollective.relix.engine.jdbc;

import com.darkcollective.relix.ast.Name;
import com.darkcollective.relix.ast.RelationName;
import com.darkcollective.relix.ast.Type;
import com.darkcollective.relix.ast.script.Table;
import com.darkcollective.relix.ast.script.TableColumn;
import com.darkcollective.relix.ast.script.TableStatistics;
import com.darkcollective.relix.ast.source.SourceLocation;
import com.darkcollective.relix.engine.catalog.Store;
import com.darkcollective.relix.sql.dialect.Quirk;
import java.util.ArrayList;
import java.util.EnumSet;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** What a vendor has found out about a table so far. */
final class TableDescription {
    final List<TableColumn> columns = new ArrayList<>();
    final List<List<Name>> keys = new ArrayList<>();
    final Set<Name> carriedOnly = new HashSet<>();
    final Map<Type, String> localTypes = new HashMap<>();
    final Set<Quirk> quirks = EnumSet.noneOf(Quirk.class);
    TableStatistics statistics = TableStatistics.UNKNOWN;

    /** The catalog to name, if the schema alone would be ambiguous. */
    @Nullable
    Name catalog;

    RelationName physicalName(Store.Entry entry) {
        if (entry.isDefault() || entry.schema() == null) {
            return new RelationName(null, entry.name());
        }
        Name schema = Name.quoted(entry.schema());
        return catalog == null
                ? new RelationName(schema, entry.name())
                : RelationName.inCatalog(catalog, schema, entry.name());
    }

    Table as(RelationName name) {
        Table table = new Table(name, columns, SourceLocation.NONE).withStatistics(statistics);
        for (List<Name> key : keys) {
            table = table.withUnique(key);
        }
        return table;
    }

    /** Adds keys from rows that each hold the name of a key and of one of its columns. */
    void addKeys(List<List<String>> rows, Function<String, Name> naming) {
        Map<String, List<Name>> byKey = new LinkedHashMap<>();
        rows.forEach(row ->
                byKey.computeIfAbsent(row.get(0), key -> new ArrayList<>()).add(naming.apply(row.get(1))));
        keys.addAll(byKey.values());
    }
}
