package com.darkcollective.relix.analysis.binding;

import com.darkcollective.relix.ast.Name;
import com.darkcollective.relix.ast.Predicate;
import com.darkcollective.relix.ast.script.Table;

/**
 * A condition on every use of a table. A scan that has been given it reads {@code mark}, a private twin of the table,
 * so binding that plan again does not add the condition twice. No text can name the twin.
 */
public record RowFilter(Table mark, Predicate condition) {
    /** The twin, if it is still one of this table. Otherwise the table, whose scan a later binding filters again. */
    Table marked(Table table) {
        boolean alike = mark.name().equals(table.name())
                && mark.columns().equals(table.columns())
                && mark.uniqueKeys().equals(table.uniqueKeys())
                && mark.rows().equals(table.rows());
        return alike ? mark : table;
    }

    /** By name, so that declaring the table anew does not shed its filter. */
    boolean guards(Table table) {
        Name schema = mark.name().schema();
        return mark.name().name().matches(table.name().name())
                && (schema == null
                        || table.name().schema() == null
                        || schema.matches(table.name().schema()));
    }
}
