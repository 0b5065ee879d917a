package com.darkcollective.relix.sql.dialect;

import java.util.EnumSet;
import java.util.Map;

/** SQLite 3.39 and later. */
public final class Sqlite extends Dialect {
    public Sqlite() {
        super("SQLite", EnumSet.of(Capability.FULL_JOIN_WITHOUT_EQUALITY, Capability.ROW_IN_SUBQUERY, Capability.MATERIALIZED, Capability.RECURSIVE_UNION), Map.of(Size.TABLES_IN_A_JOIN, 64, Size.SET_OPERATION_BRANCHES, 500, Size.EXPRESSION_DEPTH, 1_000));
    }

    @Override
    public boolean namesValues() {
        return false;
    }
}
