package com.darkcollective.relix.sql.text;

import java.util.List;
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
            @Nullable Fragment condition,
            List<Fragment> using) implements From {
        public Join(From left, String keywords, From right, @Nullable Fragment condition) {
            this(left, keywords, right, condition, List.of());
        }

        @Override
        public boolean discards() {
            return true;
        }
    }
}
