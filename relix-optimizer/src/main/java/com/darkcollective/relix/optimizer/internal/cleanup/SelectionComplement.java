package com.darkcollective.relix.optimizer.internal.cleanup;

import com.darkcollective.relix.ast.Predicate;
import com.darkcollective.relix.ast.predicate.Truth;
import com.darkcollective.relix.ast.predicate.TruthPredicate;

/** The rows that a filter drops. That is not {@code ¬q}, which would also drop those for which q is unknown. */
final class SelectionComplement {
    private SelectionComplement() {}

    /** Writes q once, unlike {@code ¬q ∨ q IS UNKNOWN}, which would double at each nested difference. */
    static Predicate of(Predicate predicate) {
        return new TruthPredicate(predicate, Truth.TRUE, true, predicate.location());
    }
}
