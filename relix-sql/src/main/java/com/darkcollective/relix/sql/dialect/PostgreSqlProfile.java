package com.darkcollective.relix.sql.dialect;

import com.darkcollective.relix.ast.Name;
import com.darkcollective.relix.ast.Type;
import com.darkcollective.relix.sql.semantics.Convention;
import com.darkcollective.relix.sql.semantics.Semantics;
import java.util.EnumSet;
import java.util.List;

/** PostgreSQL 15 and later. */
public final class PostgreSqlProfile {
    public static final Semantics SEMANTICS = new Semantics(
            "PostgreSQL",
            EnumSet.of(
                    Convention.FOLDS_NAMES,
                    Convention.RECURSIVE_NAMES_REACH_BACK,
                    Convention.INNER_WITH_HIDES_RECURSION,
                    Convention.RADIX_PREFIXES,
                    Convention.SHORT_INSERTS,
                    Convention.NULL_SORTS_HIGH,
                    Convention.WIDENS_MERGED_COLUMNS,
                    Convention.CHEAPEST_CONJUNCT_FIRST,
                    Convention.EVALUATES_EACH_AGGREGATE,
                    Convention.DIVIDES_INTEGERS,
                    Convention.ZERO_DIVISOR_FAILS,
                    Convention.UNBOUNDED_DECIMALS,
                    Convention.DECIMAL_MATHEMATICS,
                    Convention.ROUNDS_INTEGERS_AS_DOUBLES,
                    Convention.NULLIF_HAS_COMPARED_TYPE,
                    Convention.SUMS_IN_SINGLE_PRECISION,
                    Convention.NTILE_IS_INTEGER,
                    Convention.SIZED_TEXT,
                    Convention.BACKSLASH_ESCAPES_LIKE,
                    Convention.SUBSTRING_PATTERNS,
                    Convention.BOOLEAN_AS_LETTER,
                    Convention.TRUNCATES_DATES_AS_INSTANTS),
            Name.of("public"),
            63,
            Type.NUMBER,
            "column",
            1,
            List.of());

    private PostgreSqlProfile() {}
}
