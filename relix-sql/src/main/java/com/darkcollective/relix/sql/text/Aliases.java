package com.darkcollective.relix.sql.text;

import com.darkcollective.relix.ast.Name;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Set;

/** Gives the items of each FROM their aliases. An alias changes only to differ from a neighbour, or from an outer item that is read. */
final class Aliases {
    private final Lexicon lexicon;
    private final Set<String> unhideable = new HashSet<>();

    Aliases(Lexicon lexicon) {
        this.lexicon = lexicon;
    }

    /** Names the items, and returns the names to {@link #release} once their SELECT is printed. */
    List<String> assign(List<Source> sources) {
        UniqueNames names = new UniqueNames(unhideable);
        List<String> held = new ArrayList<>(0);
        for (Source source : sources) {
            Name alias = names.take(source.wantedAlias);
            source.alias = lexicon.identifier(alias);
            if (source.readBySubquery) {
                held.add(alias.folded());
            }
        }
        unhideable.addAll(held);
        return held;
    }

    void release(List<String> held) {
        held.forEach(unhideable::remove);
    }
}
