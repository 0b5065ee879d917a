package com.darkcollective.relix.engine.jdbc;

import com.darkcollective.relix.analysis.value.Values;
import com.darkcollective.relix.ast.Type;
import com.darkcollective.relix.ast.internal.literal.LiteralText;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/** Values of one column, each of which stands for a share of the rows, from which a histogram is drawn. */
final class Distribution {
    private static final int MOST_BUCKETS = 100;

    private record Point(Object value, double weight) {}

    private final Type type;
    private final List<Point> points = new ArrayList<>();
    private final Map<Object, Double> common = new LinkedHashMap<>();

    Distribution(Type type) {
        this.type = type;
    }

    /** The value that a text spells. Empty for one that relix does not compute with, such as an infinite date. */
    static Optional<Object> value(Type type, String text) {
        try {
            return Optional.of(LiteralText.parse(type, text));
        } catch (IllegalArgumentException special) {
            return Optional.empty();
        }
    }

    void addCommon(String text, double share) {
        value(type, text).ifPresent(value -> common.put(value, Math.min(1, share)));
        add(text, share);
    }

    /** Each bound stands for half of each bucket beside it. */
    void addBuckets(List<String> bounds, double share) {
        for (int i = 0; i < bounds.size(); i++) {
            add(bounds.get(i), share / Math.max(1, bounds.size() - 1) * (i == 0 || i == bounds.size() - 1 ? 0.5 : 1));
        }
    }

    void add(String text, double share) {
        value(type, text).ifPresent(value -> points.add(new Point(value, share)));
    }

    Map<Object, Double> common() {
        return common;
    }

    /** Equally full buckets of all the values, the common ones included. None if relix does not know their order. */
    List<Object> histogram() {
        if (points.isEmpty() || type.isOpaque()) {
            return List.of();
        }
        points.sort((first, second) -> Values.compare(first.value(), second.value(), type));
        double total = points.stream().mapToDouble(Point::weight).sum();
        int buckets = common.isEmpty() ? Math.max(1, Math.min(MOST_BUCKETS, points.size() - 1)) : MOST_BUCKETS;
        List<Object> bounds = new ArrayList<>();
        double upToHere = 0;
        for (Point point : points) {
            upToHere += point.weight();
            while (bounds.size() < buckets && total * bounds.size() / buckets <= upToHere) {
                bounds.add(point.value());
            }
        }
        bounds.add(points.get(points.size() - 1).value());
        return bounds;
    }
}
