package com.darkcollective.relix.sql.dialect;

/**
 * SQLite's spellings of functions. A decimal's half, as in 1.005, may be held as a little less, so it is lifted by two
 * units in the last place before it is rounded. {@code Single} is Veltkamp's rounding of a double to 24 bits.
 */
final class SqliteFunctions {
    static final Templates TEMPLATES = new Templates(Templates.COMMON, """
            Rand         0 ((RANDOM() & 9007199254740991) / 9007199254740992.0)
            CurrentUser  0 -
            Position     2 INSTR({0}, {1})
            StartsWith   2 (INSTR({0}, {1}) = 1)
            Left         2 SUBSTR({0}, 1, CASE WHEN {1} < 0 THEN MAX(LENGTH({0}) + {1}, 0) ELSE {1} END)
            Right        2 SUBSTR({0}, CASE WHEN {1} < 0 THEN 1 - {1} ELSE MAX(LENGTH({0}) - {1}, 0) + 1 END)
            Substr       3 SUBSTR({0}, CASE WHEN {1} < 0 THEN MAX({1} + LENGTH({0}), 0) + 1 ELSE MIN({1}, LENGTH({0}) + 1) END, {2})
            Repeat       2 REPLACE(HEX(ZEROBLOB({1})) || SUBSTR({1}, 1, 0), '00', {0})
            LPad         2 SUBSTR(REPLACE(HEX(ZEROBLOB({1} - LENGTH({0}))), '00', ' ') || {0}, 1, MAX({1}, 0))
            LPad         3 SUBSTR(SUBSTR(REPLACE(HEX(ZEROBLOB({1})), '00', {2}), 1, MAX({1} - LENGTH({0}), 0)) || {0}, 1, MAX({1}, 0))
            RPad         2 SUBSTR({0} || REPLACE(HEX(ZEROBLOB({1})), '00', ' '), 1, MAX({1}, 0))
            RPad         3 SUBSTR({0} || REPLACE(HEX(ZEROBLOB({1})), '00', {2}), 1, MAX({1}, 0))
            Reverse      1 -
            SplitPart    3 -
            EndsWith     2 (SUBSTR({0}, LENGTH({0}) - LENGTH({1}) + 1) = {1})
            Ascii        1 CASE WHEN {0} = '' THEN 0 ELSE UNICODE({0}) END
            Chr          1 CASE WHEN {0} IS NOT NULL THEN CHAR({0}) END
            FloatText    1 LOWER(REPLACE(CAST({0} AS REAL), '.0e', 'e'))
            Round        2 CASE WHEN {1} < 0 THEN ROUND({0} / POWER(10, -{1})) * POWER(10, -{1}) ELSE ROUND({0} * 1.0000000000000004, {1}) END
            Round.fraction 2 ROUND({0} * 1.0000000000000004, {1})
            RoundAway    1 TRUNC({0} + SIGN({0}) * 0.49999999999999994)
            RoundAway    2 (TRUNC({0} * POWER(10, {1}) + SIGN({0}) * 0.49999999999999994) / POWER(10, {1}))
            Trunc.float  2 (TRUNC({0} * POWER(10, {1})) / POWER(10, {1}))
            Log          2 (LOG10({1}) / LOG10({0}))
            Log.fails    2 {0} <= 0 AND {1} IS NOT NULL OR {0} = 1 AND {1} IS NOT NULL OR {1} <= 0 AND {0} IS NOT NULL
            Log2.fails   1 {0} <= 0
            Log10.fails  1 {0} <= 0
            Ln.fails     1 {0} <= 0
            Sqrt.fails   1 {0} < 0
            Asin.fails   1 ABS({0}) > 1
            Acos.fails   1 ABS({0}) > 1
            RoundEven    1 CASE WHEN ABS({0} - TRUNC({0})) = 0.5 THEN 2 * ROUND({0} / 2.0) ELSE ROUND({0}) END
            RoundEven    2 -
            Trunc        2 CASE WHEN {1} < 0 THEN TRUNC({0} / POWER(10, -{1})) * POWER(10, -{1}) ELSE TRUNC({0} * POWER(10, {1}) * 1.0000000000000004) / POWER(10, {1}) END
            Trunc.fraction 2 (TRUNC({0} * POWER(10, {1}) * 1.0000000000000004) / POWER(10, {1}))
            Decade       1 (STRFTIME('%Y', {0}) / 10)
            Century      1 ((STRFTIME('%Y', {0}) + 99) / 100)
            EraYear      1 CAST(STRFTIME('%Y', {0}) AS INTEGER)
            EraIsoYear   1 CAST(STRFTIME('%G', {0}) AS INTEGER)
            Year         1 CAST(STRFTIME('%Y', {0}) AS INTEGER)
            IsoYear      1 CAST(STRFTIME('%G', {0}) AS INTEGER)
            Quarter      1 ((STRFTIME('%m', {0}) + 2) / 3)
            Month        1 CAST(STRFTIME('%m', {0}) AS INTEGER)
            Week         1 CAST(STRFTIME('%V', {0}) AS INTEGER)
            Day          1 CAST(STRFTIME('%d', {0}) AS INTEGER)
            DayOfWeek    1 CAST(STRFTIME('%w', {0}) AS INTEGER)
            IsoDayOfWeek 1 CAST(STRFTIME('%u', {0}) AS INTEGER)
            DayOfYear    1 CAST(STRFTIME('%j', {0}) AS INTEGER)
            Hour         1 CAST(STRFTIME('%H', {0}) AS INTEGER)
            Minute       1 CAST(STRFTIME('%M', {0}) AS INTEGER)
            Second       1 CASE WHEN INSTR({0}, ':') = 0 THEN 0 ELSE CAST(SUBSTR({0}, INSTR({0}, ':') + 4) AS REAL) END
            Epoch        1 (UNIXEPOCH(SUBSTR({0}, 1, 19)) + CAST(SUBSTR({0}, 20) AS REAL))
            Trunc.year    1 DATETIME({0}, 'start of year')
            Trunc.quarter 1 DATETIME({0}, 'start of month', -((STRFTIME('%m', {0}) - 1) % 3) || ' months')
            Trunc.month   1 DATETIME({0}, 'start of month')
            Trunc.week    1 DATETIME({0}, 'start of day', '-6 days', 'weekday 1')
            Trunc.day     1 DATETIME({0}, 'start of day')
            Trunc.hour    1 STRFTIME('%Y-%m-%d %H:00:00', {0})
            Trunc.minute  1 STRFTIME('%Y-%m-%d %H:%M:00', {0})
            Trunc.second  1 SUBSTR({0}, 1, 19)
            """);

    private SqliteFunctions() {}
}
