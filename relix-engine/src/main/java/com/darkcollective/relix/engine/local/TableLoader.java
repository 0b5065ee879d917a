package com.darkcollective.relix.engine.local;

import com.darkcollective.relix.ast.Interval;
import com.darkcollective.relix.ast.Type;
import com.darkcollective.relix.ast.TypeKind;
import com.darkcollective.relix.ast.script.TableColumn;
import com.darkcollective.relix.engine.jdbc.Link;
import com.darkcollective.relix.engine.jdbc.SqlText;
import java.math.BigDecimal;
import java.sql.SQLException;
import java.time.Instant;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.time.LocalTime;
import java.time.ZoneOffset;
import java.time.temporal.ChronoField;
import java.util.List;
import java.util.Objects;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import org.duckdb.DuckDBAppender;
import org.duckdb.DuckDBConnection;
import org.jspecify.annotations.Nullable;

/**
 * Streams rows into a new table of the embedded DuckDB. What its Appender cannot take goes in as text, and is converted
 * once all rows are there. An unbounded decimal stays text, which the {@link DecimalFunctions} compute with.
 */
public final class TableLoader {
    private static final int MOST_DIGITS = 38;

    /** DuckDB multiplies decimals of up to 18 digits within 18 digits, where other engines widen them. */
    private static final int LEAST_DIGITS = 19;

    /** Only the MAX and MIN that stand for an infinity are further than this from 1970. */
    private static final long INFINITE_SECONDS = 1L << 54;

    private static final Pattern TYPE_NAME = Pattern.compile("(?:(\\w+|\"[^\"]+\")\\.)?(\\w+|\"[^\"]+\")");

    private final Link duckDb;
    private final LocalTable target;
    private final List<TableColumn> columns;
    private final DuckDBAppender appender;

    public TableLoader(Link duckDb, LocalTable target) {
        this.duckDb = duckDb;
        this.target = target;
        this.columns = target.table().columns();
        duckDb.execute(columns.stream()
                .map(column -> SqlText.quoted(column.name().text()) + " " + declared(column.type()))
                .collect(Collectors.joining(", ", "CREATE TABLE " + SqlText.quoted(target.name()) + " (", ")")));
        this.appender = duckDb.attempt(
                () -> duckDb.connection().unwrap(DuckDBConnection.class).createAppender(target.name()));
    }

    public static String declared(Type type) {
        return switch (type.kind()) {
            case DECIMAL ->
                isBounded(type)
                        ? "DECIMAL(" + Math.max(LEAST_DIGITS, type.precision()) + "," + type.scale() + ")"
                        : "VARCHAR";
            case STRING, CHAR, INTERVAL -> "VARCHAR";
            case NULL -> "INTEGER";
            default -> type.isOpaque() ? "VARCHAR" : type.toString();
        };
    }

    private static boolean isBounded(Type decimal) {
        return decimal.precision() > 0 && decimal.precision() <= MOST_DIGITS;
    }

    public void add(List<@Nullable Object> row) {
        duckDb.attempt(() -> {
            appender.beginRow();
            for (int i = 0; i < columns.size(); i++) {
                append(i, row.get(i));
            }
            return appender.endRow();
        });
    }

    private DuckDBAppender append(int position, @Nullable Object value) throws SQLException {
        if (value == null) {
            return appender.appendNull();
        }
        Type type = columns.get(position).type();
        if (type.kind() == TypeKind.DECIMAL && value instanceof Double notFinite) {
            if (isBounded(type) || target.isExamined(position)) {
                throw new SQLException("only its own source can compute with the " + notFinite + " in column "
                        + columns.get(position).name() + ", of type " + type);
            }
            return appender.append(notFinite.toString());
        }
        return switch (type.kind()) {
            case BOOLEAN -> appender.append((Boolean) value);
            case SMALLINT -> appender.append(((Long) value).shortValue());
            case INTEGER -> appender.append(Math.toIntExact((Long) value));
            case BIGINT -> appender.append((Long) value);
            case REAL -> appender.append(((Double) value).floatValue());
            case DOUBLE -> appender.append((Double) value);
            case DECIMAL ->
                isBounded(type)
                        ? appender.append(fitted(position, (BigDecimal) value))
                        : appender.append(((BigDecimal) value).toPlainString());
            case DATE -> appender.appendEpochDays(days((LocalDate) value));
            // LocalTime.MAX, a nanosecond short of it, stands for 24:00:00.
            case TIME -> appender.appendDayMicros((((LocalTime) value).toNanoOfDay() + 1) / 1_000);
            case TIMESTAMP -> appender.appendEpochMicros(micros(((LocalDateTime) value).toInstant(ZoneOffset.UTC)));
            case TIMESTAMPTZ -> appender.appendEpochMicros(micros((Instant) value));
            case INTERVAL -> appender.append(spelt((Interval) value));
            default -> appender.append((String) value);
        };
    }

