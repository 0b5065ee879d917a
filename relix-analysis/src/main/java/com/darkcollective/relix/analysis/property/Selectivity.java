package com.darkcollective.relix.analysis.property;

import com.darkcollective.relix.ast.Operand;
import com.darkcollective.relix.ast.predicate.ComparisonPredicate;
import com.darkcollective.relix.ast.predicate.InPredicate;
import com.darkcollective.relix.ast.predicate.LikePredicate;
import com.darkcollective.relix.ast.predicate.NullPredicate;

/** The share of rows for which a condition is true, by the customary guesses. */
final class Selectivity {
    private static final double EQUALITY = 0.1;
    private static final double OTHER_TEST = 0.3;

    private Selectivity() {}

    static double of(Operand test) {
        return switch (test.kind()) {
            case AND -> test.operands().stream().mapToDouble(Selectivity::of).reduce(1, (a, b) -> a * b);
            case OR ->
                Math.min(
                        1, test.operands().stream().mapToDouble(Selectivity::of).sum());
            case NOT -> 1 - of(test.operands().get(0));
            case COMPARISON ->
                switch (((ComparisonPredicate) test).operator()) {
                    case EQUAL, NOT_DISTINCT -> EQUALITY;
                    case NOT_EQUAL, DISTINCT -> 1 - EQUALITY;
                    default -> OTHER_TEST;
                };
            case IN ->
                ((InPredicate) test).isNegated()
                        ? 1 - EQUALITY
                        : Math.min(OTHER_TEST, EQUALITY * (test.operands().size() - 1));
            case LIKE -> ((LikePredicate) test).isNegated() ? 1 - EQUALITY : EQUALITY;
            case NULL_TEST -> ((NullPredicate) test).isNegated() ? 1 - EQUALITY : EQUALITY;
            default -> OTHER_TEST;
        };
    }
}
