package com.darkcollective.relix.analysis.estimate;

import com.darkcollective.relix.analysis.estimate.Distribution.Bucket;
import com.darkcollective.relix.ast.internal.Lists;
import com.darkcollective.relix.ast.script.ColumnStatistics;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collection;
import java.util.List;
import java.util.Map;
import java.util.NavigableMap;
import java.util.TreeMap;

/** Reads a {@link Distribution} from a column's histogram and common values, however ill they agree. */
final class Histograms {
    private Histograms() {}

    /** {@code rows} counts those that are not NULL, which are the share {@code present} of all. */
    static Distribution read(
            ColumnStatistics statistics, boolean discrete, double distinct, double rows, double present) {
        NavigableMap<Point, Double> common = new TreeMap<>();
        statistics
                .common()
                .forEach((value, share) ->
                        common.merge(Point.ofValue(value), Figures.share(share / present), Double::sum));
        double others = Figures.share(1 - sum(common.values()));
        if (statistics.histogram().size() < 2) {
            double unlisted = Math.max(others * rows < 0.5 ? 0 : 1, distinct - common.size());
            return common.isEmpty()
                    ? Distribution.of(distinct)
                    : Distribution.of(common, List.of(), unlisted > 0 ? others : 0, unlisted, discrete)
                            .values();
        }
        NavigableMap<Point, Double> points = new TreeMap<>();
        List<Bucket> buckets = spread(statistics.histogram(), discrete, distinct, distinct >= rows, points);
        // The histogram counts the common values too, so they are taken out of it and put back with their own shares.
        common.forEach((value, share) -> {
            int position = points.remove(value) == null ? Distribution.bucketAround(buckets, value) : -1;
            if (position >= 0) {
                Bucket bucket = buckets.get(position);
                double left = Math.max(0, bucket.distinct() - 1);
                double least = Math.min(bucket.share(), left / rows);
                buckets.set(
                        position,
                        new Bucket(bucket.low(), bucket.high(), Math.max(least, bucket.share() - share), left));
            }
        });
        double held = sum(points.values()) + sum(Lists.map(buckets, Bucket::share));
        double factor = held > Double.MIN_NORMAL ? others / held : 0;
        points.replaceAll((point, share) -> share * factor);
        points.putAll(common);
        points.values().removeIf(share -> share == 0);
        buckets.replaceAll(bucket -> bucket.scaled(factor));
        buckets.removeIf(bucket -> bucket.share() == 0);
        return Distribution.of(points, buckets, 0, 0, discrete).values();
    }

    /** Shares out each bucket among its two bounds, which go into {@code points}, and the values between them. */
    private static List<Bucket> spread(
            List<Object> histogram, boolean discrete, double distinct, boolean unique, Map<Point, Double> points) {
        // In any collation the bounds are an even sample, so they may be sorted anew.
        NavigableMap<Point, Integer> repeats = new TreeMap<>();
        histogram.forEach(bound -> repeats.merge(Point.ofValue(bound), 1, Integer::sum));
        List<Point> bounds = new ArrayList<>(repeats.keySet());
        double[] room = new double[bounds.size() - 1];
        Arrays.setAll(
                room,
                i -> discrete
                        ? Math.max(0, bounds.get(i + 1).number() - bounds.get(i).number() - 1)
                        : distinct);
        double level = level(room, Math.max(0, distinct - bounds.size()));
        double full = 1.0 / (histogram.size() - 1);
        repeats.forEach((bound, times) -> points.put(bound, unique ? 1 / distinct : (times - 1) * full));
        List<Bucket> buckets = new ArrayList<>();
        for (int i = 0; i < room.length; i++) {
            Point low = bounds.get(i);
            Point high = bounds.get(i + 1);
            double inside = Math.min(room[i], level);
            double share = inside / distinct;
            if (!unique) {
                // A bound is half in this bucket. One that fills a bucket of its own is frequent, and reaches far into
                // it.
                double ofLow = repeats.getOrDefault(low, 1) > 1 ? (inside + 1) / 2 : 0.5;
                double ofHigh = repeats.getOrDefault(high, 1) > 1 ? (inside + 1) / 2 : 0.5;
                double unit = full / (ofLow + inside + ofHigh);
                points.merge(low, ofLow * unit, Double::sum);
                points.merge(high, ofHigh * unit, Double::sum);
                share = inside * unit;
            }
            if (inside > 0) {
                buckets.add(
                        discrete
                                ? new Bucket(Point.of(low.number() + 0.5), Point.of(high.number() - 0.5), share, inside)
                                : new Bucket(low, high, share, inside));
            }
        }
        return buckets;
    }

    /** How many values each bucket gets if all get the same, but none more than it has room for. */
    private static double level(double[] room, double values) {
        double[] ascending = room.clone();
        Arrays.sort(ascending);
        double left = values;
        for (int i = 0; i < ascending.length; i++) {
            if (ascending[i] * (ascending.length - i) >= left) {
                return left / (ascending.length - i);
            }
            left -= ascending[i];
        }
        return values;
    }

    private static double sum(Collection<Double> shares) {
        return shares.stream().mapToDouble(Double::doubleValue).sum();
    }
}
