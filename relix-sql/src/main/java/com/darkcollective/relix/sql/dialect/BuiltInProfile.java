package com.darkcollective.relix.sql.dialect;

import com.darkcollective.relix.ast.Name;
import com.darkcollective.relix.sql.DialectProfile;
import com.darkcollective.relix.sql.SqlDialect;
import com.darkcollective.relix.sql.text.Lexicon;

/** The profile of an engine for which relix has restatements of its own, beyond what a template can say. */
public interface BuiltInProfile extends DialectProfile {
    static BuiltInProfile of(SqlDialect engine) {
        return switch (engine) {
            case DUCKDB -> DuckDbProfile.PROFILE;
            case POSTGRESQL -> PostgreSqlProfile.PROFILE;
            case SQLITE -> SqliteProfile.PROFILE;
            case SPARK -> SparkProfile.PROFILE;
            case MYSQL -> MySqlProfile.PROFILE;
        };
    }

    /** Those restatements, for one statement. */
    Dialect start();

    /** The most that the engine takes of something. */
    int limit(Lexicon.Size what);

    @Override
    default String identifier(Name name) {
        return Identifiers.isPlain(name) ? name.text() : Identifiers.quoted(name.text(), "\"");
    }

    @Override
    default String string(String text) {
        return Identifiers.quoted(text, "'");
    }
}
