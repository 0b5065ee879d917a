package com.darkcollective.relix.jdbc.wrapper;

import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.Reader;
import java.io.StringReader;
import java.lang.reflect.Array;
import java.sql.PreparedStatement;
import java.sql.SQLException;
import java.sql.Types;
import java.util.Calendar;
import java.util.Date;
import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** One call of a setter, with its value as it was then, so that it can be made again for any index. */
final class Binding {
    /** Longer arrays are mostly on their way into a table, and are not worth a copy. */
    private static final int MAX_COPIED_BYTES = 8192;

    /** What a stream held. Each use reads it anew. */
    private interface Content {
        Object open();
    }

    private final Call setter;

    /** The value to bind, which the application cannot change. */
    private final @Nullable Object kept;

    private final @Nullable Calendar calendar;
    private final boolean repeatable;

    private Binding(Call setter, @Nullable Object kept, boolean repeatable) {
        this.setter = setter;
        this.calendar =
                setter.arity() == 3 && setter.argument(2) instanceof Calendar given ? (Calendar) given.clone() : null;
        this.kept = kept;
        this.repeatable = repeatable;
    }

    /** Of a value that the real statement has taken. A stream is left to it, as is an object of an unknown class. */
    @SuppressWarnings("JavaUtilDate") // JDBC has them.
    static Binding observed(Call setter) {
        Object value = setter.argument(1);
        if (value == null || SetterTypes.isImmutable(value)) {
            return new Binding(setter, value, true);
        }
        if (value instanceof Date date) {
            return new Binding(setter, date.clone(), true);
        }
        return value instanceof byte[] bytes && bytes.length <= MAX_COPIED_BYTES
                ? new Binding(setter, bytes.clone(), true)
                : new Binding(setter, null, false);
    }

    /** Of a value that no statement has seen yet. A stream is read now. */
    static Binding captured(Call setter) throws SQLException {
        if (!(setter.argument(0) instanceof Integer index) || index < 1) {
            throw new SQLException("there is no parameter " + setter.argument(0), "07009");
        }
        Object value = Wrapped.bare(setter.argument(1));
        try {
            if (value instanceof InputStream stream) {
                byte[] bytes = stream.readNBytes(length(setter));
                return new Binding(setter, (Content) () -> new ByteArrayInputStream(bytes), true);
            }
            if (value instanceof Reader reader) {
                String text = read(reader, length(setter));
                return new Binding(setter, (Content) () -> new StringReader(text), true);
            }
        } catch (IOException e) {
            throw new SQLException("cannot read the stream of parameter " + index, "58030", e);
        }
        return new Binding(setter, copy(value), true);
    }

    /** The length that was given with a stream, which is not read further. */
    private static int length(Call setter) {
        int position = setter.name().equals("setObject") ? 3 : 2;
        return setter.arity() > position && setter.argument(position) instanceof Number given && given.longValue() >= 0
                ? (int) Math.min(given.longValue(), Integer.MAX_VALUE)
                : Integer.MAX_VALUE;
    }

    private static String read(Reader reader, int length) throws IOException {
        StringBuilder text = new StringBuilder();
        char[] buffer = new char[4096];
        while (text.length() < length) {
            int read = reader.read(buffer, 0, Math.min(buffer.length, length - text.length()));
            if (read < 0) {
                break;
            }
            text.append(buffer, 0, read);
        }
        return text.toString();
    }

    private static @Nullable Object copy(@Nullable Object value) {
        if (!(value instanceof Cloneable)) {
            return value;
        }
        if (!value.getClass().isArray()) {
            try {
                return value.getClass().getMethod("clone").invoke(value);
            } catch (ReflectiveOperationException notPublic) {
                return value;
            }
        }
        int length = Array.getLength(value);
        Object copy = Array.newInstance(value.getClass().getComponentType(), length);
        System.arraycopy(value, 0, copy, 0, length);
        if (copy instanceof Object[] elements) {
            for (int i = 0; i < length; i++) {
                Array.set(elements, i, copy(elements[i]));
            }
        }
        return copy;
    }

    Binding unrepeatable() {
        return new Binding(setter, null, false);
    }

    int index() {
        return (Integer) Objects.requireNonNull(setter.argument(0));
    }

    int type() {
        return repeatable ? SetterTypes.of(setter) : Types.OTHER;
    }

    List<Object> signature() {
        return List.of(index(), setter.name(), type(), kept == null ? Void.class : kept.getClass());
    }

    /** Not if the value has changed since it was set: some drivers then send the old one, and some the new. */
    boolean canRepeat() {
        return repeatable
                && Objects.deepEquals(kept, setter.argument(1))
                && (calendar == null
                        || (setter.argument(2) instanceof Calendar now
                                && now.getTimeZone().equals(calendar.getTimeZone())));
    }

    void bind(PreparedStatement statement, int index) throws SQLException {
        (calendar == null ? setter : setter.with(2, calendar))
                .with(0, index)
                .with(1, kept instanceof Content content ? content.open() : kept)
                .on(statement);
    }
}
