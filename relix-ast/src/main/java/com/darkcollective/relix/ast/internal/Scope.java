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
    private static final int[] NONE = {};

    /**
     * A hash table of positions, in which each is chained to the one below it that hashes alike. It catches up with the
     * stack only when a name is sought, so a query that qualifies all its names, or none, pays for one table.
     */
    private final class Chains {
        private final boolean qualified;

        /** One more than the highest position in each bucket, so that 0 is none. */
        private int[] tops = NONE;

        private int[] below = NONE;
        private int linked;

        Chains(boolean qualified) {
            this.qualified = qualified;
        }

        int top(@Nullable Name qualifier, Name name) {
            if (size >= tops.length) {
                tops = new int[Math.max(INITIAL, 2 * Integer.highestOneBit(size))];
                below = new int[tops.length];
                linked = 0;
            }
            for (; linked < size; linked++) {
                int bucket = bucket(linked);
                below[linked] = tops[bucket] - 1;
                tops[bucket] = linked + 1;
            }
            return tops[hash(qualifier, name) & (tops.length - 1)] - 1;
        }

        void truncate(int start) {
            if (start == 0 && linked > tops.length / 8) {
                Arrays.fill(tops, 0);
                linked = 0;
            }
            while (linked > start) {
                linked--;
                tops[bucket(linked)] = below[linked] + 1;
            }
        }

        private int bucket(int position) {
            return hash(qualified ? qualifier(position) : null, name(position)) & (tops.length - 1);
        }
    }

    private Column[] columns = new Column[INITIAL];

    /** For each column, one that has the names by which it is known. It is {@code columns} until some column has others. */
    private Column[] spellings = columns;

    private final Chains byName = new Chains(false);
    private final Chains byQualifier = new Chains(true);
    private int size;

    public int size() {
        return size;
    }

    public Column column(int position) {
        return columns[position];
    }

    public @Nullable Name qualifier(int position) {
        return spellings[position].qualifier();
    }

    public Name name(int position) {
        return spellings[position].name();
    }

    public void pushAll(Column[] heading) {
        makeRoom(heading.length);
        System.arraycopy(heading, 0, columns, size, heading.length);
        if (spellings != columns) {
            System.arraycopy(heading, 0, spellings, size, heading.length);
        }
        size += heading.length;
    }

    private void makeRoom(int more) {
        if (size + more > columns.length) {
            Column[] larger = Arrays.copyOf(columns, 2 * (size + more));
            spellings = spellings == columns ? larger : Arrays.copyOf(spellings, larger.length);
            columns = larger;
        }
    }

    public void push(Column column) {
        makeRoom(1);
        if (spellings != columns) {
            spellings[size] = column;
        }
        columns[size++] = column;
    }

    /** Pushes a column under a name that need not be its own. */
    public void push(Column column, @Nullable Name qualifier, Name name) {
        push(column);
        if (qualifier != column.qualifier() || name != column.name()) {
            spellings = spellings == columns ? columns.clone() : spellings;
            spellings[size - 1] = Column.named(qualifier, name);
        }
    }

    /** Pops every column from {@code start} on. */
    public void truncate(int start) {
        byName.truncate(start);
        byQualifier.truncate(start);
        size = Math.min(size, start);
    }

    /** The position of the one column that fits, in the innermost heading that has any; or MISSING or AMBIGUOUS. */
    public int find(@Nullable Name qualifier, Name name, Frame frame) {
        Chains chains = qualifier == null ? byName : byQualifier;
        int position = chains.top(qualifier, name);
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
        int position = chains.top(qualifier, name);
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
        return name.matches(name(position)) && (qualifier == null || qualifier.matches(qualifier(position)));
    }

    private boolean isSpelt(int position, @Nullable Name qualifier, Name name) {
        return (!name.isQuoted() || name.equals(name(position)))
                && (qualifier == null || !qualifier.isQuoted() || qualifier.equals(qualifier(position)));
    }

    /** Tables with neighbouring names, as generated queries have, get neighbouring buckets, which the cache likes. */
    private static int hash(@Nullable Name qualifier, Name name) {
        int scattered = name.hashCode() * 0x9E3779B1;
        return (scattered >>> 8) + (qualifier == null ? 0 : qualifier.hashCode());
    }
}
