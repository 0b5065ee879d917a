package com.darkcollective.relix.optimizer.internal.limit;

import com.darkcollective.relix.ast.Column;
import com.darkcollective.relix.ast.RelNode;
import com.darkcollective.relix.ast.relation.ConditionalJoinNode;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** The proof that an inner join loses no row of one input. */
@FunctionalInterface
public interface ForeignKeys {
    /** The columns by which each row of the other input finds a row of {@code parent}, unless one is NULL. Or null. */
    @Nullable
    List<Column> referringColumns(ConditionalJoinNode join, RelNode parent);
}
