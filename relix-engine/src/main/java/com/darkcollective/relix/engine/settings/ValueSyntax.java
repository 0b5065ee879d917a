package com.darkcollective.relix.engine.settings;

import java.time.Duration;
import java.time.ZoneId;
import java.util.Locale;
import java.util.Optional;
import java.util.function.Function;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** How one kind of value is written, in any letter case. */
public final class ValueSyntax<T> {
    public static final ValueSyntax<Long> ROWS =
            matching("a number of rows", "\\d{1,18}", rows -> Long.valueOf(rows.group()));

    public static final ValueSyntax<Duration> SECONDS = matching(
            "a number of seconds from 0.001 to 999999",
            "(?=.*[1-9])\\d{1,6}(\\.\\d{1,3})?",
            seconds -> Duration.parse("PT" + seconds.group() + "S"));

    public static final ValueSyntax<Long> BYTES = matching(
            "a whole number of kB, MB, GB or TB",
            "([1-9]\\d{0,5}) ?([KMGT])B",
            size -> Long.valueOf(size.group(1) + "000".repeat(1 + "KMGT".indexOf(size.group(2)))));

    /** Only a name will do, since PostgreSQL and ISO 8601 give the sign of an offset opposite meanings. */
    public static final ValueSyntax<ZoneId> ZONE = new ValueSyntax<>(
            "the name of a time zone, such as UTC or Europe/Oslo",
            name -> ZoneId.getAvailableZoneIds().stream()
                    .filter(name::equalsIgnoreCase)
                    .map(ZoneId::of)
                    .findFirst());

    private final String expected;
    private final Function<String, Optional<T>> reader;

    private ValueSyntax(String expected, Function<String, Optional<T>> reader) {
        this.expected = expected;
        this.reader = reader;
    }

    /** What a message says that the value should have been. */
    public String expected() {
        return expected;
    }

    public Optional<T> read(String text) {
        return reader.apply(text);
    }

    private static <T> ValueSyntax<T> matching(String expected, String form, Function<Matcher, T> value) {
        Pattern pattern = Pattern.compile(form);
        return new ValueSyntax<>(
                expected,
                text -> Optional.of(pattern.matcher(text.toUpperCase(Locale.ROOT)))
                        .filter(Matcher::matches)
                        .map(value));
    }
}
