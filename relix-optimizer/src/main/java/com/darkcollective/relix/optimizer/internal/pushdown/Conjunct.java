package com.darkcollective.relix.optimizer.internal.pushdown;

import com.darkcollective.relix.ast.KindSet;
import com.darkcollective.relix.ast.Predicate;
import com.darkcollective.relix.ast.relation.SelectionNode;
import com.darkcollective.relix.optimizer.internal.precondition.Gates;
import com.darkcollective.relix.optimizer.internal.trace.Reason;
import com.darkcollective.relix.optimizer.internal.traversal.Pending;
import java.util.Comparator;
import org.jspecify.annotations.Nullable;

/** A filter on its way down. */
final class Conjunct extends Pending.Item {
    /** The order of evaluation, which is kept wherever conjuncts meet. */
    static final Comparator<Conjunct> EVALUATION_ORDER = (first, second) -> Integer.compare(first.rank, second.rank);

    /** The σ that some conjuncts came from. */
    static final class Origin {
        final SelectionNode selection;
        final int conjuncts;
        boolean split;

        Origin(SelectionNode selection, int conjuncts) {
            this.selection = selection;
            this.conjuncts = conjuncts;
        }
    }

    /** Lower runs earlier. */
    final int rank;

    /** Null for a part of a join's condition. */
    final @Nullable Origin origin;

    /** The conjunct as it was picked up, which this is, or is a copy of. That one keeps the record of the rules. */
    final Conjunct first;

    /** May still name columns by aliases that it has passed. */
    Predicate predicate;

    boolean moved;

    /** Whether it is known to read both inputs of the join that stopped it. */
    boolean straddles;

    /** The latest rule that the trace has credited with moving it. */
    MoveLog.@Nullable Move lastMove;

    Conjunct(Predicate predicate, int rank, @Nullable Origin origin) {
        this.predicate = predicate;
        this.rank = rank;
        this.origin = origin;
        this.first = this;
    }

    private Conjunct(Conjunct model, Predicate predicate) {
        this.predicate = predicate;
        this.rank = model.rank;
        this.origin = model.origin;
        this.first = model.first;
        this.moved = model.moved;
    }

    /** This conjunct in terms of other columns. */
    Conjunct as(Predicate other) {
        return new Conjunct(this, other);
    }

    /** A copy of a subquery would define its columns a second time, and be run twice. */
    @Nullable
    Reason copyable() {
        return predicate.containsAny(KindSet.SUBQUERIES) && !predicate.isVolatile()
                ? () -> "a copy would run its subquery twice"
                : Gates.deterministic(predicate);
    }

    /** An impure conjunct runs on the same rows only if every one before it goes where it does. */
    @Nullable
    Reason overtakesNothing(boolean earlierOneStays) {
        Reason impure = earlierOneStays ? Gates.pure(predicate) : null;
        return impure == null ? null : () -> impure.text() + ", and must not overtake the filters before it";
    }
}
