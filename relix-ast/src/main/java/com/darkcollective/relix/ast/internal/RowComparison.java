package com.darkcollective.relix.ast.internal;

import com.darkcollective.relix.ast.Operand;
import com.darkcollective.relix.ast.Predicate;
import com.darkcollective.relix.ast.Predicates;
import com.darkcollective.relix.ast.predicate.AndPredicate;
import com.darkcollective.relix.ast.predicate.ComparisonOperator;
import com.darkcollective.relix.ast.predicate.ComparisonPredicate;
import com.darkcollective.relix.ast.predicate.OrPredicate;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/**
 * {@code (a, b) > (1, 2)} or {@code (a, b) IN ((1, 2), (3, 4))}. The tree holds the disjunction that it means, so every
 * rule sees through it, and this is the view from which it is written again.
 *
 * @param operator EQUAL for an IN
 * @param rows for each row on the right, the comparison of each of its fields with the one on the left
 */
public record RowComparison(ComparisonOperator operator, List<List<Operand>> rows) {
    /** Compares the two fields at a position. */
    @FunctionalInterface
    public interface Fields {
        Predicate compare(ComparisonOperator operator, int position);
    }

    /** What a comparison of two rows of this width means. In an order, the first fields that are not equal decide. */
    public static Predicate expand(ComparisonOperator operator, int width, Fields fields) {
        if (operator.mirrored() == operator) {
            List<Predicate> each = IntStream.range(0, width)
                    .mapToObj(i -> fields.compare(operator, i))
                    .toList();
            return operator == ComparisonOperator.EQUAL || operator == ComparisonOperator.NOT_DISTINCT
                    ? Predicates.and(each)
                    : Predicates.or(each);
        }
        Predicate rest = fields.compare(operator, width - 1);
        for (int i = width - 2; i >= 0; i--) {
            Predicate tied = Predicates.and(List.of(fields.compare(ComparisonOperator.EQUAL, i), rest));
            rest = Predicates.or(List.of(fields.compare(strictly(operator), i), tied));
        }
        return marked(rest);
    }

    /** What an IN means, given the equality of its row with each member. */
    public static Predicate anyOf(List<Predicate> equalities) {
        return marked(Predicates.or(equalities));
    }

    private static Predicate marked(Predicate meaning) {
        return meaning instanceof OrPredicate or && !(or.isBound() && or.isVolatile()) ? or.asRowComparison() : meaning;
    }

    /** The comparison of rows that an expression was written as, or null if it was not, or has lost that shape. */
    public static @Nullable RowComparison of(Operand expression) {
        if (!(expression instanceof OrPredicate or && or.comparesRows())
                || (or.isBound() && or.isVolatile())
                || or.parts().size() < 2) {
            return null;
        }
        return or.parts().get(0) instanceof ComparisonPredicate first ? ordering(or, first.operator()) : membership(or);
    }

    private static @Nullable RowComparison ordering(OrPredicate or, ComparisonOperator strictly) {
        List<Operand> fields = new ArrayList<>();
        Operand rest = or;
        while (rest instanceof OrPredicate step
                && step.parts().size() == 2
                && step.parts().get(0) instanceof ComparisonPredicate decides
                && decides.operator() == strictly
                && step.parts().get(1) instanceof AndPredicate tied
                && tied.parts().size() == 2
                && isEquality(tied.parts().get(0))
                && tied.parts().get(0).operands().equals(decides.operands())) {
            fields.add(decides);
            rest = tied.parts().get(1);
        }
        return rest instanceof ComparisonPredicate last
                        && last.operator().mirrored() != last.operator()
                        && strictly(last.operator()) == strictly
                ? new RowComparison(last.operator(), List.of(Lists.concat(fields, List.of(last))))
                : null;
    }

    private static @Nullable RowComparison membership(OrPredicate or) {
        boolean regular = Lists.all(
                or.parts(),
                row -> row instanceof AndPredicate
                        && row.operands().size() > 1
                        && Lists.all(row.operands(), RowComparison::isEquality));
        if (!regular) {
            return null;
        }
        List<List<Operand>> rows = Lists.map(or.operands(), Operand::operands);
        List<Operand> left = side(rows.get(0), 0);
        return Lists.all(rows, row -> side(row, 0).equals(left))
                ? new RowComparison(ComparisonOperator.EQUAL, rows)
                : null;
    }

    /** The left operands of some comparisons for 0, and the right ones for 1. */
    public static List<Operand> side(List<Operand> comparisons, int side) {
        return Lists.map(comparisons, comparison -> comparison.operands().get(side));
    }

    private static boolean isEquality(Operand part) {
        return part instanceof ComparisonPredicate comparison && comparison.operator() == ComparisonOperator.EQUAL;
    }

    private static ComparisonOperator strictly(ComparisonOperator order) {
        return order == ComparisonOperator.LESS || order == ComparisonOperator.LESS_OR_EQUAL
                ? ComparisonOperator.LESS
                : ComparisonOperator.GREATER;
    }
}
