package com.darkcollective.relix.bench.execution;

import java.util.Locale;

/** What relix is told of the database. */
enum Facts {
    /** {@code --source}, so its statistics too. */
    SOURCE,
    /** {@code --schema}, with the indexes. */
    SCHEMA,
    /** {@code --schema}, without the indexes that the database has. */
    TABLES;

    @Override
    public String toString() {
        return name().toLowerCase(Locale.ROOT);
    }
}
