package com.darkcollective.relix.sql.dialect;

/** How DuckDB spells the built-in functions. Its UPPER turns ß into ẞ, so a noncharacter stands in for that letter. */
final class DuckDbFunctions {
    static final Templates TEMPLATES =
            new Templates(Templates.COMMON, """
            Substr       2 SUBSTR({0}, {1})
            RoundEven    1 ROUND_EVEN({0}, 0)
            RoundEven    2 ROUND_EVEN({0}, CAST({1} AS INTEGER))
            IsoDayOfWeek 1 ISODOW({0})
            Second       1 (MICROSECOND({0}) * 0.000001)
            EndsWith     2 ENDS_WITH({0}, {1})
            Chr          1 CHR(CAST({0} AS INTEGER))
            IntervalPart 2 DATE_PART({0}, {1})
            IntegerText  1 REGEXP_REPLACE({0}, '([.eE].*)', '\\1 (not an integer)')
            MaskedAddress 1 REGEXP_REPLACE(REGEXP_REPLACE({0}, '^[^/:]+$', '\\0/32'), '^[^/]+$', '\\0/128')
            FloatText    1 CAST({0} AS VARCHAR)
            RealText     1 CAST({0} AS VARCHAR)
            EraYear      1 (YEAR({0}) - CAST(YEAR({0}) < 1 AS INTEGER))
            EraIsoYear   1 (ISOYEAR({0}) - CAST(ISOYEAR({0}) < 1 AS INTEGER))
            CalendarDifference 2 ({0} - {1})
            Elapsed      2 (TIMEZONE('UTC', {0}) - TIMEZONE('UTC', {1}))
            Decade       1 CAST(FLOOR(YEAR({0}) / 10) AS BIGINT)
            Text.INTERVAL 1 REGEXP_REPLACE(REGEXP_REPLACE(REPLACE(CAST({0} AS VARCHAR), 'month', 'mon'), '(-1 [a-z]+?)s?( |$)', '\\1s\\2', 'g'), '(-[0-9]+ [a-z]+ )([0-9])', '\\1+\\2', 'g')
            Let          2 LIST_TRANSFORM([{0}], lambda drawn: {1})[1]
            Capitals     1 UPPER({0})
            Upper        1 REPLACE(UPPER(REPLACE({0}, 'ß', CHR(64976))), CHR(64976), 'ß')
            LPad.empty   3 LPAD({0}, CASE WHEN {2} = '' AND {1} > LENGTH({0}) THEN CAST(LENGTH({0}) AS INTEGER) ELSE CAST({1} AS INTEGER) END, {2})
            RPad.empty   3 RPAD({0}, CASE WHEN {2} = '' AND {1} > LENGTH({0}) THEN CAST(LENGTH({0}) AS INTEGER) ELSE CAST({1} AS INTEGER) END, {2})
            SplitPart.empty 3 CASE WHEN {1} = '' AND {2} IN (1, -1) THEN {0} WHEN {1} = '' AND {2} <> 0 THEN LEFT({0}, 0) ELSE SPLIT_PART({0}, {1}, {2}) END
            SplitPart.fails 3 {2} = 0 AND {0} IS NOT NULL AND {1} IS NOT NULL
            """, "Text.DOUBLE 1 " + floatingText(15), "Text.REAL 1 " + floatingText(6));

    private DuckDbFunctions() {}

    /** PostgreSQL's text of a number, which has an exponent from this power of ten. DuckDB's has none below 10¹⁶. */
    private static String floatingText(int exponent) {
        return "CASE WHEN ABS({0}) >= 1E" + exponent
                + " AND STRPOS(CAST(ABS({0}) AS VARCHAR), 'e') = 0 AND ISFINITE({0})"
                + " THEN REGEXP_REPLACE(RTRIM(REPLACE(CAST({0} AS VARCHAR), '.', ''), '0'), '([0-9])([0-9])', '\\1.\\2')"
                + " || PRINTF('e+%02d', STRPOS(CAST(ABS({0}) AS VARCHAR), '.') - 2)"
                + " ELSE REPLACE(REPLACE(REGEXP_REPLACE(CAST({0} AS VARCHAR), '[.]0$|^-(nan)', '\\1'), 'inf', 'Infinity'), 'nan', 'NaN') END";
    }
}
