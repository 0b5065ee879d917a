package com.darkcollective.relix.ast.script;

import com.darkcollective.relix.ast.Name;
import com.darkcollective.relix.ast.RelationName;
import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/**
 * The promise that each row of a table, unless it is NULL in one of some columns, agrees on them with a row of the
 * referenced table. Immutable.
 */
public final class ForeignKey {
    private final @Nullable Name name;
    private final List<Name> columns;
    private final RelationName referencedTable;
    private final List<Name> referencedColumns;
    private final boolean validated;
    private final boolean deferrable;
    private final boolean enforced;

    private ForeignKey(
            @Nullable Name name,
            List<Name> columns,
            RelationName referencedTable,
            List<Name> referencedColumns,
            boolean validated,
            boolean deferrable,
            boolean enforced) {
        this.name = name;
        this.columns = List.copyOf(columns);
        this.referencedTable = referencedTable;
        this.referencedColumns = List.copyOf(referencedColumns);
        this.validated = validated;
        this.deferrable = deferrable;
        this.enforced = enforced;
    }

    /**
     * One that always holds. With no referenced columns, it refers to the primary key.
     *
     * @throws IllegalArgumentException if it has no columns, or refers to another number of them
     */
    public static ForeignKey of(List<Name> columns, RelationName referencedTable, List<Name> referencedColumns) {
        if (columns.isEmpty() || !(referencedColumns.isEmpty() || referencedColumns.size() == columns.size())) {
            throw new IllegalArgumentException("a foreign key on " + columns + " cannot refer to " + referencedColumns);
        }
        return new ForeignKey(null, columns, referencedTable, referencedColumns, true, false, true);
    }

    /** One on a single column, by the names' text. */
    public static ForeignKey of(String column, String referencedTable, String referencedColumn) {
        return of(List.of(Name.of(column)), RelationName.of(referencedTable), List.of(Name.of(referencedColumn)));
    }

    public ForeignKey withName(Name constraint) {
        return new ForeignKey(constraint, columns, referencedTable, referencedColumns, validated, deferrable, enforced);
    }

    public ForeignKey withValidated(boolean on) {
        return new ForeignKey(name, columns, referencedTable, referencedColumns, on, deferrable, enforced);
    }

    public ForeignKey withDeferrable(boolean on) {
        return new ForeignKey(name, columns, referencedTable, referencedColumns, validated, on, enforced);
    }

    public ForeignKey withEnforced(boolean on) {
        return new ForeignKey(name, columns, referencedTable, referencedColumns, validated, deferrable, on);
    }

    public @Nullable Name name() {
        return name;
    }

    public List<Name> columns() {
        return columns;
    }

    public RelationName referencedTable() {
        return referencedTable;
    }

    /** The partner of each column. Empty if they are the {@linkplain Table#primaryKey() primary key}. */
    public List<Name> referencedColumns() {
        return referencedColumns;
    }

    /** Whether the rows that were there before it were checked. Those of one that is {@code NOT VALID} were not. */
    public boolean isValidated() {
        return validated;
    }

    /** Whether a transaction may break it until it commits. */
    public boolean isDeferrable() {
        return deferrable;
    }

    /** Whether the database checks new rows against it. */
    public boolean isEnforced() {
        return enforced;
    }

    /** Whether it holds whenever a query runs. */
    public boolean isTrusted() {
        return validated && enforced && !deferrable;
    }

    @Override
    public boolean equals(@Nullable Object other) {
        return other instanceof ForeignKey that
                && Objects.equals(name, that.name)
                && columns.equals(that.columns)
                && referencedTable.equals(that.referencedTable)
                && referencedColumns.equals(that.referencedColumns)
                && validated == that.validated
                && deferrable == that.deferrable
                && enforced == that.enforced;
    }

    @Override
    public int hashCode() {
        return Objects.hash(columns, referencedTable);
    }

    @Override
    public String toString() {
        return columns + " → " + referencedTable + (referencedColumns.isEmpty() ? "" : referencedColumns)
                + (deferrable ? " DEFERRABLE" : "") + (enforced ? "" : " NOT ENFORCED")
                + (validated ? "" : " NOT VALID");
    }
}
