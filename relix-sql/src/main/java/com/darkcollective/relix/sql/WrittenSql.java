package com.darkcollective.relix.sql;

import java.util.Collection;
import java.util.List;

/** A statement, and what its caller must know to run it. */
public final class WrittenSql {
    private final String text;
    private final List<Integer> parameters;
    private final List<String> warnings;

    WrittenSql(String text, List<Integer> parameters, Collection<String> warnings) {
        this.text = text;
        this.parameters = List.copyOf(parameters);
        this.warnings = List.copyOf(warnings);
    }

    /** The statement, without a closing semicolon. */
    public String text() {
        return text;
    }

    /** Which parameter of the query, from 1, to bind at each index of the statement. A plain {@code ?} has the index of its place in the text. A numbered placeholder keeps its number, so the list is then 1, 2 and so on up to the highest. */
    public List<Integer> parameters() {
        return parameters;
    }

    /** The target's size limits that the statement passes, and any way in which its errors differ from the query's. */
    public List<String> warnings() {
        return warnings;
    }

    @Override
    public String toString() {
        return text;
    }
}
