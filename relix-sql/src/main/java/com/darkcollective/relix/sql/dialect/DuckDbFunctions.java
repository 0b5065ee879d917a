package com.darkcollective.relix.sql.dialect;

/** How DuckDB spells the built-in functions. */
final class DuckDbFunctions {
    static final Templates TEMPLATES = new Templates(Dialect.COMMON_FUNCTIONS, """
            Substr       2 SUBSTR({0}, {1})
            RoundEven    1 ROUND_EVEN({0}, 0)
            RoundEven    2 ROUND_EVEN({0}, CAST({1} AS INTEGER))
            IsoDayOfWeek 1 ISODOW({0})
            Second       1 (MICROSECOND({0}) * 0.000001)
            EndsWith     2 ENDS_WITH({0}, {1})
            Chr          1 CHR(CAST({0} AS INTEGER))
            IntervalPart 2 DATE_PART({0}, {1})
            FloatText    1 CAST({0} AS VARCHAR)
            CastFloatToText 1 REPLACE(REPLACE(REGEXP_REPLACE(CAST({0} AS VARCHAR), '[.]0$', ''), 'inf', 'Infinity'), 'nan', 'NaN')
            """);

    private DuckDbFunctions() {}
}
