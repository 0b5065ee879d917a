package com.darkcollective.relix.ast.relation;

import com.darkcollective.relix.ast.internal.FixedList;
import java.util.Collections;
import org.jspecify.annotations.Nullable;

/** The lock that a {@link LockNode} takes on the rows of a scan. Its text is SQL's, such as {@code FOR SHARE NOWAIT}. */
public record RowLock(Strength strength, Contention contention) {
    /** Weakest first. */
    public enum Strength {
        KEY_SHARE,
        SHARE,
        NO_KEY_UPDATE,
        UPDATE
    }

    /** What happens at a row that another transaction holds. Of two, the later prevails. */
    public enum Contention {
        WAIT,
        SKIP_LOCKED,
        NOWAIT
    }

    /** The lock of a table that this clause names, and another may. */
    public RowLock and(@Nullable RowLock other) {
        return other == null
                ? this
                : new RowLock(
                        Collections.max(FixedList.of(strength, other.strength)),
                        Collections.max(FixedList.of(contention, other.contention)));
    }

    /** The clause, with a text such as {@code " OF t"} in the place of its tables. */
    public String clause(String tables) {
        return "FOR " + strength.name().replace('_', ' ') + tables
                + (contention == Contention.WAIT ? "" : " " + contention.name().replace('_', ' '));
    }

    @Override
    public String toString() {
        return clause("");
    }
}
