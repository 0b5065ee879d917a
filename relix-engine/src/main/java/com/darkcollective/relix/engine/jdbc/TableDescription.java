package com.darkcollective.relix.engine.jdbc;

import com.darkcollective.relix.analysis.SymbolTable;
import com.darkcollective.relix.analysis.routine.Routines;
import com.darkcollective.relix.ast.Column;
import com.darkcollective.relix.ast.Name;
import com.darkcollective.relix.ast.RelationName;
import com.darkcollective.relix.ast.SortKey;
import com.darkcollective.relix.ast.SortOrder;
import com.darkcollective.relix.ast.Type;
import com.darkcollective.relix.ast.internal.Lists;
import com.darkcollective.relix.ast.operand.AttributeOperand;
import com.darkcollective.relix.ast.script.Check;
import com.darkcollective.relix.ast.script.ForeignKey;
import com.darkcollective.relix.ast.script.Index;
import com.darkcollective.relix.ast.script.Table;
import com.darkcollective.relix.ast.script.TableColumn;
import com.darkcollective.relix.ast.script.TableStatistics;
import com.darkcollective.relix.ast.source.SourceLocation;
import com.darkcollective.relix.ast.source.SourceText;
import com.darkcollective.relix.engine.catalog.Store;
import com.darkcollective.relix.engine.catalog.StoredView;
import com.darkcollective.relix.sql.InputDialect;
import com.darkcollective.relix.sql.Sql;
import com.darkcollective.relix.sql.SqlScript;
import com.darkcollective.relix.sql.dialect.Quirk;
import java.util.ArrayList;
import java.util.Collection;
import java.util.EnumSet;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.function.Function;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** What a vendor has found out about a table so far. */
final class TableDescription {
    /** A foreign key, given the name by which its parent is known. */
    record Reference(Store.Entry parent, Function<RelationName, ForeignKey> key) {}

    final List<TableColumn> columns = new ArrayList<>();
    final List<List<Name>> keys = new ArrayList<>();
    final Set<Name> carriedOnly = new HashSet<>();
    final Map<Type, String> localTypes = new HashMap<>();
    final Set<Quirk> quirks = EnumSet.noneOf(Quirk.class);
    List<Name> primaryKey = List.of();
    final List<Reference> references = new ArrayList<>();
    final List<Index> indexes = new ArrayList<>();
    private final List<Check> checks = new ArrayList<>();

    /** The statements that would make the other indexes, and the CHECK constraints. */
    final List<String> indexStatements = new ArrayList<>();

    /** Whether nothing but the keys and the indexes found can spare a query from reading the whole table. */
    boolean listsEveryIndex;

    boolean rowSecurity;

    @Nullable
    StoredView view;

    /** The dialect of those statements. */
    @Nullable
    InputDialect indexDialect;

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

    Table as(RelationName name, Function<Store.Entry, RelationName> naming) {
        Table table = new Table(name, columns, SourceLocation.NONE)
                .withStatistics(statistics)
                .withIndexes(indexes)
                .withChecks(checks)
                .withForeignKeys(Lists.map(references, each -> each.key().apply(naming.apply(each.parent()))));
        for (List<Name> key : keys) {
            boolean primary = key.equals(primaryKey)
                    && !Lists.any(columns, column -> column.nullable() && key.contains(column.name()));
            table = primary ? table.withPrimaryKey(key) : table.withUnique(key);
        }
        table = rowSecurity ? table.withRowSecurity() : table;
        return listsEveryIndex ? table.withNoOtherIndex() : table;
    }

    /** Reads the statements as a schema's would be, so one that relix cannot read is passed over. */
    void readIndexes(Store.Entry entry, Routines routines) {
        if (indexStatements.isEmpty()) {
            return;
        }
        RelationName name = new RelationName(
                Name.quoted(Objects.requireNonNull(entry.schema())),
                Name.quoted(entry.name().text()));
        SymbolTable alone =
                SymbolTable.of(new Table(name, columns, SourceLocation.NONE)).with(routines);
        for (String statement : indexStatements) {
            SqlScript script = Sql.reader(Objects.requireNonNull(indexDialect))
                    .readLeniently(new SourceText("index", statement), alone);
            int known = indexes.size();
            if (script.symbols().find(name) instanceof Table read) {
                indexes.addAll(read.indexes());
                checks.addAll(read.checks());
            }
            listsEveryIndex &= indexes.size() > known || statement.startsWith("ALTER TABLE");
        }
    }

    /** Adds keys from rows that each hold the name of a key, that of its next column, and whether it is the primary one. */
    void addKeys(List<List<String>> rows, Function<String, Name> naming) {
        for (List<List<String>> parts : grouped(rows)) {
            List<Name> key = Lists.map(parts, part -> naming.apply(part.get(1)));
            keys.add(key);
            if (parts.get(0).get(2).matches("t|true|1")) {
                primaryKey = key;
            }
        }
    }

    /** A column of an index, in an engine to which NULL is the least value. */
    static SortKey nullsLeast(String column, boolean descending) {
        return new SortKey(
                new AttributeOperand(Column.named(null, Name.of(column)), SourceLocation.NONE),
                SortOrder.of(descending, !descending));
    }

    /** The rows that agree on their first value. */
    static Collection<List<List<String>>> grouped(List<List<String>> rows) {
        return rows.stream()
                .collect(Collectors.groupingBy(row -> row.get(0), LinkedHashMap::new, Collectors.toList()))
                .values();
    }
}
