package com.darkcollective.relix.analysis.reference;

import com.darkcollective.relix.ast.Column;
import com.darkcollective.relix.ast.Name;
import com.darkcollective.relix.ast.RelNode;
import com.darkcollective.relix.ast.internal.DeepStack;
import org.jspecify.annotations.Nullable;

/** What an expression or a relation can read: the current row, the rows of enclosing queries, and named relations. */
final class Environment {
    private record Current(
            Relation relation, Row row, @Nullable Current outer) {}

    /** Gives the rows of a named relation to a reader, which is in the given environment. */
    @FunctionalInterface
    interface Source {
        Relation read(Environment reader);
    }

    private record Named(Name name, Source source, @Nullable Named outer) {}

    private final Run run;
    private final @Nullable Current current;
    private final @Nullable Named named;

    /** The depths of the WITH definitions that are under way, which add up on the stack though not in the tree. */
    private final int depth;

    private Environment(Run run, @Nullable Current current, @Nullable Named named, int depth) {
        this.run = run;
        this.current = current;
        this.named = named;
        this.depth = depth;
    }

    static Environment of(Run run) {
        return new Environment(run, null, null, 0);
    }

    Run run() {
        return run;
    }

    Environment at(Relation relation, Row row) {
        return new Environment(run, new Current(relation, row, current), named, depth);
    }

    Environment naming(Name name, Source source) {
        return new Environment(run, current, new Named(name, source, named), depth);
    }

    /** This environment, for evaluating a definition on behalf of a reader. */
    Environment enteredFrom(Environment reader, RelNode definition) {
        int deeper = reader.depth + definition.depth();
        DeepStack.reach(deeper, definition.location());
        return new Environment(run, current, named, deeper);
    }

    @Nullable
    Object valueOf(Column column) {
        for (Current each = current; each != null; each = each.outer()) {
            int position = each.relation().positionOf(column);
            if (position >= 0) {
                return each.row().get(position);
            }
        }
        throw new IllegalStateException("no row has the column " + column);
    }

    Relation read(Name name) {
        for (Named each = named; each != null; each = each.outer()) {
            if (each.name().matches(name)) {
                return each.source().read(this);
            }
        }
        throw new IllegalStateException("nothing defines " + name);
    }
}
