package com.darkcollective.relix.jdbc.federation;

import com.darkcollective.relix.ast.Type;
import com.darkcollective.relix.ast.TypeKind;
import com.darkcollective.relix.ast.internal.literal.LiteralText;
import com.darkcollective.relix.ast.operand.LiteralOperand;
import java.sql.Date;
import java.sql.SQLException;
import java.sql.Time;
import java.sql.Timestamp;
import java.sql.Types;
import java.time.Instant;
import java.time.LocalDateTime;
import java.time.OffsetDateTime;
import java.time.ZonedDateTime;
import java.util.ArrayList;
import java.util.Calendar;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.UUID;
import java.util.concurrent.ConcurrentHashMap;
import org.jspecify.annotations.Nullable;

/** The values that have been set for a statement, as a federation takes them. */
final class Parameters {
    /** A {@link Timestamp} is both, and the parameter's type says which is meant. */
    private record Moment(LocalDateTime local, Instant instant) {
        Object as(Type type) {
            return type.kind() == TypeKind.TIMESTAMPTZ ? instant : local;
        }
    }

    private final Map<Integer, Optional<Object>> values = new ConcurrentHashMap<>();

    void set(int index, @Nullable Object value, @Nullable Calendar calendar) throws SQLException {
        if (index < 1) {
            throw new SQLException("there is no parameter " + index, "07009");
        }
        values.put(index, value == null ? Optional.empty() : Optional.of(held(value, calendar)));
    }

    void clear() {
        values.clear();
    }

    /** The values for parameters of these types. */
    List<@Nullable Object> of(List<Type> types) throws SQLException {
        for (int index : values.keySet()) {
            Faults.at(types, index, "parameter");
        }
        List<@Nullable Object> all = new ArrayList<>();
        for (Type type : types) {
            Optional<Object> given = values.get(all.size() + 1);
            if (given == null) {
                throw new SQLException("parameter " + (all.size() + 1) + " has no value", "07001");
            }
            Object value = given.orElse(null);
            if (value instanceof Moment moment) {
                value = moment.as(type);
            }
            if (value instanceof byte[] bytes) {
                if (!Bytes.areOf(type)) {
                    throw Faults.unsupported(
                            "giving bytes to parameter " + (all.size() + 1) + ", which is not known to be binary,");
                }
                value = Bytes.text(bytes, type);
            }
            all.add(value);
        }
        return all;
    }

    private static Object held(Object value, @Nullable Calendar calendar) throws SQLException {
        if (value instanceof Timestamp timestamp) {
            return new Moment(LegacyTimes.local(timestamp, calendar), timestamp.toInstant());
        }
        if (value instanceof Date date) {
            return LegacyTimes.local(date, calendar).toLocalDate();
        }
        if (value instanceof Time time) {
            return LegacyTimes.local(time, calendar).toLocalTime();
        }
        if (value instanceof java.util.Date moment) {
            return held(Timestamp.from(moment.toInstant()), calendar);
        }
        if (value instanceof ZonedDateTime zoned) {
            return zoned.toInstant();
        }
        if (value instanceof byte[] bytes) {
            return bytes.clone();
        }
        if (value instanceof UUID || value instanceof Character) {
            return value.toString();
        }
        try {
            return Objects.requireNonNull(
                    value instanceof Float ? value : LiteralOperand.of(value).value());
        } catch (IllegalArgumentException noType) {
            throw Faults.unsupported("a parameter of " + value.getClass());
        }
    }

    /** A value as the {@link Types} code asks for it. */
    static Object converted(Object value, int code) throws SQLException {
        Type target = JdbcType.typeOf(code);
        if (target == null || value instanceof byte[]) {
            return value;
        }
        Object held = held(value, null);
        if (held instanceof Moment moment) {
            held = moment.as(target);
        }
        if (code == Types.TIMESTAMP
                && (value instanceof Timestamp || value instanceof Instant || value instanceof OffsetDateTime)) {
            return value;
        }
        LiteralOperand given = LiteralOperand.of(held);
        if (held instanceof Number number && target.isInteger()) {
            return Values.whole(number, given.type(), Long.MIN_VALUE, Long.MAX_VALUE);
        }
        if (held instanceof LocalDateTime local && code == Types.TIME) {
            return local.toLocalTime();
        }
        Object read = Values.parse(target, LiteralText.format(given.type(), Objects.requireNonNull(given.value())));
        return code == Types.REAL ? (Object) ((Number) read).floatValue() : read;
    }
}
