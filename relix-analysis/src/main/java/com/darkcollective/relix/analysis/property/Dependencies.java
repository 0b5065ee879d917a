package com.darkcollective.relix.analysis.property;

import com.darkcollective.relix.ast.Column;
import com.darkcollective.relix.ast.RelNode;
import com.darkcollective.relix.ast.internal.ColumnSet;
import com.darkcollective.relix.ast.internal.FixedList;
import com.darkcollective.relix.ast.internal.Lists;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.List;
import java.util.Set;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/**
 * The functional dependencies among the columns of a relation, and those columns that are equal, NULL being equal to
 * NULL. An operator lists only what it adds, and points to its inputs'. Columns that it drops still carry a chain.
 */
public final class Dependencies {
    static final Dependencies NONE = new Dependencies(FixedList.of(), FixedList.of(), null);

    /** A question looks at so many of the nearest dependencies, so that asking at every operator stays linear. */
    private static final int REACH = 4096;

    /** Rows that agree on all of {@code from} agree on all of {@code to}. */
    record Dependency(List<Column> from, List<Column> to, Basis basis) {}

    enum Basis {
        /** The two columns are equal in each row. */
        EQUALITY,
        /** A table's key, none of whose columns is nullable. */
        TABLE_KEY,
        /** Anything else. It may fail among padded rows, or between two evaluations of a lateral. */
        ROWS
    }

    private final List<Dependency> own;
    private final List<Dependencies> inputs;

    /** Once the rows are mixed with others, tells the columns that came from outside. Null until then. */
    private final @Nullable Predicate<Column> outer;

    private @Nullable Index index;

    private Dependencies(List<Dependency> own, List<Dependencies> inputs, @Nullable Predicate<Column> outer) {
        this.own = own;
        this.inputs = inputs;
        this.outer = outer;
    }

    Dependencies plus(List<Dependency> added) {
        return added.isEmpty() ? this : new Dependencies(added, FixedList.of(this), null);
    }

    Dependencies plus(Dependencies other) {
        return other == NONE
                ? this
                : this == NONE ? other : new Dependencies(FixedList.of(), FixedList.of(this, other), null);
    }

    /**
     * Those that still hold once a relation's rows are mixed with rows of NULLs, or with those of another evaluation. An
     * outer column is not padded with the row, so no equality with one holds. In a large relation, any may be outer.
     */
    Dependencies mixed(RelNode relation) {
        return new Dependencies(
                FixedList.of(),
                FixedList.of(this),
                column -> relation.size() > REACH || relation.freeColumns().contains(column));
    }

    /** The columns that these determine, themselves included. */
    public Set<Column> closure(Set<Column> columns) {
        if (index == null) {
            index = new Index(nearest());
        }
        return index.closure(columns);
    }

    /** The columns that are equal to this one in each row, itself included. */
    public Set<Column> equalTo(Column column) {
        return new Index(Lists.filter(nearest(), each -> each.basis() == Basis.EQUALITY)).closure(Set.of(column));
    }

    /** Dependencies by the columns that they wait for. It is kept, since a list of keys asks about each in turn. */
    private static final class Index {
        private record Wait(
                Column column, int dependency, @Nullable Wait next) {}

        private final List<Dependency> dependencies;
        /** Chains, by the low bits of a column's id. */
        private final @Nullable Wait[] waits;

        Index(List<Dependency> dependencies) {
            this.dependencies = dependencies;
            int count = 1;
            for (Dependency dependency : dependencies) {
                count += dependency.from().size();
            }
            this.waits = new Wait[2 * Integer.highestOneBit(count)];
            for (int i = 0; i < dependencies.size(); i++) {
                List<Column> from = dependencies.get(i).from();
                for (int j = 0; j < from.size(); j++) {
                    int chain = chainOf(from.get(j));
                    waits[chain] = new Wait(from.get(j), i, waits[chain]);
                }
            }
        }

        private int chainOf(Column column) {
            return column.id() & (waits.length - 1);
        }

        Set<Column> closure(Set<Column> start) {
            int[] missing = new int[dependencies.size()];
            Set<Column> closure = new ColumnSet(start.size() + 8);
            List<Column> unread = new ArrayList<>();
            for (Column column : start) {
                closure.add(column);
                unread.add(column);
            }
            for (int i = 0; i < missing.length; i++) {
                missing[i] = dependencies.get(i).from().size();
                if (missing[i] == 0) {
                    reach(i, closure, unread);
                }
            }
            while (!unread.isEmpty()) {
                Column column = unread.remove(unread.size() - 1);
                for (Wait wait = waits[chainOf(column)]; wait != null; wait = wait.next) {
                    if (wait.column == column && --missing[wait.dependency] == 0) {
                        reach(wait.dependency, closure, unread);
                    }
                }
            }
            return closure;
        }

        private void reach(int dependency, Set<Column> closure, List<Column> unread) {
            List<Column> determined = dependencies.get(dependency).to();
            for (int i = 0; i < determined.size(); i++) {
                if (closure.add(determined.get(i))) {
                    unread.add(determined.get(i));
                }
            }
        }
    }

    private List<Dependency> nearest() {
        List<Dependency> found = new ArrayList<>();
        Deque<Dependencies> unread = new ArrayDeque<>();
        unread.add(this);
        for (int steps = 0; steps < REACH && !unread.isEmpty(); steps++) {
            Dependencies next = unread.remove();
            for (int i = 0; i < next.own.size() && steps < REACH; i++, steps++) {
                if (next.holds(next.own.get(i))) {
                    found.add(next.own.get(i));
                }
            }
            for (int i = 0; i < next.inputs.size(); i++) {
                Dependencies input = next.inputs.get(i);
                unread.add(
                        input.outer == null && next.outer != null
                                ? new Dependencies(input.own, input.inputs, next.outer)
                                : input);
            }
        }
        return found;
    }

    private boolean holds(Dependency dependency) {
        return outer == null
                || switch (dependency.basis()) {
                    case EQUALITY -> !Lists.any(dependency.from(), outer) && !Lists.any(dependency.to(), outer);
                    case TABLE_KEY -> true;
                    case ROWS -> false;
                };
    }
}
