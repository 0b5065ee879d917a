package com.darkcollective.relix.sql.dialect;

import com.darkcollective.relix.ast.Type;
import com.darkcollective.relix.ast.TypeKind;
import org.jspecify.annotations.Nullable;

/**
 * The casts that SQLite's CAST gets wrong: it truncates, reads a date as a number, and makes 0 of any text. In a
 * template {@code {0}} is the value and {@code {1}} raises an error. Null means that CAST is right.
 */
final class SqliteCasts {
    private SqliteCasts() {}

    static @Nullable String fromText(Type to) {
        String number = "CASE WHEN CAST({0} AS NUMERIC) = {0} THEN %s WHEN {0} IS NOT NULL THEN {1} END";
        return switch (to.kind()) {
            case SMALLINT, INTEGER, BIGINT ->
                number.formatted("CAST(IIF(CAST({0} AS INTEGER) = {0}, {0}, ROUND({0})) AS INTEGER)");
            case DECIMAL -> number.formatted(to.precision() == 0 ? "CAST({0} AS NUMERIC)" : rounded(to));
            case REAL, DOUBLE -> number.formatted("CAST({0} AS REAL)");
            case DATE ->
                "CASE WHEN DATE(TRIM({0})) = SUBSTR(TRIM({0}), 1, 10) THEN DATE(TRIM({0})) WHEN {0} IS NOT NULL THEN {1} END";
            case TIMESTAMP, TIMESTAMPTZ ->
                "CASE WHEN DATETIME({0}) IS NOT NULL AND DATE(SUBSTR({0}, 1, 10)) = SUBSTR({0}, 1, 10) AND {0} NOT GLOB '*:*[-+Z]*' THEN DATETIME(SUBSTR({0}, 1, 19)) || RTRIM(SUBSTR({0}, 20), '0.') WHEN {0} IS NOT NULL THEN {1} END";
            case TIME ->
                "CASE WHEN TIME({0}) IS NOT NULL THEN TIME(SUBSTR({0}, 1, 8)) || RTRIM(SUBSTR({0}, 9), '0.') WHEN {0} IS NOT NULL THEN {1} END";
            case BOOLEAN ->
                "CASE WHEN LOWER(TRIM({0})) IN ('t', 'true', 'y', 'yes', 'on', '1') THEN TRUE WHEN LOWER(TRIM({0})) IN ('f', 'false', 'n', 'no', 'off', '0') THEN FALSE WHEN {0} IS NOT NULL THEN {1} END";
            default -> null;
        };
    }

    static @Nullable String between(Type from, Type to) {
        return switch (to.kind()) {
            case SMALLINT, INTEGER, BIGINT ->
                from.isFloatingPoint()
                        ? "CAST(CASE WHEN ABS({0} - TRUNC({0})) = 0.5 THEN 2 * ROUND({0} / 2.0) ELSE ROUND({0}) END AS INTEGER)"
                        : from.kind() == TypeKind.DECIMAL ? "CAST(ROUND({0}) AS INTEGER)" : "{0}";
            case DECIMAL ->
                (to.precision() == 0
                                || (from.isExactNumeric()
                                        && from.alwaysCastsTo(to)
                                        && !from.equals(Type.NUMBER)
                                        && from.scale() <= to.scale())
                                || from.isInteger())
                        ? "{0}"
                        : rounded(to);
            case BOOLEAN -> "({0} <> 0)";
            case DATE -> "SUBSTR({0}, 1, 10)";
            case TIME -> "SUBSTR({0}, 12)";
            case TIMESTAMP, TIMESTAMPTZ -> from.equals(Type.DATE) ? "DATETIME({0})" : "{0}";
            case STRING ->
                from.equals(Type.TIMESTAMPTZ)
                        ? "({0} || '+00')"
                        : from.equals(Type.BOOLEAN)
                                ? "CASE {0} WHEN TRUE THEN 'true' WHEN FALSE THEN 'false' END"
                                : from.kind() == TypeKind.DECIMAL && from.precision() > 0
                                        ? "CASE WHEN {0} IS NOT NULL THEN PRINTF('%." + from.scale() + "f', {0}) END"
                                        : null;
            default -> null;
        };
    }

    /** A half, as in 1.005, may be held as a little less. The factor lifts it, and moves no other digit. */
    private static String rounded(Type to) {
        return "ROUND({0} * 1.0000000000000004, " + to.scale() + ")";
    }
}
