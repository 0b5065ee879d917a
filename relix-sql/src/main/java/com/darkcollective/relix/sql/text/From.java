package com.darkcollective.relix.sql.text;

import org.jspecify.annotations.Nullable;

/** What follows FROM. */
public sealed interface From permits Source, From.Join {
    /** Whether a filter on this, once the engine has moved it down, could meet a row that this leaves out. */
    boolean discards();

    /** Two items joined by {@code keywords}, such as "LEFT JOIN". */
    record Join(
            From left,
            String keywords,
            From right,
            @Nullable Fragment condition) implements From {
        @Override
        public boolean discards() {
            return true;
        }
    }
}
