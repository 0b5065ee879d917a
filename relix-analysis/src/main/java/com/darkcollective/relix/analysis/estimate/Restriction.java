package com.darkcollective.relix.analysis.estimate;

import com.darkcollective.relix.analysis.estimate.Distribution.Part;
import com.darkcollective.relix.ast.Operand;
import com.darkcollective.relix.ast.Predicate;
import com.darkcollective.relix.ast.operand.LiteralOperand;
import com.darkcollective.relix.ast.predicate.ComparisonOperator;
import com.darkcollective.relix.ast.predicate.ComparisonPredicate;
import com.darkcollective.relix.ast.predicate.InPredicate;
import com.darkcollective.relix.ast.predicate.LikePredicate;
import com.darkcollective.relix.ast.predicate.NullPredicate;
import com.darkcollective.relix.ast.predicate.ValuePredicate;
import java.util.List;
import java.util.NavigableMap;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;

/**
 * A test of one value against constants, parameters or columns from elsewhere.
 *
 * @param share the share of the rows that pass
 * @param passed the value in those rows
 */
record Restriction(Operand subject, double share, ColumnEstimate passed) {
    /** The customary guess for an inequality, and for a test of which nothing is known. */
    static final double GUESS = 1.0 / 3;

    /** Null if the condition is of another form. */
    static @Nullable Restriction of(Predicate test, Estimate input) {
        if (test instanceof NullPredicate isNull) {
            return ofNulls(isNull.value(), input.of(isNull.value()), isNull.isNegated());
        }
        if (test instanceof ComparisonPredicate comparison) {
            if (input.isFixed(comparison.right()) == input.isFixed(comparison.left())) {
                return null;
            }
            return input.isFixed(comparison.right())
                    ? compared(comparison.left(), comparison.operator(), comparison.right(), input)
                    : compared(comparison.right(), comparison.operator().mirrored(), comparison.left(), input);
        }
        if (test instanceof InPredicate in && !input.isFixed(in.value())) {
            ColumnEstimate column = input.of(in.value());
            return keeping(in.value(), column, among(in.value(), column, in.members(), in.isNegated()));
        }
        if (test instanceof LikePredicate like && !input.isFixed(like.value())) {
            ColumnEstimate column = input.of(like.value());
            return keeping(like.value(), column, Patterns.matching(like, column));
        }
        if (test instanceof ValuePredicate flag && input.columnOf(flag.value()) != null) {
            return compared(flag.value(), ComparisonOperator.EQUAL, LiteralOperand.of(true), input);
        }
        return null;
    }

    private static Restriction ofNulls(Operand subject, ColumnEstimate column, boolean negated) {
        return negated
                ? keeping(subject, column, new Part(1, column.values()))
                : new Restriction(subject, column.nulls(), ColumnEstimate.of(1, 1, 1, true));
    }

    private static Restriction compared(Operand subject, ComparisonOperator operator, Operand other, Estimate input) {
        ColumnEstimate column = input.of(subject);
        if (other instanceof LiteralOperand literal && literal.isNull()) {
            return operator.isStrict()
                    ? new Restriction(subject, 0, column)
                    : ofNulls(subject, column, operator == ComparisonOperator.DISTINCT);
        }
        List<Operand> one = List.of(other);
        return switch (operator) {
            case EQUAL, NOT_DISTINCT -> keeping(subject, column, among(subject, column, one, false));
            case NOT_EQUAL -> keeping(subject, column, among(subject, column, one, true));
            case DISTINCT ->
                new Restriction(
                        subject,
                        1
                                - column.present()
                                        * among(subject, column, one, false).share(),
                        column);
            case LESS -> keeping(subject, column, beyond(column, other, true, false));
            case LESS_OR_EQUAL -> keeping(subject, column, beyond(column, other, true, true));
            case GREATER -> keeping(subject, column, beyond(column, other, false, false));
            case GREATER_OR_EQUAL -> keeping(subject, column, beyond(column, other, false, true));
        };
    }

    private static Restriction keeping(Operand subject, ColumnEstimate column, Part part) {
        return new Restriction(subject, column.present() * part.share(), column.narrowed(part));
    }

    private static Part beyond(ColumnEstimate column, Operand bound, boolean below, boolean inclusive) {
        Point point = Point.ofConstant(bound);
        if (point == null) {
            return new Part(
                    GUESS,
                    column.values().buckets.isEmpty()
                            ? Distribution.of(column.values().distinct * GUESS)
                            : column.values());
        }
        return column.values().cut(point, below, inclusive, GUESS);
    }

    static Part among(Operand subject, ColumnEstimate column, List<Operand> members, boolean negated) {
        Distribution values = column.values();
        NavigableMap<Point, Double> named = new TreeMap<>();
        double unnamed = 0;
        for (Operand member : members) {
            Point point = Point.ofConstant(member);
            if (point != null) {
                named.put(point, shareOf(point, column, subject.type().isText()));
            } else if (!(member instanceof LiteralOperand)) {
                unnamed++;
            } else if (negated) {
                return new Part(0, values);
            }
        }
        double listed = named.keySet().stream()
                .filter(values.points::containsKey)
                .mapToDouble(values::at)
                .sum();
        Part found = Distribution.of(named, List.of(), unnamed / likelyDistinct(column), unnamed, values.discrete);
        if (!negated) {
            return found;
        }
        // A list of guesses may add up to everything, but nobody asks for what is left unless something is.
        double share = Math.max(1 - found.share(), (1 - listed) / (members.size() + 1));
        return new Part(
                Figures.share(share),
                values.where(value -> !named.containsKey(value), 1).values());
    }

    private static double shareOf(Point value, ColumnEstimate column, boolean isText) {
        Distribution values = column.values();
        double distinct = likelyDistinct(column);
        if (!values.isBlank()) {
            return values.at(value) * (values.points.containsKey(value) ? 1 : values.distinct / distinct);
        }
        if (!isText) {
            return 1 / distinct;
        }
        // Words follow Zipf's law, and are asked for as often as they occur. The median such word has the rank √n.
        double surplus = Figures.share(1 - distinct / column.rows());
        double zipf = 1 / (Math.sqrt(distinct) * (1 + Math.log(distinct)));
        return Math.max(1 / distinct, surplus * zipf);
    }

    /** Of all the counts from 1 to a bound, its root is wrong by the least factor. */
    private static double likelyDistinct(ColumnEstimate column) {
        double distinct = column.values().distinct;
        return column.isMeasured() ? distinct : Math.min(distinct, Math.sqrt(column.domain()));
    }
}
