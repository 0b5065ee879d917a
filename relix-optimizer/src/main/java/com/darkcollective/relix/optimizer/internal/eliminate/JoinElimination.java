package com.darkcollective.relix.optimizer.internal.eliminate;

import com.darkcollective.relix.ast.Kind;
import com.darkcollective.relix.ast.KindSet;
import com.darkcollective.relix.ast.RelNode;
import com.darkcollective.relix.optimizer.internal.driver.Probe;
import com.darkcollective.relix.optimizer.internal.driver.RuleScope;
import org.jspecify.annotations.Nullable;

/** Runs the rules of this package, several times in one optimization, and remembers if its plan has no reference. */
public final class JoinElimination {
    /** What a join that may be dropped can be written as. */
    public static final KindSet JOINS = Eliminator.JOINS;

    /** A parent that is itself a view of joins is a plain scan only for the next descent. */
    private static final int MOST_DESCENTS = 16;

    private static final KindSet LOOKUPS = KindSet.of(Kind.EXISTS, Kind.QUANTIFIED);

    /** Other rules move joins about, but make none along a key that the query did not use. */
    private @Nullable ReferenceFinder fruitless;

    /** A subquery that only looks a parent up had better go before it is unnested. */
    public RelNode beforeUnnesting(RelNode plan, RuleScope scope) {
        return plan.containsAny(LOOKUPS) ? ofJoins(plan, scope) : plan;
    }

    public RelNode ofJoins(RelNode plan, RuleScope scope) {
        return plan.containsAny(JOINS) ? apply(plan, scope, false) : plan;
    }

    public RelNode ofJoinsAndKeys(RelNode plan, RuleScope scope) {
        return apply(plan, scope, true);
    }

    /** The gates depend on what is read above, so the whole plan is examined at its root. */
    public static Probe probe(RelNode plan, RuleScope scope) {
        return (node, outer) -> {
            if (node == plan) {
                new JoinElimination().ofJoinsAndKeys(plan, scope);
            }
        };
    }

    /** A lock is taken on every table of a join, and may give a newer version of a row, so such a plan is left alone. */
    private RelNode apply(RelNode plan, RuleScope scope, boolean shortensKeys) {
        RelNode current = plan;
        for (int i = 0; i < MOST_DESCENTS && !plan.contains(Kind.LOCK); i++) {
            RelNode before = current;
            ReferenceFinder references = fruitless != null ? fruitless : new ReferenceFinder(before, scope);
            fruitless = references.isEmpty() ? references : null;
            current = new Eliminator(before, scope, references, shortensKeys).rewrite(before);
            if (current == before) {
                break;
            }
        }
        return current;
    }
}
