package com.darkcollective.relix.sql.dialect;

import com.darkcollective.relix.ast.Name;
import com.darkcollective.relix.ast.Type;
import com.darkcollective.relix.sql.semantics.Convention;
import com.darkcollective.relix.sql.semantics.Semantics;
import java.util.EnumSet;
import java.util.List;

/** DuckDB 1.5. */
public final class DuckDbProfile {
    public static final Semantics SEMANTICS = new Semantics(
            "DuckDB",
            EnumSet.of(
                    Convention.NAMES_COLUMNS_BY_TEXT,
                    Convention.NUMBERS_REPEATED_COLUMNS,
                    Convention.REUSES_ALIASES,
                    Convention.LATERAL_BY_DEFAULT,
                    Convention.FROM_FIRST,
                    Convention.DOUBLE_EQUALS,
                    Convention.POSTFIX_NOT_NULL,
                    Convention.TRAILING_COMMAS,
                    Convention.PLURAL_UNITS,
                    Convention.MACROS,
                    Convention.MERGES_COLUMNS_IN_PLACE,
                    Convention.ROWS_ARE_STRUCTS,
                    Convention.BETWEEN_EVALUATES_ONCE,
                    Convention.CASTS_LAG_DEFAULT,
                    Convention.KEEPS_SINGLE_PRECISION,
                    Convention.FLOAT_IS_REAL,
                    Convention.ROUNDS_TEXT_TO_INTEGERS,
                    Convention.SHOWS_FLOATING_POINT,
                    Convention.IEEE_POWERS,
                    Convention.ROUNDS_HALF_AWAY,
                    Convention.AVERAGES_IN_FLOATING_POINT,
                    Convention.CAPITAL_SHARP_S,
                    Convention.SUBSTRING_FROM_THE_END,
                    Convention.LENIENT_SPLIT_PART,
                    Convention.SUBTRACTS_INSTANTS_BY_CALENDAR,
                    Convention.INTEGER_DATE_FIELDS),
            Name.of("main"),
            Integer.MAX_VALUE,
            Type.decimal(18, 3),
            "col",
            0,
            List.of(
                    List.of("+", ""),
                    List.of("mon", "month"),
                    List.of("-1 years", "-1 year"),
                    List.of("-1 months", "-1 month"),
                    List.of("-1 days", "-1 day")));

    private DuckDbProfile() {}
}
