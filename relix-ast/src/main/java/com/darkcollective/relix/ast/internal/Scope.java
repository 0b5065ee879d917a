package com.darkcollective.relix.ast.internal;

import com.darkcollective.relix.ast.Column;
import com.darkcollective.relix.ast.Name;
import java.util.ArrayList;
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

    /** One column on the stack. It is chained to the entries below it that hash alike, by name and by full name. */
    private static final class Entry {
        final int position;
        final Column column;
        final @Nullable Name qualifier;
        final Name name;

        @Nullable
        Entry belowByName;

        @Nullable
        Entry belowByFullName;

        Entry(int position, Column column, @Nullable Name qualifier, Name name) {
            this.position = position;
            this.column = column;
            this.qualifier = qualifier;
            this.name = name;
        }

        @Nullable
        Entry below(boolean qualified) {
            return qualified ? belowByFullName : belowByName;
        }

        boolean fits(@Nullable Name wantedQualifier, Name wantedName) {
            return wantedName.matches(name) && (wantedQualifier == null || wantedQualifier.matches(qualifier));
        }

        boolean isSpelt(@Nullable Name wantedQualifier, Name wantedName) {
            return (!wantedName.isQuoted() || wantedName.equals(name))
                    && (wantedQualifier == null || !wantedQualifier.isQuoted() || wantedQualifier.equals(qualifier));
        }
    }

    private final List<Entry> stack = new ArrayList<>(64);
    private @Nullable Entry[] byName = new Entry[128];
    private @Nullable Entry[] byFullName = new Entry[128];

    public int size() {
        return stack.size();
    }

    public Column column(int position) {
        return stack.get(position).column;
    }

    public @Nullable Name qualifier(int position) {
        return stack.get(position).qualifier;
    }

    public Name name(int position) {
        return stack.get(position).name;
    }

    public void push(Column column) {
        push(column, column.qualifier(), column.name());
    }

    /** Pushes a column under a name that need not be its own. */
    public void push(Column column, @Nullable Name qualifier, Name name) {
        if (stack.size() == byName.length) {
            byName = new Entry[4 * stack.size()];
            byFullName = new Entry[4 * stack.size()];
            stack.forEach(this::link);
        }
        Entry entry = new Entry(stack.size(), column, qualifier, name);
        stack.add(entry);
        link(entry);
    }

    /** Pops every column from {@code start} on. */
    public void truncate(int start) {
        while (stack.size() > start) {
            Entry entry = stack.remove(stack.size() - 1);
            byName[bucket(null, entry.name)] = entry.belowByName;
            if (entry.qualifier != null) {
                byFullName[bucket(entry.qualifier, entry.name)] = entry.belowByFullName;
            }
        }
    }

    /** The position of the one column that fits, in the innermost heading that has any; or MISSING or AMBIGUOUS. */
    public int find(@Nullable Name qualifier, Name name, Frame frame) {
        Entry entry = top(qualifier, name);
        for (Frame heading = frame; heading != null; heading = heading.outer) {
            int loose = MISSING;
            int exact = MISSING;
            for (; entry != null && entry.position >= heading.start; entry = entry.below(qualifier != null)) {
                if (entry.position < heading.end && entry.fits(qualifier, name)) {
                    loose = loose == MISSING ? entry.position : AMBIGUOUS;
                    if (entry.isSpelt(qualifier, name)) {
                        if (exact != MISSING) {
                            return AMBIGUOUS;
                        }
                        exact = entry.position;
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
        Entry entry = top(qualifier, name);
        for (Frame heading = frame; heading != null; heading = heading.outer) {
            int first = found.size();
            for (; entry != null && entry.position >= heading.start; entry = entry.below(qualifier != null)) {
                if (entry.position < heading.end && entry.fits(qualifier, name)) {
                    found.add(entry.position);
                }
            }
            Collections.reverse(found.subList(first, found.size()));
        }
        return found;
    }

    private @Nullable Entry top(@Nullable Name qualifier, Name name) {
        return (qualifier == null ? byName : byFullName)[bucket(qualifier, name)];
    }

    private void link(Entry entry) {
        int bucket = bucket(null, entry.name);
        entry.belowByName = byName[bucket];
        byName[bucket] = entry;
        if (entry.qualifier != null) {
            bucket = bucket(entry.qualifier, entry.name);
            entry.belowByFullName = byFullName[bucket];
            byFullName[bucket] = entry;
        }
    }

    private int bucket(@Nullable Name qualifier, Name name) {
        int hash = (name.hashCode() + (qualifier == null ? 0 : 1_000_003 * qualifier.hashCode())) * 0x9E3779B1;
        return hash >>> Integer.numberOfLeadingZeros(byName.length - 1);
    }
}
