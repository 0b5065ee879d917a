package com.darkcollective.relix.jdbc.federation.config;

import java.nio.file.Path;
import java.sql.SQLException;
import java.time.Duration;
import java.util.Locale;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/**
 * One key and its value.
 *
 * @param place where it was written, as a message names it
 * @param folder what a relative path in it is relative to
 */
record Setting(String key, String value, String place, Path folder) {
    SQLException fault(String problem) {
        return Configuration.fault(place + ": " + problem);
    }

    /** The key before its first dot, which says what kind of setting this is. */
    String kind() {
        return key.split("\\.", -1)[0].toLowerCase(Locale.ROOT);
    }

    /** The key after its first dot. */
    String subject() {
        int dot = key.indexOf('.');
        return dot < 0 ? "" : key.substring(dot + 1);
    }

    String foldedKey() {
        return key.toLowerCase(Locale.ROOT);
    }

    Matcher matching(String form, String expected) throws SQLException {
        Matcher parts = Pattern.compile(form).matcher(value.toUpperCase(Locale.ROOT));
        if (!parts.matches()) {
            throw fault(kind() + " takes " + expected);
        }
        return parts;
    }

    long rows() throws SQLException {
        return Long.parseLong(matching("\\d{1,18}", "a number of rows").group());
    }

    Duration seconds() throws SQLException {
        String seconds = matching("(?=.*[1-9])\\d{1,6}(\\.\\d{1,3})?", "a number of seconds from 0.001 to 999999")
                .group();
        return Duration.parse("PT" + seconds + "S");
    }

    long bytes() throws SQLException {
        Matcher size = matching("([1-9]\\d{0,5}) ?([KMGT])B", "a whole number of kB, MB, GB or TB");
        return Long.parseLong(size.group(1) + "000".repeat(1 + "KMGT".indexOf(size.group(2))));
    }

    /** The value may be a password. */
    @Override
    public String toString() {
        return place;
    }
}
