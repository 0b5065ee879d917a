package com.darkcollective.relix.jdbc.federation;

import com.darkcollective.relix.ast.Type;
import java.math.BigDecimal;
import java.sql.Date;
import java.sql.Time;
import java.sql.Timestamp;
import java.sql.Types;
import java.time.OffsetDateTime;
import java.util.List;
import java.util.UUID;
import org.jspecify.annotations.Nullable;

/**
 * A type as JDBC describes it.
 *
 * @param code one of {@link Types}
 * @param name as a query would write it
 * @param precision 0 if there is no limit, or none is known
 */
record JdbcType(int code, String name, Class<?> javaClass, int precision, int scale) {
    /** One of each kind that every federation has. */
    static final List<Type> COMMON = List.of(
            Type.BOOLEAN,
            Type.SMALLINT,
            Type.INTEGER,
            Type.BIGINT,
            Type.NUMBER,
            Type.REAL,
            Type.DOUBLE,
            Type.STRING,
            Type.BPCHAR,
            Type.DATE,
            Type.TIME,
            Type.TIMESTAMP,
            Type.TIMESTAMPTZ,
            Type.INTERVAL,
            Type.UUID);

    static JdbcType of(Type type) {
        return switch (type.kind()) {
            case BOOLEAN -> new JdbcType(Types.BOOLEAN, "boolean", Boolean.class, 1, 0);
            case SMALLINT -> new JdbcType(Types.SMALLINT, "smallint", Integer.class, 5, 0);
            case INTEGER -> new JdbcType(Types.INTEGER, "integer", Integer.class, 10, 0);
            case BIGINT -> new JdbcType(Types.BIGINT, "bigint", Long.class, 19, 0);
            case DECIMAL -> new JdbcType(Types.NUMERIC, "numeric", BigDecimal.class, type.precision(), type.scale());
            case REAL -> new JdbcType(Types.REAL, "real", Float.class, 9, 0);
            case DOUBLE -> new JdbcType(Types.DOUBLE, "double precision", Double.class, 17, 0);
            case STRING, NULL, UNRESOLVED -> new JdbcType(Types.VARCHAR, "text", String.class, 0, 0);
            case CHAR -> new JdbcType(Types.CHAR, "char", String.class, type.precision(), 0);
            case DATE -> new JdbcType(Types.DATE, "date", Date.class, 10, 0);
            case TIME -> new JdbcType(Types.TIME, "time", Time.class, 15, 6);
            case TIMESTAMP -> new JdbcType(Types.TIMESTAMP, "timestamp", Timestamp.class, 26, 6);
            case TIMESTAMPTZ -> new JdbcType(Types.TIMESTAMP_WITH_TIMEZONE, "timestamptz", OffsetDateTime.class, 29, 6);
            case INTERVAL -> new JdbcType(Types.OTHER, "interval", String.class, 0, 0);
            case UUID -> new JdbcType(Types.OTHER, "uuid", UUID.class, 36, 0);
            case OTHER, JSON, ARRAY, RECORD, ENUM, DOMAIN ->
                Bytes.areOf(type)
                        ? new JdbcType(Types.VARBINARY, type.name(), byte[].class, 0, 0)
                        : new JdbcType(Types.OTHER, type.name(), String.class, 0, 0);
        };
    }

    /** The type for one of {@link Types}, or null if only a value or its use can tell. */
    static @Nullable Type typeOf(int code) {
        return switch (code) {
            case Types.OTHER -> null;
            case Types.BIT -> Type.BOOLEAN;
            case Types.TINYINT -> Type.SMALLINT;
            case Types.DECIMAL -> Type.NUMBER;
            case Types.FLOAT -> Type.DOUBLE;
            case Types.CHAR, Types.NCHAR, Types.NVARCHAR, Types.LONGVARCHAR, Types.LONGNVARCHAR -> Type.STRING;
            default ->
                COMMON.stream()
                        .filter(type -> of(type).code == code)
                        .findFirst()
                        .orElse(null);
        };
    }

    boolean isNumber() {
        return Number.class.isAssignableFrom(javaClass);
    }

    boolean isText() {
        return javaClass == String.class;
    }
}
