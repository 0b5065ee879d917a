package com.darkcollective.relix.engine.settings;

import java.nio.file.Path;
import java.util.Locale;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** How a source is named, and where it is said to be: at a URL, in a database's file, or in CSV and Parquet files. */
public final class SourceSyntax {
    /** A regular expression. */
    public static final String NAME = "[\\p{L}\\p{M}\\p{N}_-]+";

    private static final Pattern URL = Pattern.compile("(?i)jdbc:|[a-z][\\w+.-]+://");

    private SourceSyntax() {}

    public static boolean isUrl(String where) {
        return URL.matcher(where).lookingAt();
    }

    /** The URL of a DuckDB or SQLite file, which is known by its extension. Null for any other. */
    public static @Nullable String urlOf(Path file) {
        String name = file.toString().toLowerCase(Locale.ROOT);
        if (name.endsWith(".duckdb")) {
            return "jdbc:duckdb:" + file.toAbsolutePath();
        }
        return name.endsWith(".sqlite") || name.endsWith(".sqlite3") ? "jdbc:sqlite:" + file.toAbsolutePath() : null;
    }

    /** The variable of the environment that may hold a source's password. */
    public static String passwordVariable(String source) {
        return "RELIX_" + source.toUpperCase(Locale.ROOT).replace('-', '_') + "_PASSWORD";
    }
}
