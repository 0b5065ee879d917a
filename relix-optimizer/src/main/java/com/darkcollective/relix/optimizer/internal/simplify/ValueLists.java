package com.darkcollective.relix.optimizer.internal.simplify;

import static com.darkcollective.relix.optimizer.OptimizationCode.PRED_005;

import com.darkcollective.relix.ast.Column;
import com.darkcollective.relix.ast.Operand;
import com.darkcollective.relix.ast.Predicate;
import com.darkcollective.relix.ast.internal.Lists;
import com.darkcollective.relix.ast.operand.AttributeOperand;
import com.darkcollective.relix.ast.operand.LiteralOperand;
import com.darkcollective.relix.ast.predicate.ComparisonOperator;
import com.darkcollective.relix.ast.predicate.ComparisonPredicate;
import com.darkcollective.relix.ast.predicate.InPredicate;
import com.darkcollective.relix.optimizer.internal.precondition.Constants;
import com.darkcollective.relix.optimizer.internal.trace.Trace;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** PRED-005 for lists: of two conjuncts that each give a column's values, one with the shared values is enough. */
final class ValueLists {
    /** Two lists are compared member by member. */
    private static final int LONGEST = 100;

    private ValueLists() {}

    static List<Predicate> intersected(List<Predicate> parts, Trace trace) {
        if (!trace.isOn(PRED_005) || !Lists.any(parts, InPredicate.class::isInstance)) {
            return parts;
        }
        Map<Column, Integer> first = new HashMap<>();
        List<Predicate> kept = new ArrayList<>();
        for (Predicate part : parts) {
            Column column = listed(part);
            Integer place = column == null ? null : first.putIfAbsent(column, kept.size());
            Predicate both = place == null ? null : shared(kept.get(place), part);
            if (place == null || both == null) {
                kept.add(part);
            } else {
                kept.set(place, both);
                trace.fired(PRED_005, part, () -> "kept only the values of " + column + " that two lists share");
            }
        }
        return kept.size() == parts.size() ? parts : kept;
    }

    /** The column that a conjunct equates with one of a few constants, none of them NULL. */
    private static @Nullable Column listed(Predicate part) {
        boolean lists = part instanceof InPredicate in
                ? !in.isNegated() && in.members().size() <= LONGEST
                : part instanceof ComparisonPredicate test && test.operator() == ComparisonOperator.EQUAL;
        return lists
                        && part.operands().get(0) instanceof AttributeOperand read
                        && Lists.all(
                                values(part), value -> value instanceof LiteralOperand literal && !literal.isNull())
                ? read.column()
                : null;
    }

    private static List<Operand> values(Predicate part) {
        return part.operands().subList(1, part.operands().size());
    }

    /** Null if they cannot be compared, or share nothing: that is unknown of a NULL, and not false. */
    private static @Nullable Predicate shared(Predicate earlier, Predicate later) {
        List<Operand> both = new ArrayList<>();
        for (Operand value : values(earlier)) {
            boolean found = false;
            for (Operand other : values(later)) {
                Boolean same =
                        Constants.holds((LiteralOperand) value, ComparisonOperator.EQUAL, (LiteralOperand) other);
                if (same == null) {
                    return null;
                }
                found |= same;
            }
            if (found) {
                both.add(value);
            }
        }
        if (both.isEmpty()) {
            return null;
        }
        return both.size() == values(earlier).size()
                ? earlier
                : later instanceof InPredicate
                        ? new InPredicate(earlier.operands().get(0), both, false, earlier.location())
                        : later;
    }
}
