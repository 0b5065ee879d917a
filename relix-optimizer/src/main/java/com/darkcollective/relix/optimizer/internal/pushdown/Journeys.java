package com.darkcollective.relix.optimizer.internal.pushdown;

import com.darkcollective.relix.ast.Predicate;
import java.util.ArrayList;
import java.util.IdentityHashMap;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * What the descents of one optimization remember: the rules that each conjunct was credited to, so that the trace names
 * none for it twice, and the effort that they have spent.
 */
public final class Journeys {
    private final List<Conjunct> placed = new ArrayList<>();
    private @Nullable IdentityHashMap<Predicate, Conjunct> byPredicate;
    private int indexed;
    private int fromEarlierDescents;

    /** How many nodes of conjuncts all the descents have looked at again on passing an operator. */
    long effort;

    void startDescent() {
        fromEarlierDescents = placed.size();
    }

    void placed(Conjunct conjunct) {
        placed.add(conjunct);
    }

    long codesOf(Predicate predicate) {
        if (fromEarlierDescents == 0) {
            return 0;
        }
        if (byPredicate == null) {
            byPredicate = new IdentityHashMap<>(fromEarlierDescents);
        }
        for (; indexed < fromEarlierDescents; indexed++) {
            byPredicate.put(placed.get(indexed).predicate, placed.get(indexed).first);
        }
        Conjunct earlier = byPredicate.get(predicate);
        return earlier == null ? 0 : earlier.codes;
    }
}
