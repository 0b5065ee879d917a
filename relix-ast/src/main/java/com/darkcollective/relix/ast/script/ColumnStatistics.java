package com.darkcollective.relix.ast.script;

import com.darkcollective.relix.ast.internal.Lists;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.OptionalDouble;
import java.util.OptionalLong;
import java.util.function.UnaryOperator;

/** What has been measured of a column. Its values are of the classes that {@link Table#withRows} takes. Immutable. */
public final class ColumnStatistics {
    /** Nothing has been measured. */
    public static final ColumnStatistics UNKNOWN =
            new ColumnStatistics(OptionalDouble.empty(), OptionalLong.empty(), List.of(), Map.of());

    private final OptionalDouble nulls;
    private final OptionalLong distinct;
    private final List<Object> histogram;
    private final Map<Object, Double> common;

    private ColumnStatistics(
            OptionalDouble nulls, OptionalLong distinct, List<Object> histogram, Map<Object, Double> common) {
        this.nulls = nulls;
        this.distinct = distinct;
        this.histogram = histogram;
        this.common = common;
    }

    public ColumnStatistics withNulls(double share) {
        return new ColumnStatistics(OptionalDouble.of(share(share)), distinct, histogram, common);
    }

    public ColumnStatistics withDistinct(long values) {
        if (values < 0) {
            throw new IllegalArgumentException("a column cannot have " + values + " distinct values");
        }
        return new ColumnStatistics(nulls, OptionalLong.of(values), histogram, common);
    }

    public ColumnStatistics withHistogram(List<?> bounds) {
        return new ColumnStatistics(nulls, distinct, List.copyOf(bounds), common);
    }

    public ColumnStatistics withCommon(Map<?, Double> shares) {
        Map<Object, Double> copy = new LinkedHashMap<>();
        shares.forEach((value, share) -> copy.put(Objects.requireNonNull(value), share(share)));
        return new ColumnStatistics(nulls, distinct, histogram, Collections.unmodifiableMap(copy));
    }

    /** The share of all rows in which it is NULL. */
    public OptionalDouble nulls() {
        return nulls;
    }

    /** How many values it has, NULL aside. */
    public OptionalLong distinct() {
        return distinct;
    }

    /** The bounds of equally full buckets of the values that are not NULL, from the least to the greatest. */
    public List<Object> histogram() {
        return histogram;
    }

    /** The most common values, each with its share of all rows. */
    public Map<Object, Double> common() {
        return common;
    }

    ColumnStatistics mapValues(UnaryOperator<Object> conversion) {
        Map<Object, Double> shares = new LinkedHashMap<>();
        common.forEach((value, share) -> shares.put(conversion.apply(value), share));
        return withHistogram(Lists.map(histogram, conversion)).withCommon(shares);
    }

    private static double share(double share) {
        if (!(share >= 0 && share <= 1)) {
            throw new IllegalArgumentException("a share of the rows is from 0 to 1, not " + share);
        }
        return share;
    }
}
