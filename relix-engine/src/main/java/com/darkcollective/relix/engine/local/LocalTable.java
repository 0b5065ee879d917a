package com.darkcollective.relix.engine.local;

import com.darkcollective.relix.ast.Type;
import com.darkcollective.relix.ast.script.Table;
import java.util.BitSet;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** A table that the embedded DuckDB holds for one query, and what that query does with its columns. */
public final class LocalTable {
    private final Table table;
    private final Function<Type, @Nullable String> localTypes;
    private final BitSet examined = new BitSet();

    public LocalTable(Table table, Function<Type, @Nullable String> localTypes) {
        this.table = table;
        this.localTypes = localTypes;
    }

    public Table table() {
        return table;
    }

    public String name() {
        return table.name().name().text();
    }

    /** How DuckDB declares a type that relix knows only by name, or null if it can only hold its text. */
    public @Nullable String localType(Type type) {
        return localTypes.apply(type);
    }

    /** Says that the query compares or computes with a column, and does not only hand it on. */
    public void examine(int position) {
        examined.set(position);
    }

    boolean isExamined(int position) {
        return examined.get(position);
    }
}
