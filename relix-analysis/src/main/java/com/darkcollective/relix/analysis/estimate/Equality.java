package com.darkcollective.relix.analysis.estimate;

import com.darkcollective.relix.ast.Column;
import com.darkcollective.relix.ast.Predicate;
import com.darkcollective.relix.ast.operand.AttributeOperand;
import com.darkcollective.relix.ast.predicate.ComparisonOperator;
import com.darkcollective.relix.ast.predicate.ComparisonPredicate;
import com.darkcollective.relix.ast.source.SourceLocation;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** A conjunct that equates two columns of a relation. */
record Equality(Column first, Column second) {
    /** Some equalities together: the share of the rows that they keep, and what each leaves of its columns. */
    record Applied(double selectivity, List<Equality> equalities, List<ColumnEstimate> merged) {
        Estimate recordedIn(Estimate result) {
            ColumnEstimates columns = result.columns();
            for (int i = 0; i < equalities.size(); i++) {
                ColumnEstimate both = merged.get(i).recounted(merged.get(i).distinct(), result.rows());
                columns = columns.equating(equalities.get(i).first, equalities.get(i).second, both);
            }
            return result.with(columns);
        }
    }

    /** Null for any other conjunct. */
    static @Nullable Equality of(Predicate conjunct, Estimate relation) {
        if (conjunct instanceof ComparisonPredicate comparison
                && (comparison.operator() == ComparisonOperator.EQUAL
                        || comparison.operator() == ComparisonOperator.NOT_DISTINCT)) {
            Column first = relation.columnOf(comparison.left());
            Column second = relation.columnOf(comparison.right());
            return first == null || second == null ? null : new Equality(first, second);
        }
        return null;
    }

    Equality mirrored() {
        return new Equality(/* first= */ second, /* second= */ first);
    }

    boolean holdsIn(ColumnEstimates columns) {
        return columns.representative(first) == columns.representative(second);
    }

    /** Notes only that the two are equal. */
    ColumnEstimates recordedIn(ColumnEstimates columns) {
        return holdsIn(columns) ? columns : columns.equating(first, second, Objects.requireNonNull(columns.get(first)));
    }

    Predicate asPredicate() {
        SourceLocation nowhere = SourceLocation.NONE;
        return new ComparisonPredicate(
                ComparisonOperator.EQUAL,
                new AttributeOperand(first, nowhere),
                new AttributeOperand(second, nowhere),
                nowhere);
    }

    /** One that follows from the others, or from an operator beneath, counts for nothing. */
    static Applied applyAll(List<Equality> all, Estimate relation) {
        ColumnEstimates columns = relation.columns();
        List<Equality> needed = new ArrayList<>();
        List<ColumnEstimate> merged = new ArrayList<>();
        double selectivity = 1;
        for (Equality equality : all) {
            if (!equality.holdsIn(columns)) {
                Estimate sofar = relation.with(columns);
                Match match = Match.of(sofar.of(equality.first), sofar.of(equality.second));
                columns = columns.equating(equality.first, equality.second, match.both());
                selectivity *= match.selectivity();
                needed.add(equality);
                merged.add(match.both());
            }
        }
        // Of several keys over the same classes of columns, all but one follow from it.
        Map<Set<Column>, Double> corrections = new LinkedHashMap<>();
        List<Equality> added =
                all.stream().filter(each -> !each.holdsIn(relation.columns())).toList();
        for (CompositeKey key : CompositeKey.among(added, relation)) {
            corrections.merge(key.classesIn(columns), key.correction(), Math::max);
        }
        for (double correction : corrections.values()) {
            selectivity *= correction;
        }
        return new Applied(Figures.share(selectivity), needed, merged);
    }
}
