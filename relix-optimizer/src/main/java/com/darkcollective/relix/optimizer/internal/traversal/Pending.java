package com.darkcollective.relix.optimizer.internal.traversal;

import com.darkcollective.relix.analysis.columns.ColumnMap;
import com.darkcollective.relix.ast.Column;
import com.darkcollective.relix.ast.internal.FixedList;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * What a descent carries down a plan, indexed by the columns that each item reads. An operator asks only about the
 * columns that it defines, and a join only about those of its smaller input. An item therefore costs nothing at the
 * levels that do not concern it, however deep the plan and whichever way it leans.
 */
public class Pending<T extends Pending.Item> {
    /** Something that is carried. Once taken out it is never put back. */
    public abstract static class Item {
        private @Nullable Pending<?> owner;
        private int reads;
        private int readsWithin;
    }

    /** One read of a column. The reads of a column form a ring, which the index holds by its last link. */
    private static final class Link {
        final Item item;
        Link next = this;

        Link(Item item) {
            this.item = item;
        }
    }

    /** Shared by every set of one descent, since no two are ever about the same column. */
    public static final class Index {
        private final ColumnMap<Link> rings;

        /** Scratch space for {@link #split}, which leaves it empty. */
        private final List<Item> met = new ArrayList<>();

        public Index(int columns) {
            rings = new ColumnMap<>(columns);
        }
    }

    private final Index index;

    /** In order of arrival, including those that have left since. */
    private List<T> arrivals = FixedList.of();

    private int size;

    public Pending(Index index) {
        this.index = index;
    }

    public final int size() {
        return size;
    }

    public final boolean isEmpty() {
        return size == 0;
    }

    /** Adds an item, whose columns are then given to {@link #reads}. */
    public void add(T item) {
        if (arrivals.isEmpty()) {
            arrivals = new ArrayList<>(4);
        }
        arrivals.add(item);
        ((Item) item).owner = this;
        size++;
    }

    public final void reads(Item item, Column column) {
        item.reads++;
        join(column, new Link(item));
    }

    /** Notes that below this point, what read {@code alias} reads {@code source}. */
    public final void rename(Column alias, Column source) {
        Link ring = index.rings.get(alias);
        if (ring != null) {
            index.rings.put(alias, null);
            join(source, ring);
        }
    }

    /** Moves every item that reads the column to {@code taken}. */
    public final void takeReading(Column column, List<T> taken) {
        Link last = index.rings.get(column);
        for (Link link = last == null ? null : last.next; link != null; link = link == last ? null : link.next) {
            if (holds(link.item)) {
                taken.add(take(link.item));
            }
        }
    }

    /** Moves the items that read only columns of {@code heading} to {@code within}, and those that read some to {@code straddling}. */
    public final void split(List<Column> heading, Pending<T> within, List<T> straddling) {
        if (size == 0) {
            return;
        }
        List<Item> met = index.met;
        for (int i = 0; i < heading.size(); i++) {
            Link last = index.rings.get(heading.get(i));
            for (Link link = last == null ? null : last.next; link != null; link = link == last ? null : link.next) {
                if (holds(link.item) && link.item.readsWithin++ == 0) {
                    met.add(link.item);
                }
            }
        }
        for (int i = 0; i < met.size(); i++) {
            Item item = met.get(i);
            if (item.readsWithin == item.reads) {
                within.add(take(item));
            } else {
                straddling.add(take(item));
            }
            item.readsWithin = 0;
        }
        met.clear();
    }

    public final void takeAll(List<T> taken) {
        for (int i = arrivals.size() - 1; size > 0; i--) {
            if (holds(arrivals.get(i))) {
                taken.add(take(arrivals.get(i)));
            }
        }
    }

    protected final List<T> arrivals() {
        return arrivals;
    }

    protected final boolean holds(Item item) {
        return item.owner == this;
    }

    @SuppressWarnings("unchecked") // Only add makes this set the owner of an item.
    protected final T take(Item item) {
        item.owner = null;
        size--;
        return (T) item;
    }

    private void join(Column column, Link ring) {
        Link last = index.rings.get(column);
        if (last != null) {
            Link first = last.next;
            last.next = ring.next;
            ring.next = first;
        }
        index.rings.put(column, ring);
    }
}
