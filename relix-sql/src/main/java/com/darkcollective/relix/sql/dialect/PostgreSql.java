package com.darkcollective.relix.sql.dialect;

import java.util.EnumSet;
import java.util.Map;

/** PostgreSQL 15. */
public final class PostgreSql extends Dialect {
    public PostgreSql() {
        super("PostgreSQL", EnumSet.complementOf(EnumSet.of(Capability.FULL_JOIN_WITHOUT_EQUALITY)), Map.of(Size.OUTPUT_COLUMNS, 1_664));
    }
}
