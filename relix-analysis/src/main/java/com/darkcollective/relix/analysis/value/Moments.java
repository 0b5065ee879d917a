package com.darkcollective.relix.analysis.value;

import com.darkcollective.relix.ast.Interval;
import com.darkcollective.relix.ast.Type;
import java.time.Instant;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.time.LocalTime;
import java.time.ZoneOffset;
import java.time.temporal.ChronoUnit;

/** Dates and timestamps as points on one line, which is UTC. */
public final class Moments {
    private Moments() {}

    public static LocalDateTime of(Object value) {
        if (value instanceof LocalDate date) {
            return date.atStartOfDay();
        }
        return value instanceof Instant instant
                ? LocalDateTime.ofInstant(instant, ZoneOffset.UTC)
                : (LocalDateTime) value;
    }

    public static Object as(Type type, LocalDateTime moment) {
        return switch (type.kind()) {
            case DATE -> moment.toLocalDate();
            case TIME -> moment.toLocalTime();
            case TIMESTAMP -> moment;
            case TIMESTAMPTZ -> moment.toInstant(ZoneOffset.UTC);
            default -> throw new IllegalArgumentException("a date or a timestamp cannot be cast to " + type);
        };
    }

    /** Adds the months first, so a day that the new month lacks becomes its last. */
    public static LocalDateTime plus(LocalDateTime moment, Interval interval) {
        return moment.plusMonths(interval.months())
                .plusDays(interval.days())
                .plus(interval.micros(), ChronoUnit.MICROS);
    }

    /** In whole days and the rest, with no months. */
    public static Interval between(LocalDateTime start, LocalDateTime end) {
        long micros = ChronoUnit.MICROS.between(start, end);
        return new Interval(0, Math.toIntExact(micros / Intervals.MICROS_A_DAY), micros % Intervals.MICROS_A_DAY);
    }

    public static long micros(LocalTime time) {
        return time.toNanoOfDay() / 1_000;
    }
}
