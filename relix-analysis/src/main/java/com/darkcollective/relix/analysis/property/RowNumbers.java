package com.darkcollective.relix.analysis.property;

import com.darkcollective.relix.analysis.function.builtin.WindowFunctions;
import com.darkcollective.relix.ast.Column;
import com.darkcollective.relix.ast.Predicate;
import com.darkcollective.relix.ast.Predicates;
import com.darkcollective.relix.ast.operand.AttributeOperand;
import com.darkcollective.relix.ast.operand.LiteralOperand;
import com.darkcollective.relix.ast.operand.WindowCall;
import com.darkcollective.relix.ast.predicate.ComparisonPredicate;
import com.darkcollective.relix.ast.relation.WindowNode;

/** Reads {@code ROW_NUMBER() <= k}, which keeps at most k rows of each partition. */
public final class RowNumbers {
    private RowNumbers() {}

    /** The greatest row number that a filter lets the call at a position have, or {@code Long.MAX_VALUE}. */
    public static long last(Predicate filter, WindowNode window, int position) {
        long last = Long.MAX_VALUE;
        if (!((WindowCall) window.expressions().get(position)).function().is(WindowFunctions.ROW_NUMBER)) {
            return last;
        }
        for (Predicate conjunct : Predicates.conjuncts(filter)) {
            if (conjunct instanceof ComparisonPredicate comparison
                    && comparison.left() instanceof AttributeOperand number
                    && number.column() == window.declaredColumns().get(position)
                    && comparison.right() instanceof LiteralOperand literal
                    && literal.value() instanceof Long bound) {
                last = switch (comparison.operator()) {
                    case EQUAL, LESS_OR_EQUAL -> Math.min(last, bound);
                    case LESS -> Math.min(last, Math.max(bound, 1) - 1);
                    default -> last;
                };
            }
        }
        return last;
    }

    /** Whether a conjunct equates a row number with a constant. */
    public static boolean fixes(Predicate conjunct, Column number) {
        return Conjuncts.constant(conjunct).contains(number);
    }
}
