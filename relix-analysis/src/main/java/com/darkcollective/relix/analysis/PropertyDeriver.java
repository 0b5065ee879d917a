package com.darkcollective.relix.analysis;

import com.darkcollective.relix.analysis.estimate.RowEstimation;
import com.darkcollective.relix.analysis.property.Dependencies;
import com.darkcollective.relix.analysis.property.DependencyDerivation;
import com.darkcollective.relix.analysis.property.KeyDerivation;
import com.darkcollective.relix.analysis.property.Keys;
import com.darkcollective.relix.analysis.property.Nullability;
import com.darkcollective.relix.analysis.property.PossibleKeys;
import com.darkcollective.relix.analysis.property.RowOrder;
import com.darkcollective.relix.ast.AstNode;
import com.darkcollective.relix.ast.Column;
import com.darkcollective.relix.ast.Kind;
import com.darkcollective.relix.ast.Operand;
import com.darkcollective.relix.ast.Predicate;
import com.darkcollective.relix.ast.Predicates;
import com.darkcollective.relix.ast.RelNode;
import com.darkcollective.relix.ast.internal.DeepStack;
import com.darkcollective.relix.ast.relation.JoinNode;
import java.util.List;
import java.util.OptionalDouble;
import java.util.Set;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * The properties of bound relations: keys, functional dependencies, equal and non-null columns, order and estimated
 * rows. Each is derived when it is first asked for, and cached. Estimates and order aside, "yes" is proved on every
 * database, and "no" means only that it could not be. Not safe to share between threads.
 */
public final class PropertyDeriver {
    private final KeyDerivation keys = new KeyDerivation();
    private final RowEstimator supplied;
    private @Nullable Nullability nullability;
    private @Nullable DependencyDerivation dependencies;
    private @Nullable RowOrder order;
    private @Nullable RowEstimation estimates;

    /** A deriver with nothing cached yet. */
    public PropertyDeriver() {
        this(RowEstimator.NONE);
    }

    /** A deriver that asks for each estimate before it makes its own. */
    public PropertyDeriver(RowEstimator supplied) {
        this.supplied = supplied;
    }

    /** Whether no two rows are equal, NULL being equal to NULL. */
    public boolean isDuplicateFree(RelNode relation) {
        return keysOf(relation).duplicateFree();
    }

    public boolean hasAtMostOneRow(RelNode relation) {
        return isKey(relation, Set.of());
    }

    /** Whether no two rows agree on all these columns, NULL being equal to NULL. */
    public boolean isKey(RelNode relation, Set<Column> columns) {
        return PossibleKeys.mayBeAmong(relation, columns::contains)
                && keysOf(relation).coveredBy(columns, false);
    }

    /** Whether no two rows agree on all these columns unless one is NULL, as under a UNIQUE constraint. */
    public boolean isUnique(RelNode relation, Set<Column> columns) {
        return keysOf(relation).coveredBy(columns, true);
    }

    /** Whether no row of one input of a join matches two rows of the input on {@code side}, which is LEFT or RIGHT. */
    public boolean matchesAtMostOnce(JoinNode join, JoinSides.Side side) {
        return DeepStack.over(join, () -> keys.matchesOnce(join, side));
    }

    /** Whether an expression over the rows of a relation is never NULL. */
    public boolean isNotNull(RelNode relation, Operand expression) {
        if (nullability == null) {
            nullability = new Nullability();
        }
        return nullability.isNotNull(relation, expression);
    }

    /** Whether rows that agree on all of {@code columns} agree on {@code dependent}, NULL being equal to NULL. */
    public boolean determines(RelNode relation, Set<Column> columns, Column dependent) {
        Set<Column> closure = dependenciesOf(relation).closure(columns);
        return closure.contains(dependent) || isKey(relation, closure);
    }

    /** Whether two columns are equal in each row, NULL being equal to NULL. */
    public boolean areEqual(RelNode relation, Column first, Column second) {
        return dependenciesOf(relation).equalTo(first).contains(second);
    }

    /** Whether the rows may come in the order of a τ, which a rewrite must then keep. */
    public boolean mayBeSorted(RelNode relation) {
        return mayBeSorted(relation, Set.of());
    }

    /** The same, beneath WITH queries. {@code sortedWiths} has the folded names of those that may be sorted. */
    public boolean mayBeSorted(RelNode relation, Set<String> sortedWiths) {
        if (!relation.contains(Kind.SORT) && sortedWiths.isEmpty()) {
            return false;
        }
        RowOrder derivation = order == null ? new RowOrder() : order;
        order = derivation;
        return DeepStack.over(relation, () -> derivation.isSorted(relation, sortedWiths));
    }

    /** Roughly how many rows there are. Empty if that depends on a table whose statistics do not count its own. */
    public OptionalDouble estimatedRows(RelNode relation) {
        return isMeasured(relation) ? OptionalDouble.of(expectedRows(relation)) : OptionalDouble.empty();
    }

    /** Roughly how many rows there are, with defaults for what has not been measured. It is finite and at least 1. */
    public double expectedRows(RelNode relation) {
        return DeepStack.over(relation, () -> estimates().of(relation)).rows();
    }

    /** Whether the size of every table that a relation reads is known, from statistics or from supplied estimates. */
    public boolean isMeasured(RelNode relation) {
        return DeepStack.over(relation, () -> estimates().isMeasured(relation));
    }

    /** Whether no part of a whole plan can be {@linkplain #isMeasured(RelNode) measured}. It estimates nothing. */
    public boolean isWhollyUnmeasured(RelNode plan) {
        return supplied == RowEstimator.NONE && DeepStack.over(plan, () -> RowEstimation.isUncounted(plan));
    }

    /** Roughly how many combinations of these values a relation has: from 1 to its {@link #expectedRows}. */
    public double expectedDistinct(RelNode relation, List<? extends Operand> values) {
        return DeepStack.over(relation, () -> estimates().distinct(relation, values));
    }

    /** Whether a count of a column's distinct values rests on statistics or on a key, and not on a default. */
    public boolean isMeasured(RelNode relation, Column column) {
        return DeepStack.over(relation, () -> estimates().isMeasured(relation, column));
    }

    /** Roughly what share of a relation's rows meet a condition. A column from elsewhere stands for one unknown value. */
    public double selectivity(RelNode relation, Predicate condition) {
        return DeepStack.over(deeper(relation, condition), () -> estimates().selectivity(relation, condition));
    }

    /** The estimates for the inner joins of some inputs under some conjuncts. */
    public JoinEstimates joinsOf(List<RelNode> inputs, List<Predicate> conjuncts) {
        AstNode deepest = Stream.<AstNode>concat(inputs.stream(), conjuncts.stream())
                .reduce(Predicates.TRUE, PropertyDeriver::deeper);
        return new JoinEstimates(DeepStack.over(deepest, () -> estimates().joins(inputs, conjuncts)));
    }

    private static AstNode deeper(AstNode first, AstNode second) {
        return first.depth() >= second.depth() ? first : second;
    }

    private RowEstimation estimates() {
        if (estimates == null) {
            estimates = RowEstimation.fromStatistics(
                    this::hasAtMostOneRow, supplied == RowEstimator.NONE ? null : supplied::rows);
        }
        return estimates;
    }

    private Dependencies dependenciesOf(RelNode relation) {
        DependencyDerivation derivation = dependencies == null ? new DependencyDerivation(keys) : dependencies;
        dependencies = derivation;
        return DeepStack.over(relation, () -> derivation.of(relation));
    }

    private Keys keysOf(RelNode relation) {
        return DeepStack.over(relation, () -> keys.of(relation));
    }
}
