package com.darkcollective.relix.engine.jdbc;

import java.time.ZoneId;
import java.time.ZoneOffset;
import java.util.Locale;

/** The time zones that PostgreSQL and DuckDB both know by one name. */
public final class TimeZones {
    public static final ZoneId UTC = ZoneId.of("UTC");

    private static final int HOUR = 3_600;

    private TimeZones() {}

    /**
     * The zone under its name in the IANA database. There, as in POSIX, an offset east of Greenwich has a minus sign.
     *
     * @throws IllegalArgumentException if it has none
     */
    public static ZoneId named(ZoneId zone) {
        if (!(zone.normalized() instanceof ZoneOffset offset)) {
            return zone;
        }
        if (offset.getTotalSeconds() == 0) {
            return UTC;
        }
        String name = String.format(Locale.ROOT, "Etc/GMT%+d", -offset.getTotalSeconds() / HOUR);
        if (offset.getTotalSeconds() % HOUR != 0
                || !ZoneId.getAvailableZoneIds().contains(name)) {
            throw new IllegalArgumentException(
                    "the offset " + offset + " is no time zone of its own; name a region, such as Asia/Kolkata");
        }
        return ZoneId.of(name);
    }
}
