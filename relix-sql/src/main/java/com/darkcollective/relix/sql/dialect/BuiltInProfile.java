package com.darkcollective.relix.sql.dialect;

import com.darkcollective.relix.ast.Name;
import com.darkcollective.relix.sql.Construct;
import com.darkcollective.relix.sql.DialectProfile;
import com.darkcollective.relix.sql.SqlDialect;
import com.darkcollective.relix.sql.text.Lexicon;
import org.jspecify.annotations.Nullable;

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
    default int limit(Lexicon.Size what) {
        return Integer.MAX_VALUE;
    }

    @Override
    default @Nullable String spelling(Construct construct) {
        return switch (construct) {
            case LIMIT -> "LIMIT {0}";
            case LIMIT_AND_OFFSET -> "LIMIT {0} OFFSET {1}";
            case OFFSET -> "OFFSET {0}";
            default -> null;
        };
    }

    @Override
    default String identifier(Name name) {
        return Identifiers.isPlain(name) ? name.text() : Identifiers.quoted(name.text(), "\"");
    }

    @Override
    default String string(String text) {
        return Identifiers.quoted(text, "'");
    }
}
