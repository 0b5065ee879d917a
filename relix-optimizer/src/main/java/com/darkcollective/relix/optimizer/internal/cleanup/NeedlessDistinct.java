package com.darkcollective.relix.optimizer.internal.cleanup;

import static com.darkcollective.relix.optimizer.OptimizationCode.DIST_001;

import com.darkcollective.relix.ast.Kind;
import com.darkcollective.relix.ast.RelNode;
import com.darkcollective.relix.ast.relation.DistinctNode;
import com.darkcollective.relix.optimizer.internal.driver.LocalRule;
import com.darkcollective.relix.optimizer.internal.driver.Site;
import com.darkcollective.relix.optimizer.internal.trace.Brief;
import com.darkcollective.relix.optimizer.internal.trace.Reason;
import org.jspecify.annotations.Nullable;

/** A nullable UNIQUE column is no key here, since δ takes NULL as equal to NULL. */
public final class NeedlessDistinct extends LocalRule<DistinctNode> {
    public NeedlessDistinct() {
        super(DIST_001, Kind.DISTINCT);
    }

    @Override
    protected DistinctNode match(RelNode node, Site site) {
        return (DistinctNode) node;
    }

    @Override
    protected @Nullable Reason gate(DistinctNode distinct, Site site) {
        return site.scope().properties().isDuplicateFree(distinct.input())
                ? null
                : () -> "its input may have duplicates";
    }

    @Override
    protected RelNode rewrite(DistinctNode distinct, Site site) {
        return distinct.input();
    }

    @Override
    protected String fired(DistinctNode distinct, RelNode input) {
        return "dropped δ: " + Brief.of(input) + " gives no duplicates";
    }
}
