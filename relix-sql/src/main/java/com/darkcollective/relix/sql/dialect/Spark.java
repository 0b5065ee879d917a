package com.darkcollective.relix.sql.dialect;

import java.util.EnumSet;
import java.util.Map;

/** Spark SQL 4. */
public final class Spark extends Dialect {
    public Spark() {
        super("Spark", EnumSet.of(Capability.LATERAL, Capability.BAG_SET_OPERATIONS, Capability.GROUPING_SETS, Capability.FULL_JOIN_WITHOUT_EQUALITY, Capability.SCALAR_SUBQUERY_CHECKS_ROWS), Map.of());
    }
}
