package com.darkcollective.relix.sql.dialect;

/** PostgreSQL's spellings of functions. {@code Name.exact} is the call that itself gives a NUMERIC. An infinite date has an infinite year, but no month. */
final class PostgreSqlFunctions {
    static final Templates TEMPLATES = new Templates(Templates.COMMON, """
            Trim         2 BTRIM({0}, {1})
            Substring    2 SUBSTR({0}, {1})
            Substring    3 SUBSTR({0}, {1}, {2})
            Substring.fails 3 -
            Substr       3 CASE WHEN {1} = 0 THEN LEFT({0}, GREATEST({2} - 1, 0 * {2})) WHEN {2} >= 0 THEN LEFT(CASE WHEN {1} > 0 THEN SUBSTR({0}, {1}) ELSE RIGHT({0}, -{1}) END, {2}) ELSE RIGHT(LEFT({0}, CASE WHEN {1} > 0 THEN {1} - 1 ELSE {1} END), -{2}) END
            Between      3 -
            RoundEven    1 ROUND({0})
            RoundEven    2 (ROUND({0} * POWER(10, {1})) / POWER(10, {1}))
            RoundAway    1 TRUNC(CAST({0} AS DOUBLE PRECISION) + SIGN({0}) * 0.49999999999999994)
            RoundAway    2 (TRUNC({0} * POWER(10, {1}) + SIGN({0}) * 0.49999999999999994) / POWER(10, {1}))
            Trunc.float  2 (TRUNC({0} * POWER(10, {1})) / POWER(10, {1}))
            Log          2 CAST(LOG(CAST({0} AS NUMERIC), CAST({1} AS NUMERIC)) AS DOUBLE PRECISION)
            Log.exact    2 LOG({0}, {1})
            Power.fails  2 -
            FiniteExp.fails 1 -
            Exp          1 CASE WHEN {0} > 709.782712893384 THEN {0} * CAST('Infinity' AS DOUBLE PRECISION) WHEN {0} < -745.1332191019411 THEN 0 ELSE EXP(CAST({0} AS DOUBLE PRECISION)) END
            IeeePower    2 CASE WHEN {0} < 0 AND {1} <> TRUNC({1}) THEN CAST('NaN' AS DOUBLE PRECISION) WHEN {0} = 0 AND {1} < 0 THEN CAST('Infinity' AS DOUBLE PRECISION) ELSE POWER(CAST({0} AS DOUBLE PRECISION), {1}) END
            Log2         1 CAST(LOG(2, CAST({0} AS NUMERIC)) AS DOUBLE PRECISION)
            Chr          1 CHR(CAST({0} AS INTEGER))
            FloatText    1 CASE WHEN ABS({0}) >= 1E15 AND ABS({0}) < 1E16 THEN REGEXP_REPLACE(CAST(CAST(CAST({0} AS TEXT) AS NUMERIC) AS TEXT), '(?<=^-?[0-9]+)$', '.0') ELSE REPLACE(LOWER(REGEXP_REPLACE(CAST({0} AS TEXT), '(?<=^-?[0-9]+)$', '.0')), 'infinity', 'inf') END
            RealText     1 CASE WHEN ABS({0}) >= 1E6 AND ABS({0}) < 1E16 THEN REGEXP_REPLACE(CAST(CAST(CAST({0} AS TEXT) AS NUMERIC) AS TEXT), '(?<=^-?[0-9]+)$', '.0') ELSE REPLACE(LOWER(REGEXP_REPLACE(CAST({0} AS TEXT), '(?<=^-?[0-9]+)$', '.0')), 'infinity', 'inf') END
            IntervalPart 2 CAST(DATE_PART({0}, {1}) AS BIGINT)
            Year         1 CAST(CASE WHEN EXTRACT(MONTH FROM {0}) IS NOT NULL THEN EXTRACT(YEAR FROM {0}) + CAST(EXTRACT(YEAR FROM {0}) < 0 AS INTEGER) END AS BIGINT)
            IsoYear      1 CAST(CASE WHEN EXTRACT(MONTH FROM {0}) IS NOT NULL THEN EXTRACT(ISOYEAR FROM {0}) + CAST(EXTRACT(ISOYEAR FROM {0}) < 0 AS INTEGER) END AS BIGINT)
            EraYear      1 CAST(CASE WHEN EXTRACT(MONTH FROM {0}) IS NOT NULL THEN EXTRACT(YEAR FROM {0}) END AS BIGINT)
            EraIsoYear   1 CAST(CASE WHEN EXTRACT(MONTH FROM {0}) IS NOT NULL THEN EXTRACT(ISOYEAR FROM {0}) END AS BIGINT)
            EraYear.exact    1 EXTRACT(YEAR FROM {0})
            EraIsoYear.exact 1 EXTRACT(ISOYEAR FROM {0})
            Decade       1 CAST(CASE WHEN EXTRACT(MONTH FROM {0}) IS NOT NULL THEN EXTRACT(DECADE FROM {0}) END AS BIGINT)
            Century      1 CAST(CASE WHEN EXTRACT(MONTH FROM {0}) IS NOT NULL THEN EXTRACT(CENTURY FROM {0}) END AS BIGINT)
            Decade.exact     1 EXTRACT(DECADE FROM {0})
            Century.exact    1 EXTRACT(CENTURY FROM {0})
            Quarter      1 CAST(EXTRACT(QUARTER FROM {0}) AS BIGINT)
            Month        1 CAST(EXTRACT(MONTH FROM {0}) AS BIGINT)
            Week         1 CAST(EXTRACT(WEEK FROM {0}) AS BIGINT)
            Day          1 CAST(EXTRACT(DAY FROM {0}) AS BIGINT)
            DayOfWeek    1 CAST(EXTRACT(DOW FROM {0}) AS BIGINT)
            IsoDayOfWeek 1 CAST(EXTRACT(ISODOW FROM {0}) AS BIGINT)
            DayOfYear    1 CAST(EXTRACT(DOY FROM {0}) AS BIGINT)
            Hour         1 CAST(EXTRACT(HOUR FROM {0} + INTERVAL '0') AS BIGINT)
            Minute       1 CAST(EXTRACT(MINUTE FROM {0} + INTERVAL '0') AS BIGINT)
            Second       1 EXTRACT(SECOND FROM {0} + INTERVAL '0')
            Epoch        1 EXTRACT(EPOCH FROM {0})
            CalendarDifference 2 (DATE_TRUNC('day', CAST({0} AS TIMESTAMP) - CAST({1} AS TIMESTAMP)) + ({0} - ({1} + DATE_TRUNC('day', CAST({0} AS TIMESTAMP) - CAST({1} AS TIMESTAMP)))))
            """);

    private PostgreSqlFunctions() {}
}
