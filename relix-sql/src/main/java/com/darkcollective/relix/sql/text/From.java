package com.darkcollective.relix.sql.text;

import org.jspecify.annotations.Nullable;

/** What follows FROM. */
public sealed interface From permits Source, From.Join {
    /** Two items joined by {@code keywords}, such as "LEFT JOIN". */
    record Join(
            From left,
            String keywords,
            From right,
            @Nullable Fragment condition) implements From {}
}