    private static String spelt(Interval span) {
        return span.months() + " months " + span.days() + " days " + span.micros() + " microseconds";
    }

    /** A computed decimal, or a HUGEINT, may pass the 38 digits of its type. */
    private BigDecimal fitted(int position, BigDecimal value) throws SQLException {
        BigDecimal scaled = value.setScale(columns.get(position).type().scale());
        if (scaled.precision() > MOST_DIGITS) {
            throw new SQLException("Overflow in column " + columns.get(position).name() + " of DECIMAL(38)");
        }
        return scaled;
    }

    /** DuckDB holds an infinity as the largest number, or its negation. */
    private static int days(LocalDate date) {
        return (int) Math.max(-Integer.MAX_VALUE, Math.min(Integer.MAX_VALUE, date.toEpochDay()));
    }

    private static long micros(Instant instant) throws SQLException {
        long seconds = instant.getEpochSecond();
        if (Math.abs(seconds) > INFINITE_SECONDS) {
            return Long.signum(seconds) * Long.MAX_VALUE;
        }
        if (Math.abs(seconds) >= Long.MAX_VALUE / 1_000_000) {
            throw new SQLException("the timestamp " + instant + " is out of its range");
        }
        return seconds * 1_000_000 + instant.get(ChronoField.MICRO_OF_SECOND);
    }

    /** A constant of an enumeration is written as a cast to the name that its source gave the type, with a schema or without. */
    private void nameEnumeration(Type type, String values) {
        Matcher name = TYPE_NAME.matcher(type.name());
        if (!name.matches()) {
            return;
        }
        String schema = identifier(Objects.requireNonNullElse(name.group(1), "public"));
        String definition = identifier(name.group(2)) + " AS " + values;
        duckDb.execute("CREATE SCHEMA IF NOT EXISTS " + schema);
        duckDb.execute("CREATE TYPE IF NOT EXISTS " + schema + "." + definition);
        if (schema.equals(identifier("public"))) {
            duckDb.execute("CREATE TYPE IF NOT EXISTS " + definition);
        }
    }

    private static String identifier(String word) {
        return word.startsWith("\"") ? word : SqlText.quoted(word);
    }

    /** Completes the table. */
    public void finish() {
        duckDb.attempt(() -> {
            appender.flush(); // Closing would hide a failure.
            appender.close();
            return appender;
        });
        for (int i = 0; i < columns.size(); i++) {
            String type = converted(i);
            if (type != null && type.startsWith("ENUM(")) {
                synchronized (TableLoader.class) { // Two connections that make one type would conflict.
                    nameEnumeration(columns.get(i).type(), type);
                }
            }
            if (type != null) {
                duckDb.execute("ALTER TABLE " + SqlText.quoted(target.name()) + " ALTER "
                        + SqlText.quoted(columns.get(i).name().text()) + " TYPE " + type);
            }
        }
    }

    /** The type that a column of text must be given, or null. A value that is only handed on keeps its very text. */
    private @Nullable String converted(int position) {
        Type type = columns.get(position).type();
        if (type.kind() == TypeKind.INTERVAL) {
            return "INTERVAL";
        }
        return type.isOpaque() && target.isExamined(position) ? target.localType(type) : null;
    }
}
