package com.darkcollective.relix.sql.translate;

import com.darkcollective.relix.ast.Name;
import com.darkcollective.relix.ast.RelationName;
import com.darkcollective.relix.sql.dialect.Semantics;

/**
 * What tells one table or view from another. A name with no schema is in the dialect's default one, and {@code t} is
 * {@code "t"}.
 */
record RelationKey(String schema, String name) {
    static RelationKey of(RelationName name, Semantics semantics) {
        return new RelationKey(spelt(schemaOf(name, semantics), semantics), spelt(name.name(), semantics));
    }

    static Name schemaOf(RelationName name, Semantics semantics) {
        return name.schema() == null ? defaultSchema(semantics) : name.schema();
    }

    static Name defaultSchema(Semantics semantics) {
        return Name.of(semantics == Semantics.POSTGRESQL ? "public" : "main");
    }

    private static String spelt(Name name, Semantics semantics) {
        return semantics == Semantics.POSTGRESQL && name.isQuoted() ? name.text() : name.folded();
    }
}
