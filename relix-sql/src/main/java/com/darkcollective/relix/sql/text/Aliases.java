package com.darkcollective.relix.sql.text;

import com.darkcollective.relix.ast.Name;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.function.Predicate;

/** Gives the items of each FROM their aliases. An alias changes only to differ from a neighbour, or from an outer item that is read. */
final class Aliases {
    private final Lexicon lexicon;
    private final Set<String> unhideable = new HashSet<>();

    private final Predicate<String> isColumn;

    Aliases(Lexicon lexicon, Predicate<String> isColumn) {
        this.lexicon = lexicon;
        this.isColumn = isColumn;
    }

    /** Names the items, and returns the names to {@link #release} once their SELECT is printed. */
    List<String> assign(List<Source> sources) {
        UniqueNames names = new UniqueNames(unhideable::contains);
        List<String> held = new ArrayList<>(0);
        for (Source source : sources) {
            Name alias = names.take(source.wantedAlias);
            // In a subquery that has a column t, DuckDB reads t.x as a field of that column.
            while (source.readBySubquery && isColumn.test(alias.folded())) {
                alias = names.take(source.wantedAlias);
            }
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
