package com.darkcollective.relix.ast;

import org.jspecify.annotations.Nullable;

/** The name of a table or a view, with the schema that it is in, if one is given. */
public record RelationName(@Nullable Name schema, Name name) {
    public static RelationName of(String name) {
        return new RelationName(null, Name.of(name));
    }

    @Override
    public String toString() {
        return schema == null ? name.text() : schema + "." + name;
    }
}
