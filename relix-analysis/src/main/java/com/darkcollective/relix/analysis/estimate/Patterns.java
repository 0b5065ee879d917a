package com.darkcollective.relix.analysis.estimate;

import com.darkcollective.relix.analysis.estimate.Distribution.Part;
import com.darkcollective.relix.analysis.value.Like;
import com.darkcollective.relix.ast.operand.LiteralOperand;
import com.darkcollective.relix.ast.predicate.LikePredicate;
import java.util.HashSet;
import java.util.List;
import java.util.Set;

/** The values that match a LIKE. The known ones are tried, and are a sample of the others. */
final class Patterns {
    /** What is taken of a pattern that is not known until the query runs. */
    private static final String SOME_WORD = "%word%";

    private Patterns() {}

    static Part matching(LikePredicate like, ColumnEstimate column) {
        Distribution values = column.values();
        String pattern = Point.uncast(like.pattern()) instanceof LiteralOperand literal
                        && literal.value() instanceof String text
                        && (like.escape().isEmpty() || !text.endsWith(like.escape()))
                ? text
                : null;
        if (pattern == null) {
            return new Part(like.isNegated() ? 1 - guess(SOME_WORD) : guess(SOME_WORD), values);
        }
        String prefix = prefix(pattern, like.escape());
        if (prefix.equals(pattern) && !like.ignoresCase()) {
            return Restriction.among(like.value(), column, List.of(like.pattern()), like.isNegated());
        }
        if (pattern.equals(prefix + "%") && !prefix.isEmpty() && !like.ignoresCase() && !values.buckets.isEmpty()) {
            Part found = startingWith(prefix, values);
            return like.isNegated() ? new Part(1 - found.share(), values) : found;
        }
        Set<Point> matches = new HashSet<>(values.points.keySet());
        matches.removeIf(value -> !Like.matches(value.text(), pattern, like.escape(), like.ignoresCase()));
        // The guess counts as much as one value of the sample.
        double others = (matches.size() + guess(pattern)) / (values.points.size() + 1);
        return values.where(
                value -> matches.contains(value) != like.isNegated(), like.isNegated() ? 1 - others : others);
    }

    /** Words are not spread evenly over the alphabet, so a range that lies inside one bucket is taken to be fuller. */
    private static Part startingWith(String prefix, Distribution values) {
        Point first = new Point(0, prefix);
        Part from = values.cut(first, false, true, 1);
        Part within = from.values().cut(new Point(0, prefix + Character.MAX_VALUE), true, true, 1);
        double least = Math.max(from.share() * within.share(), values.at(first));
        int bucket = Distribution.bucketAround(values.buckets, first);
        double most = bucket < 0 ? 0 : Math.min(values.buckets.get(bucket).share(), guess(prefix + "%"));
        double share = Math.max(least, Math.sqrt(least * most));
        return new Part(share, Distribution.of(share * values.distinct));
    }

    private static String prefix(String pattern, String escape) {
        int end = 0;
        while (end < pattern.length() && ("%_" + escape).indexOf(pattern.charAt(end)) < 0) {
            end++;
        }
        return pattern.substring(0, end);
    }

    /**
     * Each character that must match makes a text rarer, but less so than the one before, since the start of a word
     * foretells its end. An end of the text that must match counts as one more.
     */
    private static double guess(String pattern) {
        long fixed = pattern.chars().filter(each -> each != '%' && each != '_').count();
        int anchors = (pattern.startsWith("%") ? 0 : 1) + (pattern.endsWith("%") ? 0 : 1);
        return Math.pow(1.0 + fixed + anchors, -2);
    }
}
