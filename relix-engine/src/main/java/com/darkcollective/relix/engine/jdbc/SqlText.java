package com.darkcollective.relix.engine.jdbc;

import com.darkcollective.relix.ast.Type;
import com.darkcollective.relix.ast.internal.Lists;

/** Names, constants and types, for the statements that are not written from a plan. */
public final class SqlText {
    private SqlText() {}

    /** A name as the standard quotes it. */
    public static String quoted(String name) {
        return '"' + name.replace("\"", "\"\"") + '"';
    }

    /** A string constant, as the standard spells it. */
    public static String literal(String text) {
        return "'" + text.replace("'", "''") + "'";
    }

    /** An enum as DuckDB declares it. */
    public static String enumeration(Type type) {
        return "ENUM(" + String.join(", ", Lists.map(type.labels(), SqlText::literal)) + ")";
    }
}
