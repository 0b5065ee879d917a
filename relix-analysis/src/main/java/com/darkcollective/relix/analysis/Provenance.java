package com.darkcollective.relix.analysis;

import com.darkcollective.relix.ast.script.Table;
import com.darkcollective.relix.ast.script.TableColumn;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** The column of a base table whose values a column of a plan holds. */
public final class Provenance {
    private final Table table;
    private final TableColumn column;

    Provenance(Table table, TableColumn column) {
        this.table = table;
        this.column = column;
    }

    public Table table() {
        return table;
    }

    public TableColumn column() {
        return column;
    }

    @Override
    public boolean equals(@Nullable Object other) {
        return other instanceof Provenance that && table.equals(that.table) && column.equals(that.column);
    }

    @Override
    public int hashCode() {
        return Objects.hash(table, column);
    }

    @Override
    public String toString() {
        return table.name() + "." + column.name();
    }
}
