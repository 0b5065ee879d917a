package com.darkcollective.relix.optimizer.internal.pushdown;

import static com.darkcollective.relix.optimizer.OptimizationCode.SEL_001;
import static com.darkcollective.relix.optimizer.OptimizationCode.SEL_002;

import com.darkcollective.relix.ast.Kind;
import com.darkcollective.relix.ast.Operand;
import com.darkcollective.relix.ast.Predicate;
import com.darkcollective.relix.ast.RelNode;
import com.darkcollective.relix.ast.source.SourceLocation;
import com.darkcollective.relix.optimizer.OptimizationCode;
import com.darkcollective.relix.optimizer.internal.trace.Brief;
import com.darkcollective.relix.optimizer.internal.trace.Trace;
import java.util.ArrayList;
import java.util.IdentityHashMap;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Writes the moves of conjuncts to the trace, naming a rule once for each, however many levels and descents it takes. */
public final class MoveLog {
    /**
     * One rule's credit for a conjunct, which is also its entry in the trace.
     *
     * @param met the kind of operator that it passed, or the conjunct that it was put beside
     */
    record Move(
            OptimizationCode rule,
            String phase,
            Predicate conjunct,
            Object met,
            @Nullable Move earlier) implements Trace.Entry {
        @Override
        public String code() {
            return rule.id();
        }

        @Override
        public SourceLocation location() {
            return conjunct.location();
        }

        @Override
        public String detail() {
            String moved = Brief.of(conjunct);
            String past = met instanceof Kind operator ? Brief.of(operator) : Brief.of((Operand) met);
            return switch (rule) {
                case SEL_002 -> "put " + moved + " in one σ with " + past;
                case SEL_005 -> "moved " + moved + " into an input of " + past;
                case SEL_006, SEL_009 -> "copied " + moved + " into both branches of " + past;
                case JOIN_001 -> "made " + moved + " a join condition";
                case JOIN_002 -> "moved " + moved + " from the condition of " + past + " into an input";
                default -> "moved " + moved + " below " + past;
            };
        }
    }

    private final List<Conjunct> placed = new ArrayList<>(32);
    private @Nullable IdentityHashMap<Predicate, Conjunct> byPredicate;
    private int indexed;
    private int fromEarlierDescents;

    void startDescent() {
        fromEarlierDescents = placed.size();
    }

    /** Notes that a conjunct is put into the plan, and returns what it is there. */
    Predicate placed(Conjunct conjunct) {
        placed.add(conjunct);
        return conjunct.predicate;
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
        credit(conjunct, conjunct.first.predicate, code, operator.kind(), trace);
    }

    void merged(Conjunct conjunct, Predicate earlier, Trace trace) {
        credit(conjunct, conjunct.predicate, SEL_002, earlier, trace);
    }

    /** Records a move, unless the rule has been credited with one of this conjunct or of a copy. */
    private void credit(Conjunct conjunct, Predicate shown, OptimizationCode code, Object met, Trace trace) {
        Conjunct first = conjunct.first;
        if (first.lastMove == null) {
            first.lastMove = inEarlierDescents(first.predicate);
        }
        for (Move move = first.lastMove; move != null; move = move.earlier()) {
            if (move.rule() == code) {
                return;
            }
        }
        first.lastMove = new Move(code, trace.phase(), shown, met, first.lastMove);
        trace.fired(first.lastMove);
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
