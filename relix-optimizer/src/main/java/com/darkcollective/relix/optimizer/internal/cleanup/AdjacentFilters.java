package com.darkcollective.relix.optimizer.internal.cleanup;

import static com.darkcollective.relix.optimizer.OptimizationCode.SEL_002;

import com.darkcollective.relix.ast.Kind;
import com.darkcollective.relix.ast.Predicate;
import com.darkcollective.relix.ast.Predicates;
import com.darkcollective.relix.ast.RelNode;
import com.darkcollective.relix.ast.predicate.AndPredicate;
import com.darkcollective.relix.ast.relation.SelectionNode;
import com.darkcollective.relix.optimizer.internal.driver.LocalRule;
import com.darkcollective.relix.optimizer.internal.driver.Site;
import com.darkcollective.relix.optimizer.internal.trace.Brief;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** The lower filter stays first, since it may guard the upper one. */
public final class AdjacentFilters extends LocalRule<SelectionNode> {
    /** A larger filter is not copied or searched again, so that merging a long chain takes linear time. */
    private static final int LARGEST_REWORKED = 1_000;

    public AdjacentFilters() {
        super(SEL_002, Kind.SELECTION);
    }

    @Override
    protected @Nullable SelectionNode match(RelNode node, Site site) {
        SelectionNode upper = (SelectionNode) node;
        return upper.input() instanceof SelectionNode ? upper : null;
    }

    @Override
    protected RelNode rewrite(SelectionNode upper, Site site) {
        SelectionNode lower = (SelectionNode) upper.input();
        return new SelectionNode(both(lower.predicate(), upper.predicate()), lower.input(), lower.location());
    }

    @Override
    protected String fired(SelectionNode upper, RelNode merged) {
        return "put " + Brief.of(upper.predicate()) + " in one σ with "
                + Brief.of(((SelectionNode) upper.input()).predicate());
    }

    static Predicate both(Predicate first, Predicate second) {
        return isLarge(first)
                ? new AndPredicate(List.of(first, second), first.location())
                : Predicates.and(List.of(first, second));
    }

    static boolean isLarge(Predicate predicate) {
        return predicate.size() > LARGEST_REWORKED;
    }
}
