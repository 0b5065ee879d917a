package com.darkcollective.relix.ast;

import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** The name of a table or a view, with the schema and the catalog that it is in, if they are given. */
public final class RelationName {
    private final @Nullable Name catalog;
    private final @Nullable Name schema;
    private final Name name;

    public RelationName(@Nullable Name schema, Name name) {
        this(null, schema, name);
    }

    private RelationName(@Nullable Name catalog, @Nullable Name schema, Name name) {
        this.catalog = catalog;
        this.schema = schema;
        this.name = name;
    }

    /** A name with no schema. The text is taken as it is, so a dot is part of the name. */
    public static RelationName of(String name) {
        return new RelationName(null, Name.of(name));
    }

    public static RelationName of(String schema, String name) {
        return new RelationName(Name.of(schema), Name.of(name));
    }

    /** A name with the catalog that its schema is in. A name that gives no catalog can still mean it. */
    public static RelationName inCatalog(Name catalog, Name schema, Name name) {
        return new RelationName(catalog, schema, name);
    }

    public @Nullable Name catalog() {
        return catalog;
    }

    public @Nullable Name schema() {
        return schema;
    }

    public Name name() {
        return name;
    }

    @Override
    public boolean equals(@Nullable Object other) {
        return other instanceof RelationName that
                && Objects.equals(catalog, that.catalog)
                && Objects.equals(schema, that.schema)
                && name.equals(that.name);
    }

    @Override
    public int hashCode() {
        return 31 * Objects.hashCode(schema) + name.hashCode();
    }

    @Override
    public String toString() {
        return schema == null ? name.text() : (catalog == null ? "" : catalog + ".") + schema + "." + name;
    }
}
