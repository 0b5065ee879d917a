package com.darkcollective.relix.analysis;

import com.darkcollective.relix.analysis.property.KeyDerivation;
import com.darkcollective.relix.analysis.property.Keys;
import com.darkcollective.relix.analysis.property.Nullability;
import com.darkcollective.relix.ast.Column;
import com.darkcollective.relix.ast.Operand;
import com.darkcollective.relix.ast.RelNode;
import com.darkcollective.relix.ast.internal.DeepStack;
import com.darkcollective.relix.ast.relation.JoinNode;
import java.util.Set;

/**
 * Derives what holds of a bound relation on every database: its keys, whether it has duplicates, and which columns
 * cannot be NULL. "Yes" is proved; "no" means only that it could not be. Not safe to share between threads.
 */
public final class PropertyDeriver {
    private final KeyDerivation keys = new KeyDerivation();

    /** A deriver with nothing cached yet. */
    public PropertyDeriver() {}

    /** Whether no two rows are equal, NULL being equal to NULL. */
    public boolean isDuplicateFree(RelNode relation) {
        return keysOf(relation).duplicateFree();
    }

    public boolean hasAtMostOneRow(RelNode relation) {
        return keysOf(relation).coveredBy(Set.of(), false);
    }

    /** Whether no two rows agree on all these columns, NULL being equal to NULL. */
    public boolean isKey(RelNode relation, Set<Column> columns) {
        return keysOf(relation).coveredBy(columns, false);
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
        return new Nullability().neverNull(expression, relation);
    }

    private Keys keysOf(RelNode relation) {
        return DeepStack.over(relation, () -> keys.of(relation));
    }
}
