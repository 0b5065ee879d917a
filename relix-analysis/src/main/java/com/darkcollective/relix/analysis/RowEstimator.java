package com.darkcollective.relix.analysis;

import com.darkcollective.relix.ast.Predicate;
import com.darkcollective.relix.ast.RelNode;
import java.util.List;
import java.util.OptionalDouble;

/** Estimates of your own, which take the place of those from statistics. They only steer: no answer depends on one. */
@FunctionalInterface
public interface RowEstimator {
    /** Leaves every estimate to relix. */
    RowEstimator NONE = (inputs, conditions) -> OptionalDouble.empty();

    /**
     * The rows of the inner join of some bound relations, or empty to leave it to relix. Any other relation is asked
     * about as one input with no conditions. A figure that is negative or NaN counts as empty.
     */
    OptionalDouble rows(List<RelNode> inputs, List<Predicate> conditions);
}
