package com.darkcollective.relix.engine.jdbc;

import com.darkcollective.relix.ast.Type;
import com.darkcollective.relix.ast.TypeKind;
import com.darkcollective.relix.ast.internal.literal.LiteralText;
import com.darkcollective.relix.ast.internal.literal.SpecialValues;
import java.math.BigDecimal;
import java.math.RoundingMode;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.util.HexFormat;
import org.jspecify.annotations.Nullable;

/** Takes a value from a driver. What does not fit its type is an error, where a driver's getter would make it fit. */
final class JdbcValues {
    private JdbcValues() {}

    static @Nullable Object read(ResultSet row, int position, Type type, Vendor vendor) throws SQLException {
        return switch (type.kind()) {
            case DATE, TIME, TIMESTAMP, TIMESTAMPTZ -> vendor.temporal(row, position, type);

            case INTERVAL -> convert(row.getString(position), type);
            default ->
                type.isOpaque() ? vendor.text(row, position, type) : convert(vendor.value(row, position, type), type);
        };
    }

    static @Nullable Object convert(@Nullable Object value, Type type) {
        if (value == null || (value instanceof Boolean && type.kind() == TypeKind.BOOLEAN)) {
            return value;
        }
        if (type.kind() == TypeKind.NULL) {
            throw new IllegalArgumentException(
                    "there is now a value, and there were none when the table was described");
        }
        if (value instanceof byte[]) {
            throw new IllegalArgumentException("a BLOB is not a valid " + type);
        }
        if (value instanceof Number number) {
            if (type.isFloatingPoint()) {
                return type.kind() == TypeKind.REAL ? (double) number.floatValue() : number.doubleValue();
            }
            if (type.isInteger() && (value instanceof Long || value instanceof Integer)) {
                return number.longValue();
            }
            if (type.isExactNumeric() && (value instanceof BigDecimal || Double.isFinite(number.doubleValue()))) {
                return exact(number, type);
            }
        }
        Object special = type.kind() == TypeKind.DECIMAL ? SpecialValues.parse(type, value.toString()) : null;
        return special != null ? special : LiteralText.parse(type, value.toString());
    }

    /** Bytes, as PostgreSQL spells a bytea. */
    static String bytea(byte[] bytes) {
        return "\\x" + HexFormat.of().formatHex(bytes);
    }

    private static Object exact(Number number, Type type) {
        BigDecimal decimal = number instanceof BigDecimal given ? given : new BigDecimal(number.toString());
        if (type.isInteger()) {
            return LiteralText.parse(type, decimal.stripTrailingZeros().toPlainString());
        }
        if (type.precision() > 0) {
            return decimal.setScale(type.scale(), RoundingMode.HALF_UP);
        }
        decimal = number instanceof Double ? decimal.stripTrailingZeros() : decimal;
        return decimal.scale() < 0 ? decimal.setScale(0) : decimal;
    }
}
