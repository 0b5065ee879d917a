package com.darkcollective.relix.sql.text;

import java.util.List;
import org.jspecify.annotations.Nullable;

/** What follows FROM. */
public sealed interface From permits Source, From.Join {
    /** Whether a filter on this, once the engine has moved it down, could meet a row that this leaves out. */
    boolean discards();

    /** Two items joined by {@code keywords}, such as "LEFT JOIN". One that is {@code listed} is a comma where it can be, with its condition in the WHERE. */
    record Join(
            From left,
            String keywords,
            From right,
            @Nullable Fragment condition,
            List<Fragment> using,
            boolean listed) implements From {
        public Join(From left, String keywords, From right, @Nullable Fragment condition) {
            this(left, keywords, right, condition, List.of(), false);
        }

        @Override
        public boolean discards() {
            return true;
        }
    }
}
