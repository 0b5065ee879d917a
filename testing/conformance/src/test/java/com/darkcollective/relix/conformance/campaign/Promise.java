package com.darkcollective.relix.conformance.campaign;

import com.darkcollective.relix.analysis.Binder;
import com.darkcollective.relix.analysis.SymbolTable;
import com.darkcollective.relix.ast.RelNode;
import com.darkcollective.relix.ast.notation.Notation;
import com.darkcollective.relix.ast.source.RelixException;
import com.darkcollective.relix.conformance.campaign.Tally.Count;
import com.darkcollective.relix.testkit.SameAnswer;
import com.darkcollective.relix.testkit.SameOdds;
import com.darkcollective.relix.testkit.ScriptText;

/** Holds one rewrite to the optimizer's promise, on the reference evaluator. */
final class Promise {
    /** Beside the rows that the tables come with. */
    private static final int DATABASES = 1;

    private Promise() {}

    /** Throws an {@link AssertionError} that shows the difference, if there is one. Both plans are bound. */
    static void check(RelNode original, RelNode rewritten, SymbolTable symbols, long seed, Tally tally) {
        String misreading = misreading(rewritten, symbols);
        if (misreading != null) {
            throw new AssertionError(misreading + "\noriginal:  " + original + "\nrewritten: " + rewritten + "\n"
                    + ScriptText.of(symbols));
        }
        if (rewritten == original) {
            return;
        }
        tally.add(Count.REWRITTEN);
        if (SameAnswer.over(symbols).withSeed(seed).withDatabases(DATABASES).check(original, rewritten) > 0) {
            tally.add(Count.WITH_ROWS);
        }
        if (original.isVolatile() && SameOdds.of(original, rewritten).check(symbols, seed)) {
            tally.add(Count.BY_CHANCE);
        }
    }

    /** What goes wrong when a plan is printed and read back, or null. */
    private static String misreading(RelNode plan, SymbolTable symbols) {
        try {
            RelNode read = Binder.bind(Notation.parseRelation(plan.toString()), symbols)
                    .plan();
            // The binder numbers WITH queries of one name as it meets them, and a rule may have changed their order.
            return read.equals(plan) || read.equals(Binder.bind(plan, symbols).plan())
                    ? null
                    : "the printed plan reads back as another: " + read;
        } catch (RelixException e) {
            return "the printed plan does not read back: " + e.getMessage();
        }
    }
}
