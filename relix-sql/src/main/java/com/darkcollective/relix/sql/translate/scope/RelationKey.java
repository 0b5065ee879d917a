package com.darkcollective.relix.sql.translate.scope;

import com.darkcollective.relix.ast.Name;
import com.darkcollective.relix.ast.RelationName;
import com.darkcollective.relix.sql.semantics.Convention;
import com.darkcollective.relix.sql.semantics.Semantics;
import org.jspecify.annotations.Nullable;

/**
 * What tells one table or view from another. A name with no schema is in the dialect's default one, and {@code t} is
 * {@code "t"}.
 */
public record RelationKey(String schema, String name) {
    public static RelationKey of(RelationName name, Semantics semantics) {
        return new RelationKey(spelt(schemaOf(name, semantics), semantics), spelt(name.name(), semantics));
    }

    static Name schemaOf(RelationName name, Semantics semantics) {
        return name.schema() == null ? semantics.defaultSchema() : name.schema();
    }

    // A record's own equals and hashCode are generated at first use, which slows the command's start.
    @Override
    public boolean equals(@Nullable Object other) {
        return other instanceof RelationKey key && name.equals(key.name) && schema.equals(key.schema);
    }

    @Override
    public int hashCode() {
        return 31 * schema.hashCode() + name.hashCode();
    }

    private static String spelt(Name name, Semantics semantics) {
        return name.isQuoted() && semantics.has(Convention.FOLDS_NAMES) ? name.text() : name.folded();
    }
}
