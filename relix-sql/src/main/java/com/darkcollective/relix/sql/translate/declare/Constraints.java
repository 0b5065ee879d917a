package com.darkcollective.relix.sql.translate.declare;

import com.darkcollective.relix.ast.Column;
import com.darkcollective.relix.ast.Name;
import com.darkcollective.relix.ast.Operand;
import com.darkcollective.relix.ast.RelationName;
import com.darkcollective.relix.ast.SortKey;
import com.darkcollective.relix.ast.Trees;
import com.darkcollective.relix.ast.internal.Lists;
import com.darkcollective.relix.ast.operand.AttributeOperand;
import com.darkcollective.relix.ast.script.Check;
import com.darkcollective.relix.ast.script.ForeignKey;
import com.darkcollective.relix.ast.script.Index;
import com.darkcollective.relix.ast.script.Table;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.function.UnaryOperator;
import java.util.regex.Pattern;

/** The keys, foreign keys, CHECK constraints and indexes of a table that is being declared. */
final class Constraints {
    /** How the database ends the names that it gives to constraints which are neither keys nor NOT NULL. */
    private static final Pattern OTHER_NAME = Pattern.compile(".*_(fkey|check|excl)\\d*");

    /** PRIMARY KEY, or UNIQUE. */
    static final class Key {
        final List<TableDraft.Attribute> columns;
        final boolean primary;
        final boolean deferrable;

        /** The partitions that it passed over, since it was added with ONLY. */
        List<Relation> passedOver = List.of();

        Name name = Name.of("");

        /** Whether the name is only relix's guess at that which the database chose. */
        boolean guessed = true;

        Key(List<TableDraft.Attribute> columns, boolean primary, boolean deferrable) {
            this.columns = columns;
            this.primary = primary;
            this.deferrable = deferrable;
        }

        List<Name> names() {
            return Lists.map(columns, column -> column.name);
        }
    }

    final List<Key> keys = new ArrayList<>();
    final List<ForeignKey> foreignKeys = new ArrayList<>();
    final List<Index> indexes = new ArrayList<>();
    final List<Check> checks = new ArrayList<>();

    /** The names of the constraints on which no rule relies. */
    final Set<Name> others = new HashSet<>();

    void copy(Table table, List<TableDraft.Attribute> columns) {
        for (List<Integer> key : table.uniqueKeys()) {
            keys.add(new Key(Lists.map(key, columns::get), key.equals(table.primaryKey()), false));
        }
        foreignKeys.addAll(table.foreignKeys());
        indexes.addAll(table.indexes());
        checks.addAll(table.checks());
    }

    Table addTo(Table plain) {
        Table table = plain;
        for (Key key : keys) {
            if (holds(key)) {
                table = key.primary ? table.withPrimaryKey(key.names()) : table.withUnique(key.names());
            }
        }
        table = foreignKeys.isEmpty() ? table : table.withForeignKeys(foreignKeys);
        table = checks.isEmpty() ? table : table.withChecks(checks);
        return indexes.isEmpty() ? table : table.withIndexes(indexes);
    }

    /** A key holds the columns that choose the partition, so it holds for the whole if it does for each. */
    private static boolean holds(Key key) {
        return !key.deferrable
                && Lists.all(key.passedOver, partition -> {
                    TableDraft draft = partition.draft();
                    return draft != null
                            && Lists.any(
                                    draft.constraints.keys, own -> own.names().equals(key.names()) && holds(own));
                });
    }

    /** Whether it may have been a NOT NULL or a key. A name that is not known may be that of any key with a guessed one. */
    boolean drop(Name name, boolean ifExists) {
        if (others.remove(name)
                || checks.removeIf(check -> name.equals(check.name()))
                || foreignKeys.removeIf(key -> name.equals(key.name()))) {
            return false;
        }
        if (!Lists.any(keys, key -> key.name.equals(name))) {
            checks.removeIf(check -> check.name() == null);
        }
        if (OTHER_NAME.matcher(name.text()).matches() && !Lists.any(keys, key -> key.name.equals(name))) {
            foreignKeys.removeIf(key -> key.name() == null && name.text().contains("_fkey"));
            return false;
        }
        if (!keys.removeIf(key -> key.name.equals(name))) {
            keys.removeIf(key -> (key.guessed || !ifExists) && !name.text().contains("_not_null"));
            foreignKeys.removeIf(key -> key.name() == null);
        }
        return true;
    }

    void rename(Name name, Name to) {
        if (others.remove(name)) {
            others.add(to);
        }
        changeForeignKey(name, key -> key.withName(to));
        checks.replaceAll(check -> name.equals(check.name()) ? check.withName(to) : check);
        indexes.replaceAll(index -> name.equals(index.name()) ? index.withName(to) : index);
        keys.stream().filter(key -> key.name.equals(name)).forEach(key -> key.name = to);
    }

    void changeForeignKey(Name name, UnaryOperator<ForeignKey> change) {
        foreignKeys.replaceAll(key -> name.equals(key.name()) ? change.apply(key) : key);
    }

    void removeOn(TableDraft.Attribute column) {
        keys.removeIf(key -> key.columns.contains(column));
        foreignKeys.removeIf(key -> key.columns().contains(column.name));
        removeExpressionsOn(column.name);
    }

    void removeExpressionsOn(Name column) {
        checks.removeIf(check -> reads(check.condition(), column));
        indexes.removeIf(index -> Lists.any(index.keys(), key -> reads(key.value(), column))
                || (index.condition() != null && reads(index.condition(), column)));
    }

    private static boolean reads(Operand value, Name column) {
        return Lists.any(
                Trees.nodes(value),
                node -> node instanceof AttributeOperand attribute
                        && attribute.column().name().equals(column));
    }

    void renameColumn(Name column, Name to) {
        UnaryOperator<Name> renamed = name -> name.equals(column) ? to : name;
        foreignKeys.replaceAll(
                key -> like(key, Lists.map(key.columns(), renamed), key.referencedTable(), key.referencedColumns()));
        checks.replaceAll(check -> check.withCondition(byName(check.condition(), renamed)));
        indexes.replaceAll(index -> {
            Index after = Index.on(Lists.map(
                            index.keys(), key -> new SortKey(byName(key.value(), renamed), key.order())))
                    .withUnique(index.isUnique())
                    .withMethod(index.method());
            after = index.name() == null ? after : after.withName(index.name());
            return index.condition() == null ? after : after.withCondition(byName(index.condition(), renamed));
        });
    }

    /** An expression as an index or a CHECK holds it, reading its columns by name. */
    static Operand byName(Operand value, UnaryOperator<Name> renamed) {
        return value instanceof AttributeOperand attribute
                ? new AttributeOperand(
                        Column.named(
                                null,
                                Name.quoted(
                                        renamed.apply(attribute.column().name()).text())),
                        value.location())
                : value.mapOperands(part -> byName(part, renamed));
    }

    static ForeignKey like(ForeignKey key, List<Name> columns, RelationName table, List<Name> referenced) {
        ForeignKey after = ForeignKey.of(columns, table, referenced)
                .withValidated(key.isValidated())
                .withDeferrable(key.isDeferrable())
                .withEnforced(key.isEnforced());
        return key.name() == null ? after : after.withName(key.name());
    }
}
