package com.darkcollective.relix.cli;

import com.darkcollective.relix.engine.Limits;
import java.math.BigDecimal;
import java.time.Duration;
import java.util.Locale;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import picocli.CommandLine.ITypeConverter;
import picocli.CommandLine.Option;
import picocli.CommandLine.TypeConversionException;

/** The options that limit what each query may use. */
final class LimitOptions {
    private Limits limits = Limits.none();

    @Option(
            names = "--max-rows",
            paramLabel = "ROWS",
            converter = Rows.class,
            description = "The most rows that a query may fetch from its sources.")
    void rows(long most) {
        limits = limits.withFetchedRows(most);
    }

    @Option(
            names = "--max-time",
            paramLabel = "SECONDS",
            converter = Seconds.class,
            description = "The longest that a query may run.")
    void time(Duration most) {
        limits = limits.withTime(most);
    }

    @Option(
            names = "--max-memory",
            paramLabel = "SIZE",
            converter = Size.class,
            description = "The most memory for embedded DuckDB, such as 500MB. It spills what does not fit.")
    void memory(long most) {
        limits = limits.withMemoryBytes(most);
    }

    @Option(
            names = "--max-spill",
            paramLabel = "SIZE",
            converter = Size.class,
            description = "The most that embedded DuckDB may spill to disk, such as 2GB.")
    void spill(long most) {
        limits = limits.withSpillBytes(most);
    }

    Limits limits() {
        return limits;
    }

    boolean areGiven() {
        return !limits.equals(Limits.none());
    }

    private static Matcher read(String text, String form, String expected) {
        Matcher parts = Pattern.compile(form).matcher(text.toUpperCase(Locale.ROOT));
        if (!parts.matches()) {
            throw new TypeConversionException("expected " + expected + " but was '" + text + "'");
        }
        return parts;
    }

    static final class Rows implements ITypeConverter<Long> {
        @Override
        public Long convert(String text) {
            return Long.valueOf(read(text, "\\d{1,18}", "a number of rows").group());
        }
    }

    static final class Seconds implements ITypeConverter<Duration> {
        @Override
        public Duration convert(String text) {
            Matcher seconds =
                    read(text, "(?=.*[1-9])\\d{1,6}(\\.\\d{1,3})?", "a number of seconds from 0.001 to 999999");
            return Duration.ofMillis(
                    new BigDecimal(seconds.group()).movePointRight(3).longValueExact());
        }
    }

    static final class Size implements ITypeConverter<Long> {
        @Override
        public Long convert(String text) {
            Matcher size = read(text, "([1-9]\\d{0,5}) ?([KMGT])B", "a whole number of kB, MB, GB or TB");
            return new BigDecimal(size.group(1))
                    .movePointRight(3 + 3 * "KMGT".indexOf(size.group(2)))
                    .longValueExact();
        }
    }
}
