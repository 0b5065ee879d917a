package com.darkcollective.relix.analysis.estimate;

import com.darkcollective.relix.ast.Column;
import com.darkcollective.relix.ast.RelNode;
import com.darkcollective.relix.ast.internal.Lists;
import java.util.ArrayList;
import java.util.IdentityHashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;

/**
 * Several equalities between the same two tables. They are not independent, since a table has no more combinations of
 * values than it has rows, and those of a foreign key are among those of the key.
 *
 * @param correction by how much more they keep than the product of their selectivities
 */
record CompositeKey(List<Equality> parts, double correction) {
    static List<CompositeKey> among(List<Equality> equalities, Estimate relation) {
        if (equalities.size() < 2) {
            return List.of();
        }
        IdentityHashMap<RelNode, Integer> numbers = new IdentityHashMap<>();
        Map<List<Integer>, List<Equality>> byTables = new LinkedHashMap<>();
        for (Equality equality : equalities) {
            Origin first = relation.of(equality.first()).origin();
            Origin second = relation.of(equality.second()).origin();
            if (first != null && second != null && first.node() != second.node()) {
                int one = numbers.computeIfAbsent(first.node(), node -> numbers.size());
                int other = numbers.computeIfAbsent(second.node(), node -> numbers.size());
                byTables.computeIfAbsent(List.of(Math.min(one, other), Math.max(one, other)), pair -> new ArrayList<>())
                        .add(one < other ? equality : equality.mirrored());
            }
        }
        return byTables.values().stream()
                .map(parts -> parts.stream().distinct().toList())
                .filter(parts -> parts.size() > 1)
                .map(parts -> new CompositeKey(parts, correction(parts, relation)))
                .toList();
    }

    /** One column for each of the classes of equal columns that it spans. */
    Set<Column> classesIn(ColumnEstimates united) {
        return Set.copyOf(Lists.map(parts, part -> united.representative(part.first())));
    }

    private static double correction(List<Equality> parts, Estimate relation) {
        List<Origin> left = new ArrayList<>();
        List<Origin> right = new ArrayList<>();
        double independent = 1;
        double present = 1;
        boolean refersLeft = true;
        boolean refersRight = true;
        for (Equality part : parts) {
            ColumnEstimate first = relation.of(part.first());
            ColumnEstimate second = relation.of(part.second());
            Origin one = Objects.requireNonNull(first.origin());
            Origin other = Objects.requireNonNull(second.origin());
            left.add(one);
            right.add(other);
            refersLeft &= other.refersTo(one);
            refersRight &= one.refersTo(other);
            independent *= Match.of(first, second).selectivity();
            present = Math.min(present, first.present() * second.present());
        }
        boolean isKeyOnLeft = refersLeft || (!refersRight && Origin.includeKey(left));
        boolean isKeyOnRight = refersRight || (!refersLeft && Origin.includeKey(right));
        double combinations = isKeyOnLeft == isKeyOnRight
                ? Math.max(left.get(0).rows(), right.get(0).rows())
                : (isKeyOnLeft ? left : right).get(0).rows();
        return independent > 0 ? Figures.count(present / combinations / independent) : 1;
    }
}
