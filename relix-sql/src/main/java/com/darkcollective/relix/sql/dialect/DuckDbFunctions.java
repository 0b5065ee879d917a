package com.darkcollective.relix.sql.dialect;

/** How DuckDB spells the built-in functions. Its UPPER turns ß into ẞ, so a noncharacter stands in for that letter. */
final class DuckDbFunctions {
    static final Templates TEMPLATES = new Templates(Templates.COMMON, """
            Substr       2 SUBSTR({0}, {1})
            RoundEven    1 ROUND_EVEN({0}, 0)
            RoundEven    2 ROUND_EVEN({0}, CAST({1} AS INTEGER))
            IsoDayOfWeek 1 ISODOW({0})
            Second       1 (MICROSECOND({0}) * 0.000001)
            EndsWith     2 ENDS_WITH({0}, {1})
            Chr          1 CHR(CAST({0} AS INTEGER))
            IntervalPart 2 DATE_PART({0}, {1})
            IntegerText  1 REGEXP_REPLACE({0}, '([.eE].*)', '\\1 (not an integer)')
            FloatText    1 CAST({0} AS VARCHAR)
            RealText     1 CAST({0} AS VARCHAR)
            EraYear      1 (YEAR({0}) - CAST(YEAR({0}) < 1 AS INTEGER))
            EraIsoYear   1 (ISOYEAR({0}) - CAST(ISOYEAR({0}) < 1 AS INTEGER))
            CalendarDifference 2 ({0} - {1})
            Decade       1 CAST(FLOOR(YEAR({0}) / 10) AS BIGINT)
            Capitals     1 UPPER({0})
            Upper        1 REPLACE(UPPER(REPLACE({0}, 'ß', CHR(64976))), CHR(64976), 'ß')
            LPad.empty   3 LPAD({0}, CASE WHEN {2} = '' AND {1} > LENGTH({0}) THEN CAST(LENGTH({0}) AS INTEGER) ELSE CAST({1} AS INTEGER) END, {2})
            RPad.empty   3 RPAD({0}, CASE WHEN {2} = '' AND {1} > LENGTH({0}) THEN CAST(LENGTH({0}) AS INTEGER) ELSE CAST({1} AS INTEGER) END, {2})
            SplitPart.empty 3 CASE WHEN {1} = '' AND {2} IN (1, -1) THEN {0} WHEN {1} = '' AND {2} <> 0 THEN LEFT({0}, 0) ELSE SPLIT_PART({0}, {1}, {2}) END
            SplitPart.fails 3 {2} = 0 AND {0} IS NOT NULL AND {1} IS NOT NULL
            """);

    private DuckDbFunctions() {}
}
