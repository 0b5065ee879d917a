package com.darkcollective.relix.jdbc.wrapper;

import static java.util.Map.entry;

import java.io.InputStream;
import java.io.Reader;
import java.math.BigDecimal;
import java.math.BigInteger;
import java.sql.JDBCType;
import java.sql.Time;
import java.sql.Timestamp;
import java.sql.Types;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.time.LocalTime;
import java.time.OffsetDateTime;
import java.time.OffsetTime;
import java.util.Map;
import java.util.UUID;
import org.jspecify.annotations.Nullable;

/** The {@link Types} code that a setter binds its value as, by JDBC's standard mapping. */
final class SetterTypes {
    private static final Map<Class<?>, Integer> IMMUTABLE = Map.ofEntries(
            entry(Boolean.class, Types.BOOLEAN),
            entry(Byte.class, Types.TINYINT),
            entry(Short.class, Types.SMALLINT),
            entry(Integer.class, Types.INTEGER),
            entry(Long.class, Types.BIGINT),
            entry(Float.class, Types.REAL),
            entry(Double.class, Types.DOUBLE),
            entry(BigDecimal.class, Types.NUMERIC),
            entry(BigInteger.class, Types.NUMERIC),
            entry(String.class, Types.VARCHAR),
            entry(LocalDate.class, Types.DATE),
            entry(LocalTime.class, Types.TIME),
            entry(LocalDateTime.class, Types.TIMESTAMP),
            entry(OffsetTime.class, Types.TIME_WITH_TIMEZONE),
            entry(OffsetDateTime.class, Types.TIMESTAMP_WITH_TIMEZONE),
            entry(UUID.class, Types.OTHER));

    private static final Map<Class<?>, Integer> MUTABLE = Map.of(
            byte[].class, Types.VARBINARY,
            java.sql.Date.class, Types.DATE,
            Time.class, Types.TIME,
            Timestamp.class, Types.TIMESTAMP);

    private SetterTypes() {}

    static boolean isImmutable(Object value) {
        return IMMUTABLE.containsKey(value.getClass());
    }

    static int of(Call setter) {
        return switch (setter.name()) {
            case "setNull" -> code(setter.argument(1));
            case "setObject" -> setter.arity() > 2 ? code(setter.argument(2)) : ofValue(setter.argument(1));
            case "setString", "setNString", "setCharacterStream", "setNCharacterStream", "setAsciiStream" ->
                Types.VARCHAR;
            case "setBytes", "setBinaryStream" -> Types.VARBINARY;
            case "setBigDecimal" -> Types.NUMERIC;
            case "setDate" -> Types.DATE;
            case "setTime" -> Types.TIME;
            case "setTimestamp" -> Types.TIMESTAMP;
            // PostgreSQL binds these as the number of a large object.
            case "setBlob", "setClob", "setNClob" -> Types.OTHER;
            default -> ofValue(setter.argument(1));
        };
    }

    private static int code(@Nullable Object type) {
        if (type instanceof JDBCType standard) {
            return standard.getVendorTypeNumber();
        }
        return type instanceof Integer code ? code : Types.OTHER;
    }

    private static int ofValue(@Nullable Object value) {
        if (value instanceof InputStream) {
            return Types.VARBINARY;
        }
        if (value instanceof Reader) {
            return Types.VARCHAR;
        }
        return value == null
                ? Types.OTHER
                : IMMUTABLE.getOrDefault(value.getClass(), MUTABLE.getOrDefault(value.getClass(), Types.OTHER));
    }
}
