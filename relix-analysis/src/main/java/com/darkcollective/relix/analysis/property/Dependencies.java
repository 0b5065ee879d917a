package com.darkcollective.relix.analysis.property;

import com.darkcollective.relix.ast.Column;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Collection;
import java.util.Deque;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;

/**
 * The functional dependencies among the columns of a relation, and those columns that are equal, NULL being equal to
 * NULL. An operator lists only what it adds, and points to its inputs'. Columns that it drops still carry a chain.
 */
public final class Dependencies {
    static final Dependencies NONE = new Dependencies(List.of(), List.of(), false);

    /** A question looks at so many of the nearest dependencies, so that asking at every operator stays linear. */
    private static final int REACH = 4096;

    /** Rows that agree on all of {@code from} agree on all of {@code to}. */
    record Dependency(Collection<Column> from, Collection<Column> to, Basis basis) {}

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
    private final boolean mixed;

    private Dependencies(List<Dependency> own, List<Dependencies> inputs, boolean mixed) {
        this.own = own;
        this.inputs = inputs;
        this.mixed = mixed;
    }

    Dependencies plus(List<Dependency> added) {
        return added.isEmpty() ? this : new Dependencies(added, List.of(this), false);
    }

    Dependencies plus(Dependencies other) {
        return other == NONE ? this : this == NONE ? other : new Dependencies(List.of(), List.of(this, other), false);
    }

    /** Those that still hold once the rows are mixed with rows of NULLs, or with those of another evaluation. */
    Dependencies mixed() {
        return this == NONE || mixed ? this : new Dependencies(own, inputs, true);
    }

    /** The columns that these determine, themselves included. */
    public Set<Column> closure(Set<Column> columns) {
        return closure(columns, nearest());
    }

    /** The columns that are equal to this one in each row, itself included. */
    public Set<Column> equalTo(Column column) {
        return closure(
                Set.of(column),
                nearest().stream()
                        .filter(each -> each.basis() == Basis.EQUALITY)
                        .toList());
    }

    private static Set<Column> closure(Set<Column> start, List<Dependency> dependencies) {
        Map<Column, List<Integer>> waiting = new HashMap<>();
        int[] missing = new int[dependencies.size()];
        Deque<Column> reached = new ArrayDeque<>(start);
        for (int i = 0; i < missing.length; i++) {
            Dependency dependency = dependencies.get(i);
            missing[i] = dependency.from().size();
            if (missing[i] == 0) {
                reached.addAll(dependency.to());
            }
            for (Column column : dependency.from()) {
                waiting.computeIfAbsent(column, any -> new ArrayList<>()).add(i);
            }
        }
        Set<Column> closure = new HashSet<>();
        while (!reached.isEmpty()) {
            Column column = reached.remove();
            for (int i : closure.add(column) ? waiting.getOrDefault(column, List.of()) : List.<Integer>of()) {
                if (--missing[i] == 0) {
                    reached.addAll(dependencies.get(i).to());
                }
            }
        }
        return closure;
    }

    private List<Dependency> nearest() {
        List<Dependency> found = new ArrayList<>();
        Deque<Dependencies> unread = new ArrayDeque<>(List.of(this));
        for (int steps = 0; steps < REACH && !unread.isEmpty(); steps++) {
            Dependencies next = unread.remove();
            for (int i = 0; i < next.own.size() && steps < REACH; i++, steps++) {
                if (!next.mixed || next.own.get(i).basis() != Basis.ROWS) {
                    found.add(next.own.get(i));
                }
            }
            next.inputs.forEach(input -> unread.add(next.mixed ? input.mixed() : input));
        }
        return found;
    }
}
