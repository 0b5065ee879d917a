package com.darkcollective.relix.optimizer.internal.reorder;

import com.darkcollective.relix.ast.Column;
import com.darkcollective.relix.ast.Predicate;
import com.darkcollective.relix.ast.internal.Lists;
import com.darkcollective.relix.ast.operand.AttributeOperand;
import com.darkcollective.relix.ast.predicate.ComparisonOperator;
import com.darkcollective.relix.ast.predicate.ComparisonPredicate;
import com.darkcollective.relix.ast.source.SourceLocation;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** The classes of columns that a region's inner joins equate. Any two members of one can be joined on. */
final class EqualColumns {
    private final Region region;
    private final Map<Column, Column> parents = new LinkedHashMap<>();

    EqualColumns(Region region) {
        this.region = region;
    }

    void add(Predicate conjunct) {
        List<Column> pair = equated(conjunct);
        if (!pair.isEmpty()) {
            pair.forEach(column -> parents.putIfAbsent(column, column));
            parents.put(classOf(pair.get(1)), classOf(pair.get(0)));
        }
    }

    /** Equality is transitive only among values of one type and collation. */
    private List<Column> equated(Predicate conjunct) {
        return conjunct instanceof ComparisonPredicate comparison
                        && comparison.operator() == ComparisonOperator.EQUAL
                        && comparison.isPure()
                        && comparison.left() instanceof AttributeOperand left
                        && comparison.right() instanceof AttributeOperand right
                        && left.type().kind() == right.type().kind()
                        && !left.type().isOpaque()
                        && left.type().collation().equals(right.type().collation())
                ? List.of(left.column(), right.column())
                : List.of();
    }

    private Column classOf(Column member) {
        Column column = member;
        for (Column parent; (parent = parents.getOrDefault(column, column)) != column; column = parent) {
            parents.put(column, parents.getOrDefault(parent, parent));
        }
        return column;
    }

    /** Those of over two members, which alone imply anything. */
    List<List<Column>> classes() {
        Map<Column, List<Column>> classes = new LinkedHashMap<>();
        for (Column column : List.copyOf(parents.keySet())) {
            classes.computeIfAbsent(classOf(column), root -> new ArrayList<>()).add(column);
        }
        return classes.values().stream().filter(members -> members.size() > 2).toList();
    }

    /** The equality that a class implies between two sets of inputs, unless one of {@code present} already ties them by it. */
    @Nullable
    Predicate implied(
            List<Column> members, BitSet left, BitSet right, List<Predicate> present, SourceLocation location) {
        Column first = memberIn(members, left);
        Column second = first == null ? null : memberIn(members, right);
        if (first == null || second == null || Lists.any(present, conjunct -> ties(members, conjunct))) {
            return null;
        }
        return new ComparisonPredicate(
                ComparisonOperator.EQUAL,
                new AttributeOperand(first, location),
                new AttributeOperand(second, location),
                location);
    }

    private boolean ties(List<Column> members, Predicate conjunct) {
        List<Column> pair = equated(conjunct);
        return !pair.isEmpty() && members.containsAll(pair);
    }

    private @Nullable Column memberIn(List<Column> members, BitSet inputs) {
        for (Column member : members) {
            if (inputs.get(region.ownerOf(member))) {
                return member;
            }
        }
        return null;
    }
}
