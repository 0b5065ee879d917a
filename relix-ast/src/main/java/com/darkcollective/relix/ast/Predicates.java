package com.darkcollective.relix.ast;

import com.darkcollective.relix.ast.internal.FixedList;
import com.darkcollective.relix.ast.operand.LiteralOperand;
import com.darkcollective.relix.ast.predicate.AndPredicate;
import com.darkcollective.relix.ast.predicate.OrPredicate;
import com.darkcollective.relix.ast.predicate.ValuePredicate;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.List;

/** Takes predicates apart and puts them together. */
public final class Predicates {
    public static final Predicate TRUE = of(LiteralOperand.of(true));
    public static final Predicate FALSE = of(LiteralOperand.of(false));

    /** No predicate is a leaf, so a connective of this depth cannot hold another. */
    private static final int FLAT = 3;

    private Predicates() {}

    /** A boolean operand as a condition. */
    public static Predicate of(Operand operand) {
        return operand instanceof Predicate predicate ? predicate : new ValuePredicate(operand);
    }

    /** The parts of a conjunction, nested ones included, in the order of evaluation. ∨ and ¬ are not entered. */
    public static List<Predicate> conjuncts(Predicate predicate) {
        if (predicate instanceof AndPredicate and) {
            return and.depth() <= FLAT ? and.parts() : flatten(and.parts(), Kind.AND);
        }
        return FixedList.of(predicate);
    }

    /** The parts of a disjunction, nested ones included, in the order of evaluation. */
    public static List<Predicate> disjuncts(Predicate predicate) {
        return predicate instanceof OrPredicate or ? flatten(or.parts(), Kind.OR) : FixedList.of(predicate);
    }

    /** The conjunction of any number of predicates. Of none, it is {@link #TRUE}. */
    public static Predicate and(List<Predicate> parts) {
        List<Predicate> fixed = FixedList.copyOf(parts);
        if (fixed.size() < 2) {
            return fixed.isEmpty() ? TRUE : fixed.get(0);
        }
        return new AndPredicate(flatten(fixed, Kind.AND), fixed.get(0).location());
    }

    /** The disjunction of any number of predicates. Of none, it is {@link #FALSE}. */
    public static Predicate or(List<Predicate> parts) {
        if (parts.size() < 2) {
            return parts.isEmpty() ? FALSE : parts.get(0);
        }
        return new OrPredicate(
                flatten(FixedList.copyOf(parts), Kind.OR), parts.get(0).location());
    }

    private static List<Predicate> flatten(List<Predicate> parts, Kind connective) {
        for (int i = 0; i < parts.size(); i++) {
            if (parts.get(i).kind() == connective) {
                return flattenNested(parts, connective);
            }
        }
        return parts;
    }

    private static List<Predicate> flattenNested(List<Predicate> parts, Kind connective) {
        List<Predicate> flat = new ArrayList<>();
        Deque<Operand> unread = new ArrayDeque<>(parts);
        while (!unread.isEmpty()) {
            Operand next = unread.pop();
            if (next.kind() == connective) {
                for (int i = next.operands().size() - 1; i >= 0; i--) {
                    unread.push(next.operands().get(i));
                }
            } else {
                flat.add((Predicate) next);
            }
        }
        return FixedList.copyOf(flat);
    }
}
