package com.darkcollective.relix.optimizer.internal.pushdown;

import static com.darkcollective.relix.optimizer.OptimizationCode.SEL_001;
import static com.darkcollective.relix.optimizer.OptimizationCode.SEL_002;

import com.darkcollective.relix.ast.Kind;
import com.darkcollective.relix.ast.Predicate;
import com.darkcollective.relix.ast.RelNode;
import com.darkcollective.relix.optimizer.OptimizationCode;
import com.darkcollective.relix.optimizer.internal.trace.Brief;
import com.darkcollective.relix.optimizer.internal.trace.Trace;
import java.util.ArrayList;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** Writes the moves of conjuncts to the trace, naming a rule once for each, however many levels and descents it takes. */
public final class MoveLog {
    /** One rule's credit for a conjunct, which also words its entry in the trace. */
    record Move(
            OptimizationCode code,
            Predicate conjunct,
            Kind operator,
            @Nullable Move earlier) implements Supplier<String> {
        @Override
        public String get() {
            String moved = Brief.of(conjunct);
            String past = Brief.of(operator);
            return switch (code) {
                case SEL_005 -> "moved " + moved + " into an input of " + past;
                case SEL_006, SEL_009 -> "copied " + moved + " into both branches of " + past;
                case JOIN_001 -> "made " + moved + " a join condition";
                case JOIN_002 -> "moved " + moved + " from the condition of " + past + " into an input";
                default -> "moved " + moved + " below " + past;
            };
        }
    }

    private final List<Conjunct> placed = new ArrayList<>();
    private @Nullable IdentityHashMap<Predicate, Conjunct> byPredicate;
    private int indexed;
    private int fromEarlierDescents;

    void startDescent() {
        fromEarlierDescents = placed.size();
    }

    void placed(Conjunct conjunct) {
        placed.add(conjunct);
    }

    void moved(Conjunct conjunct, OptimizationCode code, RelNode operator, Trace trace) {
        Conjunct.Origin origin = conjunct.origin;
        if (origin != null && origin.conjuncts > 1 && !origin.split) {
            origin.split = true;
            trace.fired(
                    SEL_001,
                    origin.selection,
                    () -> "split " + Brief.of(origin.selection.predicate()) + " into " + origin.conjuncts
                            + " conjuncts");
        }
        Move move = credit(conjunct.first, code, operator.kind());
        if (move != null) {
            trace.fired(code, move.conjunct(), move);
        }
    }

    void merged(Conjunct conjunct, Predicate earlier, Trace trace) {
        if (credit(conjunct.first, SEL_002, Kind.SELECTION) != null) {
            Predicate predicate = conjunct.predicate;
            trace.fired(SEL_002, predicate, () -> "put " + Brief.of(predicate) + " in one σ with " + Brief.of(earlier));
        }
    }

    /** Null if the rule has been credited already. */
    private @Nullable Move credit(Conjunct conjunct, OptimizationCode code, Kind operator) {
        if (conjunct.lastMove == null) {
            conjunct.lastMove = inEarlierDescents(conjunct.predicate);
        }
        for (Move move = conjunct.lastMove; move != null; move = move.earlier()) {
            if (move.code() == code) {
                return null;
            }
        }
        conjunct.lastMove = new Move(code, conjunct.predicate, operator, conjunct.lastMove);
        return conjunct.lastMove;
    }

    private @Nullable Move inEarlierDescents(Predicate predicate) {
        if (fromEarlierDescents == 0) {
            return null;
        }
        if (byPredicate == null) {
            byPredicate = new IdentityHashMap<>(fromEarlierDescents);
        }
        for (; indexed < fromEarlierDescents; indexed++) {
            byPredicate.put(placed.get(indexed).predicate, placed.get(indexed).first);
        }
        Conjunct earlier = byPredicate.get(predicate);
        return earlier == null ? null : earlier.lastMove;
    }
}
