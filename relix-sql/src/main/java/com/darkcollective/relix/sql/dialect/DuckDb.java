package com.darkcollective.relix.sql.dialect;

import java.util.EnumSet;
import java.util.Map;

/** DuckDB 1.5. */
public final class DuckDb extends Dialect {
    public DuckDb() {
        super("DuckDB", EnumSet.complementOf(EnumSet.of(Capability.ROW_IN_SUBQUERY)), Map.of(Size.EXPRESSION_DEPTH, 1_000));
    }
}
