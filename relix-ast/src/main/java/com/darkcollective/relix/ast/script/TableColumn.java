package com.darkcollective.relix.ast.script;

import com.darkcollective.relix.ast.Name;
import com.darkcollective.relix.ast.Type;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** A column as a table declares it. */
public final class TableColumn {
    private final Name name;
    private final Type type;
    private final boolean nullable;

    public TableColumn(Name name, Type type, boolean nullable) {
        this.name = name;
        this.type = type;
        this.nullable = nullable;
    }

    /** A column that may hold NULL. */
    public static TableColumn of(String name, Type type) {
        return new TableColumn(Name.of(name), type, true);
    }

    public static TableColumn notNull(String name, Type type) {
        return new TableColumn(Name.of(name), type, false);
    }

    public Name name() {
        return name;
    }

    public Type type() {
        return type;
    }

    public boolean nullable() {
        return nullable;
    }

    @Override
    public boolean equals(@Nullable Object other) {
        return other instanceof TableColumn that
                && name.equals(that.name)
                && type.equals(that.type)
                && nullable == that.nullable;
    }

    @Override
    public int hashCode() {
        return Objects.hash(name, type, nullable);
    }

    @Override
    public String toString() {
        return name + ": " + type + (nullable ? "" : " NOT NULL");
    }
}
