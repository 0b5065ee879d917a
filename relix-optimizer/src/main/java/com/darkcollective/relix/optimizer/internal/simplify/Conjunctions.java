package com.darkcollective.relix.optimizer.internal.simplify;

import static com.darkcollective.relix.optimizer.OptimizationCode.PRED_004;
import static com.darkcollective.relix.optimizer.OptimizationCode.PRED_005;
import static com.darkcollective.relix.optimizer.OptimizationCode.PRED_006;

import com.darkcollective.relix.ast.Column;
import com.darkcollective.relix.ast.Kind;
import com.darkcollective.relix.ast.Operand;
import com.darkcollective.relix.ast.Predicate;
import com.darkcollective.relix.ast.Predicates;
import com.darkcollective.relix.ast.internal.Lists;
import com.darkcollective.relix.ast.operand.AttributeOperand;
import com.darkcollective.relix.ast.operand.LiteralOperand;
import com.darkcollective.relix.ast.predicate.ComparisonOperator;
import com.darkcollective.relix.ast.predicate.ComparisonPredicate;
import com.darkcollective.relix.ast.predicate.InPredicate;
import com.darkcollective.relix.ast.predicate.NullPredicate;
import com.darkcollective.relix.optimizer.internal.precondition.Bound;
import com.darkcollective.relix.optimizer.internal.precondition.Constants;
import com.darkcollective.relix.optimizer.internal.trace.Brief;
import com.darkcollective.relix.optimizer.internal.trace.Trace;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.function.ToIntFunction;
import org.jspecify.annotations.Nullable;

/** PRED-004 to PRED-006: finds the conjuncts that contradict, imply or repeat each other. */
final class Conjunctions {
    /** A bound that is kept, and where. */
    private record Kept(Bound bound, int position) {}

    /** An equality, or a lower and an upper bound. Only bounds that cannot be compared would make more. */
    private static final int MOST_KEPT = 4;

    /** To look further at each level of nested connectives would take quadratic time. */
    private static final int DEEPEST_SUBJECT = 3;

    private final Trace trace;

    /** Scratch space: a hash table with a key in the high half of each slot, and one more than its part's position in the low. */
    private long[] slots = {};

    Conjunctions(Trace trace) {
        this.trace = trace;
    }

    /** The conjuncts that are needed. Only those about the same columns can bear on each other. */
    List<Predicate> reduced(List<Predicate> parts, boolean inFilter) {
        return anyPairBears(parts, Conjunctions::subject)
                ? ValueLists.intersected(tightened(withoutRepeats(parts), inFilter), trace)
                : parts;
    }

    /** PRED-006: a repeat goes, unless it is volatile. The first stays, since it may guard what follows. */
    private List<Predicate> withoutRepeats(List<Predicate> parts) {
        if (!trace.isOn(PRED_006) || !anyPairBears(parts, Predicate::hashCode)) {
            return parts;
        }
        Set<Predicate> seen = new HashSet<>(2 * parts.size());
        List<Predicate> kept = null;
        for (int i = 0; i < parts.size(); i++) {
            Predicate part = parts.get(i);
            if (!part.isVolatile() && !seen.add(part)) {
                trace.fired(PRED_006, part, () -> "dropped the repeated " + Brief.of(part));
                kept = kept == null ? new ArrayList<>(parts.subList(0, i)) : kept;
            } else if (kept != null) {
                kept.add(part);
            }
        }
        return kept == null ? parts : kept;
    }

    /** Whether two parts with one key may bear on each other. They seldom do, and this is far cheaper than finding which. */
    private boolean anyPairBears(List<Predicate> parts, ToIntFunction<Predicate> keyOf) {
        int mask = 4 * Integer.highestOneBit(parts.size()) - 1;
        if (slots.length <= mask) {
            slots = new long[mask + 1];
        }
        Arrays.fill(slots, 0, mask + 1, 0);
        for (int i = 0; i < parts.size(); i++) {
            int key = keyOf.applyAsInt(parts.get(i)) * 0x9E3779B1;
            int slot = key >>> Integer.numberOfLeadingZeros(mask);
            for (int met = 0; slots[slot] != 0; slot = (slot + 1) & mask) {
                if ((int) (slots[slot] >> 32) == key
                        && (++met > MOST_KEPT || mayBear(parts.get((int) slots[slot] - 1), parts.get(i)))) {
                    return true;
                }
            }
            slots[slot] = ((long) key << 32) | (i + 1);
        }
        return false;
    }

    /** False of the two ends of a range with room in it, and of different parts that are not both about values. */
    private static boolean mayBear(Predicate first, Predicate second) {
        Bound one = Bound.of(first);
        Bound other = Bound.of(second);
        if (one != null && other != null) {
            return !(one.isLower() ? other.isUpper() : one.isUpper() && other.isLower()) || one.contradicts(other);
        }
        return (limitsValues(first) && limitsValues(second)) || (first.kind() == second.kind() && first.equals(second));
    }

