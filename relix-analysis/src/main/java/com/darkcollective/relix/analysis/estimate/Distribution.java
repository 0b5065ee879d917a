package com.darkcollective.relix.analysis.estimate;

import com.darkcollective.relix.ast.internal.Lists;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.NavigableMap;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;

/**
 * How the values of a column that are not NULL are spread: over single values, over the buckets between them, and a rest
 * of which only the number is known. The shares add up to 1.
 */
final class Distribution {
    /** Some distinct values, evenly spread between two points. For whole numbers those are half a step from a value. */
    record Bucket(Point low, Point high, double share, double distinct) {
        Bucket clipped(Point from, Point to) {
            double part = Math.max(0, to.between(low, high) - from.between(low, high));
            return new Bucket(
                    from.compareTo(low) > 0 ? from : low,
                    to.compareTo(high) < 0 ? to : high,
                    share * part,
                    distinct * part);
        }

        /** Negative if it is before the other, positive if after, and 0 if they meet. */
        int placeAgainst(Bucket other) {
            return high.compareTo(other.low) < 0 ? -1 : low.compareTo(other.high) > 0 ? 1 : 0;
        }

        Bucket scaled(double factor) {
            return new Bucket(low, high, share * factor, distinct);
        }
    }

    /** What a condition keeps: a share of the rows, and the spread of their values. */
    record Part(double share, Distribution values) {}

    private static final Point FIRST = new Point(Double.NEGATIVE_INFINITY, "");
    private static final Point LAST = new Point(Double.POSITIVE_INFINITY, "");
    private static final NavigableMap<Point, Double> NO_POINTS = Collections.emptyNavigableMap();

    final NavigableMap<Point, Double> points;

    /** In order, and apart. */
    final List<Bucket> buckets;

    final double restShare;
    final double restDistinct;
    final double distinct;

    /** Whether the values are whole numbers or dates. */
    final boolean discrete;

    private @Nullable Map<Distribution, Part> overlaps;

    private Distribution(
            NavigableMap<Point, Double> points,
            List<Bucket> buckets,
            double restShare,
            double restDistinct,
            boolean discrete) {
        this.points = points;
        this.buckets = buckets;
        this.restShare = restShare;
        this.restDistinct = restDistinct;
        this.discrete = discrete;
        double all = points.size() + restDistinct;
        for (Bucket bucket : buckets) {
            all += bucket.distinct;
        }
        this.distinct = Figures.count(all);
    }

    /** So many values, of which nothing else is known. */
    static Distribution of(double distinct) {
        return new Distribution(NO_POINTS, List.of(), 1, Figures.count(distinct), false);
    }

    /** These pieces as a whole of their own, with the share that they had. It takes the points over. */
    static Part of(
            NavigableMap<Point, Double> points,
            List<Bucket> buckets,
            double restShare,
            double restDistinct,
            boolean discrete) {
        double sum = restShare;
        for (double share : points.values()) {
            sum += share;
        }
        for (Bucket bucket : buckets) {
            sum += bucket.share;
        }
        if (!(sum > Double.MIN_NORMAL)) {
            return new Part(0, of(1));
        }
        double factor = 1 / sum;
        points.replaceAll((point, share) -> share * factor);
        List<Bucket> scaled = Lists.map(buckets, bucket -> bucket.scaled(factor));
        return new Part(
                Figures.share(sum),
                new Distribution(points, scaled, restShare * factor, restShare > 0 ? restDistinct : 0, discrete));
    }

    /** A search asks about the same two columns in many joins, so each overlap is kept. */
    Part overlap(Distribution other) {
        if (overlaps == null) {
            overlaps = new HashMap<>(4);
        }
        return overlaps.computeIfAbsent(other, unseen -> Overlap.of(this, unseen));
    }

    boolean isBlank() {
        return points.isEmpty() && buckets.isEmpty();
    }

    /** The share of one value. One that a query names is taken to occur, if there is room for it. */
    double at(Point value) {
        Double known = points.get(value);
        return known != null ? known : unlisted(value);
    }

    /** The same, of one that is not among the single values. */
    double unlisted(Point value) {
        int position = bucketAround(buckets, value);
        return position < 0
                ? restShare / Math.max(1, restDistinct)
                : buckets.get(position).share / Math.max(1, buckets.get(position).distinct);
    }

    /** The position of the bucket that holds a value, or a negative number. */
    static int bucketAround(List<Bucket> buckets, Point value) {
        return Collections.binarySearch(buckets, new Bucket(value, value, 0, 0), Bucket::placeAgainst);
    }

    /** The values on one side of a bound. {@code guess} is the share of the rest that is taken to be there. */
    Part cut(Point bound, boolean below, boolean inclusive, double guess) {
        boolean isAfter = below == inclusive;
        Point edge = !discrete
                ? bound
                : Point.of(isAfter ? Math.floor(bound.number()) + 0.5 : Math.ceil(bound.number()) - 0.5);
        List<Bucket> kept = new ArrayList<>();
        for (Bucket bucket : buckets) {
            Bucket part = below ? bucket.clipped(FIRST, edge) : bucket.clipped(edge, LAST);
            if (part.share > 0) {
                kept.add(part);
            }
        }
        return of(
                new TreeMap<>(below ? points.headMap(bound, inclusive) : points.tailMap(bound, inclusive)),
                kept,
                restShare * guess,
                restDistinct * guess,
                discrete);
    }

    /** The single values that pass a test, and the share {@code guess} of all others. */
    Part where(java.util.function.Predicate<Point> test, double guess) {
        NavigableMap<Point, Double> kept = new TreeMap<>(points);
        kept.keySet().removeIf(test.negate());
        return of(
                kept,
                Lists.map(buckets, each -> new Bucket(each.low, each.high, each.share * guess, each.distinct * guess)),
                restShare * guess,
                restDistinct * guess,
                discrete);
    }

    /** The share of the value of a row that is drawn at random. It is {@code 1 / distinct} only if there is no skew. */
    double typicalShare() {
        double sum = restShare * restShare / Math.max(1, restDistinct);
        for (double share : points.values()) {
            sum += share * share;
        }
        for (Bucket bucket : buckets) {
            sum += bucket.share * bucket.share / Math.max(1, bucket.distinct);
        }
        return sum;
    }

    /** How many whole numbers there are from the least value to the greatest. Infinite if that is not known. */
    double span() {
        return discrete && restShare == 0 && !points.isEmpty()
                ? points.lastKey().number() - points.firstKey().number() + 1
                : Double.POSITIVE_INFINITY;
    }
}
