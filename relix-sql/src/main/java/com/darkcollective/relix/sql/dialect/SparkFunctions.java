package com.darkcollective.relix.sql.dialect;

/**
 * Spark's spellings of functions. Its FLOOR and CEIL of a double give a BIGINT, and from 2⁵² every double is whole. It
 * changes case by words and may lengthen a letter, as in ß to SS, so each letter is changed alone.
 */
final class SparkFunctions {
    static final Templates TEMPLATES = new Templates(Templates.COMMON, """
            Rand         0 RAND()
            Position     2 INSTR({0}, {1})
            StartsWith   2 STARTSWITH({0}, {1})
            Trim         2 TRIM(BOTH {1} FROM {0})
            LTrim        2 TRIM(LEADING {1} FROM {0})
            RTrim        2 TRIM(TRAILING {1} FROM {0})
            Left         2 LEFT({0}, CASE WHEN {1} < 0 THEN LENGTH({0}) + {1} ELSE {1} END)
            Right        2 RIGHT({0}, CASE WHEN {1} < 0 THEN LENGTH({0}) + {1} ELSE {1} END)
            Substr       3 CASE WHEN {1} = 0 THEN LEFT({0}, {2} - 1) WHEN {2} >= 0 THEN LEFT(CASE WHEN {1} > 0 THEN SUBSTR({0}, {1}) ELSE RIGHT({0}, -{1}) END, {2}) ELSE RIGHT(LEFT({0}, CASE WHEN {1} > 0 THEN {1} - 1 ELSE LENGTH({0}) + {1} END), -{2}) END
            RoundEven    1 BROUND({0})
            RoundEven    2 (BROUND({0} * POWER(10, {1})) / POWER(10, {1}))
            RoundAway    2 (ROUND({0} * POWER(10, {1})) / POWER(10, {1}))
            Floor.float  1 CASE WHEN ABS({0}) < 4503599627370496 THEN CAST(FLOOR({0}) AS DOUBLE) ELSE {0} END
            Ceil.float   1 CASE WHEN ABS({0}) < 4503599627370496 THEN CAST(CEIL({0}) AS DOUBLE) ELSE {0} END
            Trunc.float  1 ({0} - NANVL({0} % 1, 0))
            Trunc.float  2 (({0} * POWER(10, {1}) - NANVL({0} * POWER(10, {1}) % 1, 0)) / POWER(10, {1}))
            Lower        1 LOWER(TRANSLATE({0}, 'İΣ', 'iσ'))
            Upper        1 ARRAY_JOIN(TRANSFORM(SPLIT({0}, ''), c -> IF(LENGTH(UPPER(c)) = 1, UPPER(c), IF(LENGTH(INITCAP(c)) = 1, INITCAP(c), c))), '')
            Decade       1 FLOOR(YEAR({0}) / 10)
            Century      1 CASE WHEN YEAR({0}) > 0 THEN CEIL(YEAR({0}) / 100) ELSE CEIL(YEAR({0}) / 100) - 1 END
            Log2.fails   1 {0} <= 0
            EraYear      1 (YEAR({0}) - CAST(YEAR({0}) < 1 AS INTEGER))
            EraIsoYear   1 (EXTRACT(YEAROFWEEK FROM {0}) - CAST(EXTRACT(YEAROFWEEK FROM {0}) < 1 AS INTEGER))
            Trunc        1 CASE WHEN {0} < 0 THEN CEIL({0}) ELSE FLOOR({0}) END
            Trunc        2 CASE WHEN {0} < 0 THEN CEIL({0}, {1}) ELSE FLOOR({0}, {1}) END
            Sqrt         1 CASE WHEN {0} < 0 THEN RAISE_ERROR('sqrt is undefined here') ELSE SQRT({0}) END
            Ln           1 CASE WHEN {0} <= 0 THEN RAISE_ERROR('ln is undefined here') ELSE LN({0}) END
            Log10        1 CASE WHEN {0} <= 0 THEN RAISE_ERROR('log10 is undefined here') ELSE LOG10({0}) END
            Log          2 CASE WHEN {0} <= 0 AND {1} IS NOT NULL OR {1} <= 0 AND {0} IS NOT NULL THEN RAISE_ERROR('log is undefined here') ELSE LOG10({1}) / LOG10({0}) END
            Asin         1 CASE WHEN ABS({0}) > 1 THEN RAISE_ERROR('asin is undefined here') ELSE ASIN({0}) END
            Acos         1 CASE WHEN ABS({0}) > 1 THEN RAISE_ERROR('acos is undefined here') ELSE ACOS({0}) END
            IsoYear      1 EXTRACT(YEAROFWEEK FROM {0})
            Week         1 WEEKOFYEAR({0})
            DayOfWeek    1 (DAYOFWEEK({0}) - 1)
            IsoDayOfWeek 1 (WEEKDAY({0}) + 1)
            Second       1 EXTRACT(SECOND FROM {0})
            Epoch.DATE   1 (UNIX_DATE({0}) * 86400L)
            Epoch.TIMESTAMP   1 CAST({0} - TIMESTAMP_NTZ '1970-01-01 00:00:00' AS DECIMAL(20,6))
            Epoch.TIMESTAMPTZ 1 (UNIX_MICROS({0}) * 0.000001)
            Trunc.year    1 CAST(TRUNC(CAST({0} AS DATE), 'year') AS TIMESTAMP_NTZ)
            Trunc.quarter 1 CAST(TRUNC(CAST({0} AS DATE), 'quarter') AS TIMESTAMP_NTZ)
            Trunc.month   1 CAST(TRUNC(CAST({0} AS DATE), 'month') AS TIMESTAMP_NTZ)
            Trunc.week    1 CAST(TRUNC(CAST({0} AS DATE), 'week') AS TIMESTAMP_NTZ)
            Trunc.day     1 CAST(CAST({0} AS DATE) AS TIMESTAMP_NTZ)
            Trunc.hour    1 ({0} - MAKE_DT_INTERVAL(0, 0, MINUTE({0}), EXTRACT(SECOND FROM {0})))
            Trunc.minute  1 ({0} - MAKE_DT_INTERVAL(0, 0, 0, EXTRACT(SECOND FROM {0})))
            Trunc.second  1 ({0} - MAKE_DT_INTERVAL(0, 0, 0, EXTRACT(SECOND FROM {0}) % 1))
            """);

    private SparkFunctions() {}
}
