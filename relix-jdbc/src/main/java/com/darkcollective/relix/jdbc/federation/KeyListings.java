package com.darkcollective.relix.jdbc.federation;

import com.darkcollective.relix.ast.Name;
import com.darkcollective.relix.ast.operand.AttributeOperand;
import com.darkcollective.relix.ast.script.ForeignKey;
import com.darkcollective.relix.ast.script.Index;
import com.darkcollective.relix.ast.script.Table;
import java.sql.DatabaseMetaData;
import java.sql.ResultSet;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.function.Predicate;

/** Keys and indexes, as {@link DatabaseMetaData} lists them. */
final class KeyListings {
    private KeyListings() {}

    static ResultSet primaryKeys(Map<TableFinder.Place, Table> tables) {
        Listing keys = new Listing("TABLE_CAT TABLE_SCHEM TABLE_NAME COLUMN_NAME KEY_SEQ# PK_NAME");
        tables.forEach((place, table) -> {
            int sequence = 0;
            for (Name column : names(table, table.primaryKey())) {
                keys.add(place.catalog(), place.schema(), place.table(), column, ++sequence);
            }
        });
        return keys.orderedBy(1, 2, 3, 4);
    }

    /** The foreign keys of some tables, to those that pass a test. What one does on a write is not known, and is NULL. */
    static Listing foreignKeys(
            TableFinder finder, Map<TableFinder.Place, Table> children, Predicate<TableFinder.Place> isWanted) {
        Listing keys = new Listing("PKTABLE_CAT PKTABLE_SCHEM PKTABLE_NAME PKCOLUMN_NAME FKTABLE_CAT FKTABLE_SCHEM"
                + " FKTABLE_NAME FKCOLUMN_NAME KEY_SEQ# UPDATE_RULE# DELETE_RULE# FK_NAME PK_NAME DEFERRABILITY#");
        children.forEach((child, table) -> {
            for (ForeignKey key : table.foreignKeys()) {
                TableFinder.Place parent = new TableFinder.Place(child.catalog(), key.referencedTable());
                List<Name> partners = isWanted.test(parent) ? partners(finder, parent, key) : List.of();
                for (int i = 0; i < Math.min(partners.size(), key.columns().size()); i++) {
                    keys.add(
                            parent.catalog(),
                            parent.schema(),
                            parent.table(),
                            partners.get(i),
                            child.catalog(),
                            child.schema(),
                            child.table(),
                            key.columns().get(i),
                            i + 1,
                            null,
                            null,
                            key.name(),
                            null,
                            key.isDeferrable() ? null : DatabaseMetaData.importedKeyNotDeferrable);
                }
            }
        });
        return keys;
    }

    private static List<Name> partners(TableFinder finder, TableFinder.Place parent, ForeignKey key) {
        if (!key.referencedColumns().isEmpty()) {
            return key.referencedColumns();
        }
        return finder
                .describe(parent.catalog(), Objects.requireNonNullElse(parent.schema(), ""), parent.table())
                .values()
                .stream()
                .flatMap(table -> names(table, table.primaryKey()).stream())
                .toList();
    }

    /** Clients group the rows by name, so a key, whose own is not known, is named after its columns. */
    static ResultSet indexes(Map<TableFinder.Place, Table> tables, boolean onlyUnique) {
        Listing listing = new Listing("TABLE_CAT TABLE_SCHEM TABLE_NAME NON_UNIQUE? INDEX_QUALIFIER INDEX_NAME TYPE#"
                + " ORDINAL_POSITION# COLUMN_NAME ASC_OR_DESC CARDINALITY# PAGES# FILTER_CONDITION");
        tables.forEach((place, table) -> {
            List<Index> indexes = new ArrayList<>(table.indexes());
            for (List<Integer> key : table.uniqueKeys()) {
                List<String> columns =
                        names(table, key).stream().map(Name::text).toList();
                if (indexes.stream()
                        .noneMatch(index -> index.isUnique()
                                && index.condition() == null
                                && keysOf(index).equals(columns))) {
                    indexes.add(Index.on(columns.toArray(String[]::new)).withUnique(true));
                }
            }
            for (Index index : indexes) {
                List<String> keys = keysOf(index);
                Object name =
                        Objects.requireNonNullElse(index.name(), place.table() + "(" + String.join(", ", keys) + ")");
                for (int i = 0; i < keys.size() && (index.isUnique() || !onlyUnique); i++) {
                    listing.add(
                            place.catalog(),
                            place.schema(),
                            place.table(),
                            !index.isUnique(),
                            null,
                            name,
                            DatabaseMetaData.tableIndexOther,
                            i + 1,
                            keys.get(i),
                            index.keys().get(i).order().isDescending() ? "D" : "A",
                            null,
                            null,
                            Objects.toString(index.condition(), null));
                }
            }
        });
        return listing.orderedBy(1, 2, 3, 4, 6, 8);
    }

    private static List<String> keysOf(Index index) {
        return index.keys().stream()
                .map(key -> key.value() instanceof AttributeOperand plain
                        ? plain.column().name().text()
                        : key.value().toString())
                .toList();
    }

    private static List<Name> names(Table table, List<Integer> positions) {
        return positions.stream()
                .map(position -> table.columns().get(position).name())
                .toList();
    }
}
