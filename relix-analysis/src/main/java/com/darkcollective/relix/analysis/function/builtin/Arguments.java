package com.darkcollective.relix.analysis.function.builtin;

import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** The values given to a strict function. */
record Arguments(List<@Nullable Object> values) {
    int count() {
        return values.size();
    }

    Object get(int position) {
        return Objects.requireNonNull(values.get(position));
    }

    String text(int position) {
        return (String) get(position);
    }

    long integer(int position) {
        return (Long) get(position);
    }

    double floating(int position) {
        return ((Number) get(position)).doubleValue();
    }
}
