package com.darkcollective.relix.optimizer.internal.materialize;

import com.darkcollective.relix.ast.Operand;
import com.darkcollective.relix.ast.internal.Lists;
import com.darkcollective.relix.ast.predicate.AndPredicate;
import com.darkcollective.relix.ast.predicate.ComparisonOperator;
import com.darkcollective.relix.ast.predicate.ComparisonPredicate;
import com.darkcollective.relix.ast.predicate.InPredicate;
import com.darkcollective.relix.ast.predicate.OrPredicate;
import com.darkcollective.relix.optimizer.internal.precondition.Constants;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * A condition as implication sees it: a conjunction, a disjunction, a range, or a residual that is only ever compared whole. A
 * list is the disjunction of its equalities.
 */
record Condition(
        Operand whole,
        List<Condition> parts,
        boolean needsAll,
        @Nullable Range range) {
    /** Comparing two conditions is quadratic in their parts, and exponential in their nesting. */
    private static final int MOST_PARTS = 500;

    private static final int DEEPEST = 4;

    static Condition of(Operand condition) {
        return of(Constants.bare(condition), 0);
    }

    private static Condition of(Operand whole, int depth) {
        List<Operand> parts = List.of();
        boolean needsAll = whole instanceof AndPredicate;
        boolean opens = depth < DEEPEST && whole.size() < MOST_PARTS;
        if (opens && (needsAll || whole instanceof OrPredicate)) {
            parts = whole.operands();
        } else if (opens && whole instanceof InPredicate in) {
            needsAll = in.isNegated();
            ComparisonOperator operator = needsAll ? ComparisonOperator.NOT_EQUAL : ComparisonOperator.EQUAL;
            parts = Lists.map(
                    in.members(), member -> new ComparisonPredicate(operator, in.value(), member, in.location()));
        }
        return new Condition(whole, Lists.map(parts, part -> of(part, depth + 1)), needsAll, Range.of(whole));
    }

    /** Whether a goal is true wherever this is. If {@code roughly}, whether it may be, whatever the two are about. */
    boolean implies(Condition goal, boolean roughly) {
        if (!roughly && whole.equals(goal.whole)) {
            return true;
        }
        if (!parts.isEmpty() && !needsAll) {
            return Lists.all(parts, part -> part.implies(goal, roughly));
        }
        if (goal.needsAll && !goal.parts.isEmpty()) {
            return Lists.all(goal.parts, part -> implies(part, roughly));
        }
        if (range != null && goal.range != null) {
            return (roughly || range.subject().equals(goal.range.subject()))
                    && (range.isWithin(goal.range) || (roughly && range.bound().equals(goal.range.bound())));
        }
        return (roughly && parts.isEmpty() && goal.parts.isEmpty())
                || Lists.any(goal.parts, part -> implies(part, roughly))
                || Lists.any(parts, part -> part.implies(goal, roughly));
    }
}
