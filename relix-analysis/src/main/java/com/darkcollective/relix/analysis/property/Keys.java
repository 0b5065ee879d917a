package com.darkcollective.relix.analysis.property;

import com.darkcollective.relix.ast.Column;
import com.darkcollective.relix.ast.internal.Lists;
import java.util.ArrayList;
import java.util.Collection;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Collectors;

/** The known keys of a relation. Only a few short ones are kept, so each operator takes constant time to add to them. */
public record Keys(List<Key> keys, boolean duplicateFree) {
    static final Keys NONE = new Keys(List.of(), false);
    static final Keys ONE_ROW = new Keys(List.of(new Key(Set.of(), Set.of())), true);

    private static final int MAX_KEYS = 8;
    private static final int MAX_WIDTH = 64;

    /** No two rows agree on all of {@code columns}, unless they are NULL in one of {@code unlessNull}. */
    record Key(Set<Column> columns, Set<Column> unlessNull) {
        static Key strict(Collection<Column> columns) {
            return new Key(Set.copyOf(columns), Set.of());
        }

        boolean isStrict() {
            return unlessNull.isEmpty();
        }
    }

    static Keys of(List<Key> keys, boolean duplicateFree) {
        List<Key> kept = new ArrayList<>();
        boolean strict = false;
        for (Key key : keys) {
            if (key.columns().isEmpty()) {
                return ONE_ROW;
            }
            strict |= key.isStrict();
            if (kept.size() < MAX_KEYS && key.columns().size() <= MAX_WIDTH && !kept.contains(key)) {
                kept.add(key);
            }
        }
        return new Keys(kept, duplicateFree || strict);
    }

    public boolean coveredBy(Set<Column> columns, boolean ignoringNulls) {
        for (Key key : keys) {
            if ((ignoringNulls || key.isStrict()) && columns.containsAll(key.columns())) {
                return true;
            }
        }
        return false;
    }

    /** These keys, and the whole heading of a relation that has no duplicates. */
    Keys withHeading(List<Column> heading) {
        return of(Lists.concat(keys, List.of(Key.strict(heading))), true);
    }

    /** The keys whose columns all have a new identity, under those. */
    Keys renamed(Map<Column, Column> renaming, boolean stillDuplicateFree) {
        List<Key> renamed = new ArrayList<>();
        for (Key key : keys) {
            if (renaming.keySet().containsAll(key.columns())) {
                renamed.add(new Key(image(key.columns(), renaming), image(key.unlessNull(), renaming)));
            }
        }
        return of(renamed, stillDuplicateFree);
    }

    /** These keys, among rows in which some columns are constant and some are not NULL. */
    Keys given(Set<Column> constant, Set<Column> notNull) {
        return of(
                Lists.map(
                        keys,
                        key -> new Key(
                                without(key.columns(), constant),
                                without(without(key.unlessNull(), notNull), constant))),
                duplicateFree);
    }

    /** The keys that pair one of these with one of {@code others}. */
    List<Key> pairedWith(Keys others) {
        List<Key> pairs = new ArrayList<>();
        for (Key mine : keys) {
            for (Key theirs : others.keys) {
                pairs.add(new Key(
                        union(mine.columns(), theirs.columns()), union(mine.unlessNull(), theirs.unlessNull())));
            }
        }
        return pairs;
    }

    private static Set<Column> image(Set<Column> columns, Map<Column, Column> renaming) {
        return columns.stream()
                .map(column -> renaming.getOrDefault(column, column))
                .collect(Collectors.toSet());
    }

    private static Set<Column> without(Set<Column> columns, Set<Column> removed) {
        return columns.stream().filter(column -> !removed.contains(column)).collect(Collectors.toSet());
    }

    private static Set<Column> union(Set<Column> first, Set<Column> second) {
        Set<Column> both = new HashSet<>(first);
        both.addAll(second);
        return both;
    }

    /** The columns of each key. No two rows agree on them, unless one of them is NULL. */
    public List<Set<Column>> columnSets() {
        return Lists.map(keys(), Key::columns);
    }
}
