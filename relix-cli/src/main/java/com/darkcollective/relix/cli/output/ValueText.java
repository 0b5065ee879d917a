package com.darkcollective.relix.cli.output;

import com.darkcollective.relix.ast.Type;
import com.darkcollective.relix.ast.internal.literal.LiteralText;
import java.time.Instant;
import java.time.LocalDate;
import java.time.LocalDateTime;
import org.jspecify.annotations.Nullable;

/** The text of a value in a table or a CSV file. */
final class ValueText {
    private ValueText() {}

    static String of(Type type, Object value) {
        String infinity = infinity(value);
        return infinity == null ? LiteralText.format(type, value) : infinity;
    }

    /** The name of an infinite date or time, and null for any other value. */
    static @Nullable String infinity(Object value) {
        if (value.equals(LocalDate.MAX) || value.equals(LocalDateTime.MAX) || value.equals(Instant.MAX)) {
            return "infinity";
        }
        return value.equals(LocalDate.MIN) || value.equals(LocalDateTime.MIN) || value.equals(Instant.MIN)
                ? "-infinity"
                : null;
    }

    static boolean isFiniteNumber(Object value) {
        return value instanceof Number && !(value instanceof Double real && !Double.isFinite(real));
    }
}
