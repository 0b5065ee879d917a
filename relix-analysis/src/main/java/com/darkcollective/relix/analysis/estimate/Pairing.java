package com.darkcollective.relix.analysis.estimate;

import com.darkcollective.relix.ast.Column;
import com.darkcollective.relix.ast.Predicate;
import java.util.ArrayList;
import java.util.List;

/** A join of two relations on a condition: how many pairs match, and how many rows of each side have a match. */
final class Pairing {
    /** Estimates tend to find a match for every row, but nobody asks for those without one unless there are some. */
    private static final double FEWEST_UNMATCHED = 0.05;

    private final Estimate left;
    private final Estimate right;
    private final Selectivity.Filtered passedLeft;
    private final Selectivity.Filtered passedRight;
    private final List<Column> keysOnLeft = new ArrayList<>();
    private final List<Column> keysOnRight = new ArrayList<>();
    private final Equality.Applied equal;

    /** The share of the pairs with equal keys that meet the other conjuncts. */
    private final double residual;

    Pairing(Estimate left, Estimate right, List<Predicate> conjuncts, Selectivity selectivity) {
        this.left = left;
        this.right = right;
        List<Predicate> onLeft = new ArrayList<>();
        List<Predicate> onRight = new ArrayList<>();
        List<Predicate> onBoth = new ArrayList<>();
        for (Predicate conjunct : conjuncts) {
            boolean readsLeft = conjunct.freeColumns().stream().anyMatch(left.columns()::has);
            boolean readsRight = conjunct.freeColumns().stream().anyMatch(right.columns()::has);
            (readsLeft && readsRight ? onBoth : readsLeft ? onLeft : onRight).add(conjunct);
        }
        passedLeft = selectivity.filter(left, onLeft);
        passedRight = selectivity.filter(right, onRight);
        Estimate pairs = passedLeft.rows().times(passedRight.rows());
        List<Equality> equalities = new ArrayList<>();
        List<Predicate> others = new ArrayList<>();
        for (Predicate conjunct : onBoth) {
            Equality equality = Equality.of(conjunct, pairs);
            if (equality == null) {
                others.add(conjunct);
            } else {
                boolean isInOrder = left.columns().has(equality.first());
                keysOnLeft.add(isInOrder ? equality.first() : equality.second());
                keysOnRight.add(isInOrder ? equality.second() : equality.first());
                equalities.add(equality);
            }
        }
        equal = Equality.applyAll(equalities, pairs);
        residual = others.stream()
                .mapToDouble(conjunct -> selectivity.of(conjunct, pairs))
                .reduce(1, (a, b) -> a * b);
    }

    static double unmatched(double matched) {
        return Math.max(FEWEST_UNMATCHED, 1 - matched);
    }

    double matchedOnLeft() {
        return passedLeft.share() * matched(passedRight.rows(), keysOnRight);
    }

    private double matchedOnRight() {
        return passedRight.share() * matched(passedLeft.rows(), keysOnLeft);
    }

    /** The chance that a row's key is on the other side, and that one of the rows which have it there passes. */
    private double matched(Estimate other, List<Column> keys) {
        double distinct = Groups.ofColumns(other, keys, false);
        double present =
                keys.stream().mapToDouble(key -> other.of(key).present()).reduce(1, (a, b) -> a * b);
        return Figures.share(equal.selectivity() * distinct / present)
                * Figures.anyOf(Math.max(1, other.rows() * present / distinct), residual);
    }

    private double pairs() {
        return passedLeft.rows().rows() * passedRight.rows().rows() * equal.selectivity() * residual;
    }

    Estimate inner() {
        double rows = Figures.count(pairs());
        return equal.recordedIn(joined(
                rows,
                matching(passedLeft.rows(), matched(passedRight.rows(), keysOnRight), rows, 1),
                matching(passedRight.rows(), matched(passedLeft.rows(), keysOnLeft), rows, 1)));
    }

    Estimate semi() {
        Estimate passed = passedLeft.rows();
        Estimate kept = passed.resized(left.rows() * matchedOnLeft()).measured(left.isMeasured() && right.isMeasured());
        ColumnEstimates columns = kept.columns();
        for (int i = 0; i < equal.equalities().size(); i++) {
            Equality equality = equal.equalities().get(i);
            ColumnEstimate both = equal.merged().get(i);
            Column key = columns.has(equality.first()) ? equality.first() : equality.second();
            columns = columns.with(key, both.recounted(both.distinct(), kept.rows()));
        }
        return kept.with(columns);
    }

    Estimate anti() {
        return left.resized(left.rows() * unmatched(matchedOnLeft())).measured(left.isMeasured() && right.isMeasured());
    }

    Estimate outer(boolean keepsLeft, boolean keepsRight) {
        double aloneOnLeft = keepsLeft ? left.rows() * (1 - matchedOnLeft()) : 0;
        double aloneOnRight = keepsRight ? right.rows() * (1 - matchedOnRight()) : 0;
        double least = Math.max(keepsLeft ? left.rows() : 1, keepsRight ? right.rows() : 1);
        double rows = Figures.count(Math.max(least, pairs() + aloneOnLeft + aloneOnRight));
        return joined(
                rows,
                matching(left, keepsLeft ? 1 : matchedOnLeft(), rows, 1 - aloneOnRight / rows),
                matching(right, keepsRight ? 1 : matchedOnRight(), rows, 1 - aloneOnLeft / rows));
    }

    private static ColumnEstimates matching(Estimate side, double share, double rows, double unpadded) {
        double growth = rows / side.rows();
        return side.columns().after(new Flow(growth, Math.min(growth, share), Figures.share(unpadded)));
    }

    private Estimate joined(double rows, ColumnEstimates ofLeft, ColumnEstimates ofRight) {
        return new Estimate(
                rows,
                Math.max(left.unfiltered(), right.unfiltered()),
                left.isMeasured() && right.isMeasured(),
                ofLeft.and(ofRight));
    }
}
