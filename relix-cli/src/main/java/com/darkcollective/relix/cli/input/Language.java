package com.darkcollective.relix.cli.input;

import com.darkcollective.relix.sql.InputDialect;
import com.darkcollective.relix.sql.Sql;
import com.darkcollective.relix.sql.SqlDialect;
import com.darkcollective.relix.sql.SqlReader;
import java.util.Locale;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** What a text is written in. */
public enum Language {
    POSTGRESQL(InputDialect.POSTGRESQL, SqlDialect.POSTGRESQL),
    DUCKDB(InputDialect.DUCKDB, SqlDialect.DUCKDB),
    ALGEBRA(null, null);

    final @Nullable InputDialect dialect;
    private final @Nullable SqlDialect engine;

    Language(@Nullable InputDialect dialect, @Nullable SqlDialect engine) {
        this.dialect = dialect;
        this.engine = engine;
    }

    /** Whether this is the engine's own SQL. */
    public boolean isOf(SqlDialect target) {
        return engine == target;
    }

    /** For SQL that goes with a text in this language. */
    public SqlReader sqlReader() {
        return Sql.reader(Objects.requireNonNullElse(dialect, InputDialect.POSTGRESQL));
    }

    /** The dialect in which a query is first shown as SQL. */
    public SqlDialect shownAs() {
        return Objects.requireNonNullElse(engine, SqlDialect.POSTGRESQL);
    }

    /** The language of a file, given that this one was asked for. Its extension has the last word. */
    Language ofFile(String path) {
        String name = path.toLowerCase(Locale.ROOT);
        if (name.endsWith(".relix")) {
            return ALGEBRA;
        }
        return name.endsWith(".sql") && this == ALGEBRA ? POSTGRESQL : this;
    }
}
