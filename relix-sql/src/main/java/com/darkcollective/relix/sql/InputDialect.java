package com.darkcollective.relix.sql;

import com.darkcollective.relix.sql.dialect.DuckDbProfile;
import com.darkcollective.relix.sql.dialect.PostgreSqlProfile;
import com.darkcollective.relix.sql.semantics.Semantics;

/** Whose meaning a text of SQL has. A plan records the outcome, and so belongs to no dialect. */
public enum InputDialect {
    POSTGRESQL(PostgreSqlProfile.SEMANTICS),
    DUCKDB(DuckDbProfile.SEMANTICS);

    @SuppressWarnings("ImmutableEnumChecker") // Never changed, nor handed out.
    final Semantics semantics;

    InputDialect(Semantics semantics) {
        this.semantics = semantics;
    }
}
