package com.darkcollective.relix.jdbc.federation;

import java.sql.Timestamp;
import java.time.LocalDateTime;
import java.time.Year;
import java.util.Calendar;
import java.util.GregorianCalendar;
import java.util.TimeZone;
import org.jspecify.annotations.Nullable;

/** Between the fields of a date or time, and the classes of {@code java.sql}, which hold them as an instant in some zone. */
@SuppressWarnings("JavaUtilDate")
final class LegacyTimes {
    private LegacyTimes() {}

    static LocalDateTime local(java.util.Date value, @Nullable Calendar zone) {
        Calendar fields = calendar(zone);
        fields.setTime(value);
        int year = fields.get(Calendar.YEAR);
        return LocalDateTime.of(
                fields.get(Calendar.ERA) == GregorianCalendar.BC ? 1 - year : year,
                fields.get(Calendar.MONTH) + 1,
                fields.get(Calendar.DAY_OF_MONTH),
                fields.get(Calendar.HOUR_OF_DAY),
                fields.get(Calendar.MINUTE),
                fields.get(Calendar.SECOND),
                value instanceof Timestamp exact ? exact.getNanos() : fields.get(Calendar.MILLISECOND) * 1_000_000);
    }

    static Timestamp timestamp(LocalDateTime local, @Nullable Calendar zone) {
        Calendar fields = calendar(zone);
        fields.clear();
        fields.set(
                local.getYear(),
                local.getMonthValue() - 1,
                local.getDayOfMonth(),
                local.getHour(),
                local.getMinute(),
                local.getSecond());
        Timestamp timestamp = new Timestamp(fields.getTimeInMillis());
        timestamp.setNanos(local.getNano());
        return timestamp;
    }

    /** Whether a timestamp can have these fields. It cannot in the hour that the JVM's zone skips, for one. */
    static boolean holds(LocalDateTime local) {
        return !isInfinite(local)
                && local.getYear() > 0
                && local(timestamp(local, null), null).equals(local);
    }

    static boolean isInfinite(LocalDateTime local) {
        return Math.abs(local.getYear()) == Year.MAX_VALUE;
    }

    private static Calendar calendar(@Nullable Calendar zone) {
        return new GregorianCalendar(zone == null ? TimeZone.getDefault() : zone.getTimeZone());
    }
}
