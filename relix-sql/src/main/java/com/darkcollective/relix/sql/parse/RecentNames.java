package com.darkcollective.relix.sql.parse;

import com.darkcollective.relix.ast.Name;
import com.darkcollective.relix.sql.semantics.Semantics;
import org.jspecify.annotations.Nullable;

/** The names that the bare words of one text spell. A query repeats its aliases and columns, and each is made once. */
final class RecentNames {
    private static final int SLOT_BITS = 7;

    private final String text;
    private final Semantics semantics;

    /** The latest name with each hash. */
    private final @Nullable Name[] slots = new Name[1 << SLOT_BITS];

    RecentNames(String text, Semantics semantics) {
        this.text = text;
        this.semantics = semantics;
    }

    /** A name's own text spells that name, however it was folded or cut. */
    Name of(int start, int end) {
        int slot = Characters.hashOfWord(text, start, end, SLOT_BITS);
        Name name = slots[slot];
        if (name == null || name.text().length() != end - start || !text.startsWith(name.text(), start)) {
            name = semantics.name(text.substring(start, end), false);
            slots[slot] = name;
        }
        return name;
    }
}
