package com.darkcollective.relix.analysis.estimate;

import com.darkcollective.relix.analysis.estimate.Distribution.Bucket;
import com.darkcollective.relix.analysis.estimate.Distribution.Part;
import java.util.ArrayList;
import java.util.List;
import java.util.NavigableMap;
import java.util.TreeMap;

/**
 * The chance that a value from one distribution equals one from another, and the spread of those that do. Wherever both
 * have values, the fewer are taken to be among the more.
 */
final class Overlap {
    /** Each overlap has the pieces of both sides, so past this many it forgets them, and a chain of joins stays linear. */
    private static final int MOST_PIECES = 1000;

    private Overlap() {}

    static Part of(Distribution first, Distribution second) {
        if (first.isBlank() && second.isBlank()) {
            return new Part(
                    1 / Math.max(first.distinct, second.distinct), first.distinct < second.distinct ? first : second);
        }
        Part both = first.restShare == 0 && second.restShare == 0 ? aligned(first, second) : lumped(first, second);
        Distribution values = both.values();
        return values.points.size() + values.buckets.size() > MOST_PIECES
                ? new Part(both.share(), Distribution.of(values.distinct))
                : both;
    }

    private static Part aligned(Distribution first, Distribution second) {
        NavigableMap<Point, Double> points = new TreeMap<>(first.points);
        points.replaceAll((value, share) -> share * expected(second, value, first));
        second.points.forEach(
                (value, share) -> points.computeIfAbsent(value, added -> share * expected(first, added, second)));
        points.values().removeIf(share -> share == 0);
        List<Bucket> buckets = new ArrayList<>();
        for (int i = 0, j = 0; i < first.buckets.size() && j < second.buckets.size(); ) {
            Bucket left = first.buckets.get(i);
            Bucket right = second.buckets.get(j);
            Bucket mine = left.clipped(right.low(), right.high());
            Bucket theirs = right.clipped(left.low(), left.high());
            if (mine.distinct() > 0 && theirs.distinct() > 0) {
                double share = mine.share() * theirs.share() / Math.max(mine.distinct(), theirs.distinct());
                buckets.add(new Bucket(mine.low(), mine.high(), share, Math.min(mine.distinct(), theirs.distinct())));
            }
            if (left.high().compareTo(right.high()) <= 0) {
                i++;
            } else {
                j++;
            }
        }
        return Distribution.of(points, buckets, 0, 0, first.discrete && second.discrete);
    }

    /** The share in {@code values} of a value of {@code other}, which may have more of them than a bucket can hold. */
    private static double expected(Distribution values, Point value, Distribution other) {
        Double certain = values.points.get(value);
        return certain != null ? certain : values.unlisted(value) * Math.min(1, values.distinct / other.distinct);
    }

    /** Without two histograms, only the single values can be told apart. */
    private static Part lumped(Distribution first, Distribution second) {
        Lump left = Lump.of(first, second);
        Lump right = Lump.of(second, first);
        NavigableMap<Point, Double> points = new TreeMap<>();
        double inSecond = right.share / Math.max(1, Math.max(right.distinct, left.unmatched));
        double inFirst = left.share / Math.max(1, Math.max(left.distinct, right.unmatched));
        first.points.forEach((value, share) -> points.put(value, share * second.points.getOrDefault(value, inSecond)));
        second.points.forEach((value, share) -> points.putIfAbsent(value, share * inFirst));
        points.values().removeIf(share -> share == 0);
        double rest = left.share * right.share / Math.max(1, Math.max(left.unmatched, right.unmatched));
        double distinct = Math.min(first.distinct, second.distinct);
        Part both = Distribution.of(points, List.of(), rest, Math.max(0, distinct - points.size()), false);
        return points.size() > distinct ? new Part(both.share(), Distribution.of(distinct)) : both;
    }

    /** All but the single values of one side. {@code unmatched} also counts those that the other side does not list. */
    private record Lump(double share, double distinct, double unmatched) {
        static Lump of(Distribution values, Distribution other) {
            double share = values.restShare
                    + values.buckets.stream().mapToDouble(Bucket::share).sum();
            long shared = values.points.keySet().stream()
                    .filter(other.points::containsKey)
                    .count();
            return new Lump(share, values.distinct - values.points.size(), values.distinct - shared);
        }
    }
}
