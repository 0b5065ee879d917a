package com.darkcollective.relix.ast.internal;

import com.darkcollective.relix.ast.Column;
import com.darkcollective.relix.ast.Name;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * The columns that names can refer to, kept as a stack while a tree is walked bottom-up. A relation leaves its heading
 * on top, so joining two headings copies nothing, and a lookup costs the same however many tables are joined.
 *
 * <p>A name is sought in the current heading, then in each enclosing one. Whatever lies between those on the stack,
 * such as the left input of a join while the right is walked, is not visible.
 */
public final class Scope {
    /** No column fits. */
    public static final int MISSING = -1;
    /** Two columns of one heading fit. */
    public static final int AMBIGUOUS = -2;

    /** A stretch of the stack that is one heading, and the heading that encloses it. */
    public record Frame(int start, int end, @Nullable Frame outer) {}

    private static final int INITIAL = 64;

    /** A hash table of positions, in which each is chained to the one below it that hashes alike. */
    private static final class Chains {
        /** One more than the highest position in each bucket, so that 0 is none. */
        final int[] tops;

        final int[] below;

        Chains(int capacity) {
            tops = new int[capacity];
            below = new int[capacity];
        }

        int top(int hash) {
            return tops[hash & (tops.length - 1)] - 1;
        }

        void link(int position, int hash) {
            below[position] = top(hash);
            tops[hash & (tops.length - 1)] = position + 1;
        }

        void unlink(int position, int hash) {
            tops[hash & (tops.length - 1)] = below[position] + 1;
        }
    }

    private Column[] columns = new Column[INITIAL];
    private @Nullable Name[] qualifiers = new Name[INITIAL];
    private Name[] names = new Name[INITIAL];
    private Chains byName = new Chains(INITIAL);
    private Chains byQualifier = new Chains(INITIAL);
    private int size;

    public int size() {
        return size;
    }

    public Column column(int position) {
        return columns[position];
    }

    public @Nullable Name qualifier(int position) {
        return qualifiers[position];
    }

    public Name name(int position) {
        return names[position];
    }

    public void push(Column column) {
        push(column, column.qualifier(), column.name());
    }

    /** Pushes a column under a name that need not be its own. */
    public void push(Column column, @Nullable Name qualifier, Name name) {
        if (size == columns.length) {
            grow();
        }
        columns[size] = column;
        qualifiers[size] = qualifier;
        names[size] = name;
        link(size++);
    }

    /** Pops every column from {@code start} on. */
    public void truncate(int start) {
        while (size > start) {
            size--;
            byName.unlink(size, hash(null, names[size]));
            if (qualifiers[size] != null) {
                byQualifier.unlink(size, hash(qualifiers[size], names[size]));
            }
        }
    }

    /** The position of the one column that fits, in the innermost heading that has any; or MISSING or AMBIGUOUS. */
    public int find(@Nullable Name qualifier, Name name, Frame frame) {
        Chains chains = qualifier == null ? byName : byQualifier;
        int position = chains.top(hash(qualifier, name));
        for (Frame heading = frame; heading != null; heading = heading.outer) {
            int loose = MISSING;
            int exact = MISSING;
            for (; position >= heading.start; position = chains.below[position]) {
                if (position < heading.end && fits(position, qualifier, name)) {
                    loose = loose == MISSING ? position : AMBIGUOUS;
                    if (isSpelt(position, qualifier, name)) {
                        if (exact != MISSING) {
                            return AMBIGUOUS;
                        }
                        exact = position;
                    }
                }
            }
            if (loose != MISSING) {
                return exact == MISSING ? loose : exact;
            }
        }
        return MISSING;
    }

    /** The positions of all columns that fit: those of each heading left to right, innermost first. {@code x#2} is the second. */
    public List<Integer> findAll(@Nullable Name qualifier, Name name, Frame frame) {
        List<Integer> found = new ArrayList<>();
        Chains chains = qualifier == null ? byName : byQualifier;
        int position = chains.top(hash(qualifier, name));
        for (Frame heading = frame; heading != null; heading = heading.outer) {
            int first = found.size();
            for (; position >= heading.start; position = chains.below[position]) {
                if (position < heading.end && fits(position, qualifier, name)) {
                    found.add(position);
                }
            }
            Collections.reverse(found.subList(first, found.size()));
        }
        return found;
    }

    private boolean fits(int position, @Nullable Name qualifier, Name name) {
        return name.matches(names[position]) && (qualifier == null || qualifier.matches(qualifiers[position]));
    }

    private boolean isSpelt(int position, @Nullable Name qualifier, Name name) {
        return (!name.isQuoted() || name.equals(names[position]))
                && (qualifier == null || !qualifier.isQuoted() || qualifier.equals(qualifiers[position]));
    }

    private void link(int position) {
        byName.link(position, hash(null, names[position]));
        if (qualifiers[position] != null) {
            byQualifier.link(position, hash(qualifiers[position], names[position]));
        }
    }

    private void grow() {
        int capacity = 4 * size;
        columns = Arrays.copyOf(columns, capacity);
        qualifiers = Arrays.copyOf(qualifiers, capacity);
        names = Arrays.copyOf(names, capacity);
        byName = new Chains(capacity);
        byQualifier = new Chains(capacity);
        for (int position = 0; position < size; position++) {
            link(position);
        }
    }

    /** Tables with neighbouring names, as generated queries have, get neighbouring buckets, which the cache likes. */
    private static int hash(@Nullable Name qualifier, Name name) {
        int scattered = name.hashCode() * 0x9E3779B1;
        return (scattered >>> 8) + (qualifier == null ? 0 : qualifier.hashCode());
    }
}
