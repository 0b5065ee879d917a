package com.darkcollective.relix.cli.input;

import java.util.Locale;

/** What a text is written in. */
public enum Language {
    POSTGRESQL,
    DUCKDB,
    ALGEBRA;

    /** The language of a file, given that this one was asked for. Its extension has the last word. */
    Language ofFile(String path) {
        String name = path.toLowerCase(Locale.ROOT);
        if (name.endsWith(".relix")) {
            return ALGEBRA;
        }
        return name.endsWith(".sql") && this == ALGEBRA ? POSTGRESQL : this;
    }
}