    private static boolean limitsValues(Predicate part) {
        return part instanceof InPredicate
                || Bound.of(part) != null
                || (part instanceof NullPredicate test && !test.isNegated());
    }

    /** Stands for the column that a part begins with, and that of its other side if it is a comparison. */
    private static int subject(Predicate part) {
        return part instanceof ComparisonPredicate comparison
                ? firstColumn(comparison.left()) + 65_599 * firstColumn(comparison.right())
                : firstColumn(part);
    }

    /** One more than the id of an expression's first leaf, or 0 if that is no column or lies too deep. */
    private static int firstColumn(Operand expression) {
        Operand leaf = Constants.bare(expression);
        for (int i = 0; i < DEEPEST_SUBJECT && !leaf.operands().isEmpty(); i++) {
            leaf = Constants.bare(leaf.operands().get(0));
        }
        return leaf instanceof AttributeOperand attribute ? attribute.column().id() + 1 : 0;
    }

    /**
     * PRED-005 drops a bound that another implies. The stronger takes the earlier place, to guard what the weaker did.
     * PRED-004 gives false for contradictory bounds. Those are unknown of a NULL, so it needs {@code inFilter}.
     */
    private List<Predicate> tightened(List<Predicate> parts, boolean inFilter) {
        if (!Lists.any(parts, Conjunctions::mayBeBound)) {
            return parts;
        }
        Map<Column, List<Kept>> bounds = new HashMap<>();
        @Nullable Predicate[] remaining = parts.toArray(new Predicate[0]);
        boolean dropped = false;
        for (int i = 0; i < parts.size(); i++) {
            Bound bound = mayBeBound(parts.get(i)) ? Bound.of(parts.get(i)) : null;
            if (bound != null) {
                dropped |= keep(
                        new Kept(bound, i),
                        bounds.computeIfAbsent(bound.column(), column -> new ArrayList<>(2)),
                        remaining);
            }
        }
        if (inFilter && trace.isOn(PRED_004)) {
            for (int i = 0; i < parts.size(); i++) {
                Predicate part = parts.get(i);
                if (!part.operands().isEmpty()
                        && part.operands().get(0) instanceof AttributeOperand column
                        && contradicts(part, bounds.getOrDefault(column.column(), List.of()))) {
                    trace.fired(
                            PRED_004, part, () -> Brief.of(part) + " contradicts another bound on " + column.column());
                    return List.of(Predicates.FALSE);
                }
            }
        }
        return dropped ? Arrays.stream(remaining).filter(Objects::nonNull).toList() : parts;
    }

    /** Whether a part may be a bound that is worth keeping. A ≠ rules out too little. */
    private static boolean mayBeBound(Predicate part) {
        return part instanceof ComparisonPredicate comparison
                && comparison.operator() != ComparisonOperator.NOT_EQUAL
                && comparison.contains(Kind.LITERAL);
    }

    /** Adds a bound to those of its column, and says whether any conjunct was dropped. */
    private boolean keep(Kept next, List<Kept> kept, @Nullable Predicate[] remaining) {
        int position = next.position();
        boolean dropped = false;
        for (int i = 0; i < kept.size() && trace.isOn(PRED_005); i++) {
            Kept earlier = kept.get(i);
            if (!dropped && earlier.bound().implies(next.bound())) {
                drop(remaining, position);
                return true;
            }
            if (next.bound().implies(earlier.bound())) {
                drop(remaining, earlier.position());
                if (earlier.position() < position) {
                    remaining[earlier.position()] = remaining[position];
                    remaining[position] = null;
                    position = earlier.position();
                }
                kept.remove(i--);
                dropped = true;
            }
        }
        if (kept.size() < MOST_KEPT) {
            kept.add(new Kept(next.bound(), position));
        }
        return dropped;
    }

    private void drop(@Nullable Predicate[] remaining, int position) {
        Predicate implied = Objects.requireNonNull(remaining[position]);
        trace.fired(PRED_005, implied, () -> "dropped " + Brief.of(implied) + ", which another bound implies");
        remaining[position] = null;
    }

    private static boolean contradicts(Predicate part, List<Kept> kept) {
        Bound bound = kept.isEmpty() ? null : Bound.of(part);
        for (int i = 0; i < kept.size(); i++) {
            Bound other = kept.get(i).bound();
            if ((bound != null && bound.limit() != other.limit() && bound.contradicts(other))
                    || (part instanceof NullPredicate test && !test.isNegated())) {
                return true;
            }
            if (part instanceof InPredicate in
                    && !in.isNegated()
                    && Lists.all(
                            in.members(),
                            member -> member instanceof LiteralOperand literal
                                    && (literal.isNull()
                                            || new Bound(other.column(), ComparisonOperator.EQUAL, literal)
                                                    .contradicts(other)))) {
                return true;
            }
        }
        return false;
    }
}
