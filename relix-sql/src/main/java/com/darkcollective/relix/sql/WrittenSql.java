package com.darkcollective.relix.sql;

import java.util.Collection;
import java.util.Collections;
import java.util.List;
import java.util.Map;

/** A statement, and what its caller must know to run it. */
public final class WrittenSql {
    private final String text;
    private final List<Integer> parameters;
    private final Map<Integer, String> filterParameters;
    private final List<String> warnings;

    WrittenSql(
            String text, List<Integer> parameters, Map<Integer, String> filterParameters, Collection<String> warnings) {
        this.text = text;
        this.filterParameters = Collections.unmodifiableMap(filterParameters);
        this.parameters = List.copyOf(parameters);
        this.warnings = List.copyOf(warnings);
    }

    /** The statement, without a closing semicolon. */
    public String text() {
        return text;
    }

    /** Which parameter of the query, from 1, to bind at each index of the statement. A plain {@code ?} has the index of its place in the text. A numbered placeholder keeps its number, so the list is then 1, 2 and so on up to the highest. It is 0 where a row filter's parameter goes. */
    public List<Integer> parameters() {
        return parameters;
    }

    /** The name of the row filter's parameter to bind at each index of the statement, from 1, that has one. */
    public Map<Integer, String> filterParameters() {
        return filterParameters;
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
