package com.darkcollective.relix.testkit.sql;

import java.util.List;

/**
 * A table's name or a query, and the names of its columns.
 *
 * @param fenced values that fail only for rows that a fence in it keeps back, with {@code #} for its alias
 */
record RelationText(String text, List<String> columns, List<String> fenced) {
    RelationText(String text, List<String> columns) {
        this(text, columns, List.of());
    }

    RelationText withText(String other) {
        return new RelationText(other, columns, fenced);
    }
}
