package com.darkcollective.relix.ast;

import org.jspecify.annotations.Nullable;

/**
 * A column. As parsed, it is only a name. Binding resolves it to an identity: one object, defined by one node of the
 * plan and shared by all references to it. Rules compare these objects, never their names.
 */
public final class Column {
    private final int id;
    private final @Nullable Name qualifier;
    private final Name name;
    private final Type type;

    /** A resolved column. Its {@code id} is small, and unique in its plan. */
    public Column(int id, @Nullable Name qualifier, Name name, Type type) {
        this.id = id;
        this.qualifier = qualifier;
        this.name = name;
        this.type = type;
    }

    /** A column that is only a name. */
    public static Column named(@Nullable Name qualifier, Name name) {
        return new Column(-1, qualifier, name, Type.UNRESOLVED);
    }

    /** A column that is only a name and a declared type. */
    public static Column declared(@Nullable Name qualifier, Name name, Type type) {
        return new Column(-1, qualifier, name, type);
    }

    public boolean isResolved() {
        return id >= 0;
    }

    /** The number of a resolved column, or -1. */
    public int id() {
        return id;
    }

    /** The table or alias by which the column can be qualified. */
    public @Nullable Name qualifier() {
        return qualifier;
    }

    public Name name() {
        return name;
    }

    public Type type() {
        return type;
    }

    /** A column is equal only to itself. */
    @Override
    public boolean equals(@Nullable Object other) {
        return this == other;
    }

    @Override
    public int hashCode() {
        return id;
    }

    @Override
    public String toString() {
        return qualifier == null ? name.text() : qualifier + "." + name;
    }
}
