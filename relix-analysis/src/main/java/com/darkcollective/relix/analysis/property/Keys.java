package com.darkcollective.relix.analysis.property;

import com.darkcollective.relix.ast.Column;
import com.darkcollective.relix.ast.internal.FixedList;
import com.darkcollective.relix.ast.internal.Lists;
import java.util.ArrayList;
import java.util.Collection;
import java.util.List;
import java.util.Set;
import java.util.function.UnaryOperator;
import org.jspecify.annotations.Nullable;

/** The known keys of a relation. Only a few short ones are kept, so each operator takes constant time to add to them. */
public record Keys(List<Key> keys, boolean duplicateFree) {
    static final Keys NONE = new Keys(FixedList.of(), false);
    static final Keys ONE_ROW = new Keys(FixedList.of(Key.strict(FixedList.of())), true);

    private static final int MAX_KEYS = 8;
    private static final int MAX_WIDTH = 64;

    /**
     * No two rows agree on all of {@code columns}, unless they are NULL in one of {@code unlessNull}. Both are sets, but
     * so small that a list is cheaper to make and to search.
     */
    record Key(List<Column> columns, List<Column> unlessNull) {
        static Key strict(List<Column> columns) {
            return new Key(columns, FixedList.of());
        }

        boolean isStrict() {
            return unlessNull.isEmpty();
        }

        private boolean isSameAs(Key other) {
            return columns.size() == other.columns.size()
                    && unlessNull.size() == other.unlessNull.size()
                    && allIn(columns, other.columns)
                    && allIn(unlessNull, other.unlessNull);
        }

        /** The key of the pairs of rows of two relations, which have no column in common. */
        private Key and(Key other) {
            return new Key(
                    Lists.concat(columns, other.columns),
                    other.isStrict() ? unlessNull : Lists.concat(unlessNull, other.unlessNull));
        }

        private Key given(Set<Column> constant, Set<Column> notNull) {
            return new Key(without(columns, constant), without(without(unlessNull, notNull), constant));
        }
    }

    static Keys of(List<Key> keys, boolean duplicateFree) {
        if (Lists.any(keys, key -> key.columns().isEmpty())) {
            return ONE_ROW;
        }
        if (keys.size() == 1 && keys.get(0).columns().size() <= MAX_WIDTH) {
            return new Keys(keys, duplicateFree || keys.get(0).isStrict());
        }
        List<Key> kept = new ArrayList<>(keys.size());
        for (int i = 0; i < keys.size(); i++) {
            keep(keys.get(i), kept);
        }
        return new Keys(kept, duplicateFree || Lists.any(keys, Key::isStrict));
    }

    /**
     * A row of a join is told by the keys of an input whose rows each come at most once. Failing that, it is told by the
     * pair that it came from.
     */
    static Keys ofJoin(Keys left, boolean leftOnce, Keys right, boolean rightOnce) {
        if ((left == ONE_ROW && (leftOnce || right == ONE_ROW)) || (right == ONE_ROW && rightOnce)) {
            return ONE_ROW;
        }
        List<Key> kept = new ArrayList<>(leftOnce ? left.keys : FixedList.of());
        for (int i = 0; rightOnce && i < right.keys.size(); i++) {
            keep(right.keys.get(i), kept);
        }
        for (int i = 0; !leftOnce && !rightOnce && i < left.keys.size(); i++) {
            for (int j = 0; j < right.keys.size() && kept.size() < MAX_KEYS; j++) {
                keep(left.keys.get(i).and(right.keys.get(j)), kept);
            }
        }
        return new Keys(
                kept,
                (left.duplicateFree && right.duplicateFree)
                        || (leftOnce && Lists.any(left.keys, Key::isStrict))
                        || (rightOnce && Lists.any(right.keys, Key::isStrict)));
    }

    private static void keep(Key key, List<Key> kept) {
        if (kept.size() < MAX_KEYS && key.columns().size() <= MAX_WIDTH && !Lists.any(kept, key::isSameAs)) {
            kept.add(key);
        }
    }

    /** Whether nothing is known, which a join or a projection then cannot mend. */
    boolean isNone() {
        return keys.isEmpty() && !duplicateFree;
    }

    public boolean coveredBy(Set<Column> columns, boolean ignoringNulls) {
        for (int i = 0; i < keys.size(); i++) {
            if ((ignoringNulls || keys.get(i).isStrict()) && allIn(keys.get(i).columns(), columns)) {
                return true;
            }
        }
        return false;
    }

    /** These keys, and the whole heading of a relation that has no duplicates. */
    Keys withHeading(List<Column> heading) {
        return of(Lists.concat(keys, FixedList.of(Key.strict(heading))), true);
    }

    /** The keys whose columns are all among {@code sources}, under the identities at the same positions of a heading. */
    Keys renamed(List<? extends @Nullable Column> sources, List<Column> heading, boolean stillDuplicateFree) {
        UnaryOperator<Column> image = column -> heading.get(sources.indexOf(column));
        return of(
                Lists.map(
                        Lists.filter(keys, key -> allIn(key.columns(), sources)),
                        key -> new Key(Lists.rewrite(key.columns(), image), Lists.rewrite(key.unlessNull(), image))),
                stillDuplicateFree);
    }

    /** These keys, among rows in which some columns are constant and some are not NULL. */
    Keys given(Set<Column> constant, Set<Column> notNull) {
        return constant.isEmpty() && notNull.isEmpty()
                ? this
                : of(Lists.map(keys, key -> key.given(constant, notNull)), duplicateFree);
    }

    private static List<Column> without(List<Column> columns, Set<Column> removed) {
        return Lists.filter(columns, column -> !removed.contains(column));
    }

    private static boolean allIn(List<Column> columns, Collection<? extends @Nullable Column> others) {
        for (int i = 0; i < columns.size(); i++) {
            if (!others.contains(columns.get(i))) {
                return false;
            }
        }
        return true;
    }

    /** The columns of each key. No two rows agree on them, unless one of them is NULL. */
    public List<Set<Column>> columnSets() {
        return Lists.map(keys, key -> Set.copyOf(key.columns()));
    }
}
