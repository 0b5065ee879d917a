package com.darkcollective.relix.jdbc.federation.config;

import com.darkcollective.relix.engine.settings.ValueSyntax;
import java.nio.file.Path;
import java.sql.SQLException;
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

    <T> T read(ValueSyntax<T> syntax) throws SQLException {
        return syntax.read(value).orElseThrow(() -> fault(kind() + " takes " + syntax.expected()));
    }

    /** The value may be a password. */
    @Override
    public String toString() {
        return place;
    }
}
