package com.darkcollective.relix.analysis.estimate;

import com.darkcollective.relix.ast.Column;
import java.util.Objects;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/**
 * The estimates of a relation's columns. Immutable, and an operator shares all that it does not change: this is a binary
 * trie on the columns' ids, where a {@link Flow} at a node stands for all beneath it. Columns that are equal have one
 * estimate, as in union-find. Those that an operator drops stay here, unread.
 */
final class ColumnEstimates {
    static final ColumnEstimates NONE = new ColumnEstimates(null, null, null, Flow.NONE);

    /** A column's estimate is that of {@code sameAs}, if it has one. {@code members} counts those that use its own. */
    private record Entry(
            Column column,
            Supplier<ColumnEstimate> source,
            @Nullable Column sameAs,
            int members) {
        Entry(Column column, ColumnEstimate estimate, @Nullable Column sameAs, int members) {
            this(column, () -> estimate, sameAs, members);
        }

        ColumnEstimate estimate() {
            return source.get();
        }
    }

    private final @Nullable Entry entry;
    private final @Nullable ColumnEstimates even;
    private final @Nullable ColumnEstimates odd;
    private final Flow flow;

    private ColumnEstimates(
            @Nullable Entry entry, @Nullable ColumnEstimates even, @Nullable ColumnEstimates odd, Flow flow) {
        this.entry = entry;
        this.even = even;
        this.odd = odd;
        this.flow = flow;
    }

    boolean has(Column column) {
        return find(column) != null;
    }

    /** Null for a column from elsewhere. */
    @Nullable
    ColumnEstimate get(Column column) {
        Entry own = find(column);
        return own == null
                ? null
                : own.sameAs == null
                        ? own.estimate()
                        : root(own).estimate().from(own.estimate().origin());
    }

    /** One column for all that are equal to this one. */
    Column representative(Column column) {
        Entry own = find(column);
        return own == null ? column : root(own).column;
    }

    ColumnEstimates after(Flow next) {
        return this == NONE || next == Flow.NONE ? this : new ColumnEstimates(entry, even, odd, flow.then(next));
    }

    /** These, with a new estimate for a column and for all that are equal to it. */
    ColumnEstimates with(Column column, ColumnEstimate estimate) {
        Entry own = find(column);
        if (own == null) {
            return with(new Entry(column, estimate, null, 1));
        }
        Entry root = root(own);
        return with(new Entry(root.column, estimate.from(root.estimate().origin()), null, root.members));
    }

    /** These, with a new column whose estimate is not made unless something reads it. */
    ColumnEstimates withDeferred(Column column, Supplier<ColumnEstimate> estimate) {
        return with(new Entry(column, estimate, null, 1));
    }

    /** These, with another name for one of the columns. */
    ColumnEstimates withAlias(Column alias, Column column) {
        Entry own = find(column);
        return own == null || alias == column ? this : with(new Entry(alias, own.source, root(own).column, 1));
    }

    /** These, where two of the columns have been found to be equal. */
    ColumnEstimates equating(Column first, Column second, ColumnEstimate both) {
        Entry one = root(Objects.requireNonNull(find(first)));
        Entry other = root(Objects.requireNonNull(find(second)));
        Entry larger = one.members >= other.members ? one : other;
        Entry smaller = larger == one ? other : one;
        return with(new Entry(smaller.column, smaller.estimate(), larger.column, smaller.members))
                .with(new Entry(
                        larger.column, both.from(larger.estimate().origin()), null, one.members + other.members));
    }

    ColumnEstimates and(ColumnEstimates others) {
        return union(this, others, 0);
    }

    private ColumnEstimates with(Entry added) {
        return and(new ColumnEstimates(added, null, null, Flow.NONE));
    }

    private Entry root(Entry member) {
        Entry root = member;
        while (root.sameAs != null) {
            root = Objects.requireNonNull(find(root.sameAs));
        }
        return root;
    }

    private @Nullable Entry find(Column column) {
        Flow above = Flow.NONE;
        ColumnEstimates node = this;
        for (int bits = column.id(); node != null; bits >>>= 1) {
            above = node.flow.then(above);
            Entry found = node.entry;
            if (found != null) {
                Flow since = above;
                return found.column.id() == column.id()
                        ? new Entry(found.column, () -> found.estimate().after(since), found.sameAs, found.members)
                        : null;
            }
            node = (bits & 1) == 0 ? node.even : node.odd;
        }
        return null;
    }

    /** Where both have a column, the second wins. */
    private static ColumnEstimates union(ColumnEstimates first, ColumnEstimates second, int bit) {
        if (first == NONE || second == NONE) {
            return first == NONE ? second : first;
        }
        if (first.entry != null && second.entry != null && first.entry.column.id() == second.entry.column.id()) {
            return second;
        }
        return new ColumnEstimates(
                null,
                union(first.half(bit, 0), second.half(bit, 0), bit + 1),
                union(first.half(bit, 1), second.half(bit, 1), bit + 1),
                Flow.NONE);
    }

    private ColumnEstimates half(int bit, int value) {
        if (entry != null) {
            return (entry.column.id() >>> bit & 1) == value ? this : NONE;
        }
        return Objects.requireNonNull(value == 0 ? even : odd).after(flow);
    }
}
