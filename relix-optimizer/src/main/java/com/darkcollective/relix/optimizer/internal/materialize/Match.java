package com.darkcollective.relix.optimizer.internal.materialize;

import com.darkcollective.relix.analysis.columns.Substitution;
import com.darkcollective.relix.analysis.typing.Decomposition;
import com.darkcollective.relix.ast.Column;
import com.darkcollective.relix.ast.Operand;
import com.darkcollective.relix.ast.Predicate;
import com.darkcollective.relix.ast.RelNode;
import com.darkcollective.relix.ast.internal.Lists;
import com.darkcollective.relix.optimizer.internal.driver.RuleScope;
import com.darkcollective.relix.optimizer.internal.trace.Brief;
import com.darkcollective.relix.optimizer.internal.trace.Reason;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * Goldstein and Larson's tests of whether a view holds all the rows that a block needs. Each of its tables is paired with one of
 * the query's or else joined without loss, and the query's conjuncts imply its own.
 */
final class Match {
    /** A table that is joined several times can be paired in many ways. */
    private static final int MOST_PAIRINGS = 32;

    private final MaterializedView view;
    private final Demand demand;
    private final RuleScope scope;

    /** The query's input for each of the view's so far, or null. */
    private final List<Block.@Nullable Input> partners = new ArrayList<>();

    private int pairings;
    private @Nullable Reason reason;

    Match(MaterializedView view, Demand demand, RuleScope scope) {
        this.view = view;
        this.demand = demand;
        this.scope = scope;
    }

    /** Why {@link #substitute} gave null. */
    Reason reason() {
        return reason != null ? reason : () -> "it joins its tables in another way";
    }

    @Nullable
    Substitute substitute() {
        if (partners.size() == view.block.inputs().size()) {
            pairings++;
            return paired();
        }
        Block.Input own = view.block.inputs().get(partners.size());
        List<Block.Input> namesakes = demand.scans.getOrDefault(own.name(), List.of());
        List<Block.@Nullable Input> choices = new ArrayList<>();
        for (Block.Input other : namesakes) {
            if (other.isInner() == own.isInner() && !Lists.any(partners, partner -> partner == other)) {
                choices.add(other);
            }
        }
        choices.add(null);
        for (int i = 0; i < choices.size() && pairings < MOST_PAIRINGS; i++) {
            partners.add(choices.get(i));
            Substitute found = substitute();
            partners.remove(partners.size() - 1);
            if (found != null) {
                return found;
            }
        }
        return null;
    }

    private @Nullable Substitute paired() {
        IdentityHashMap<RelNode, Block.Input> paired = new IdentityHashMap<>();
        Map<Column, Operand> columns = new HashMap<>();
        for (int i = 0; i < partners.size(); i++) {
            Block.Input partner = partners.get(i);
            if (partner != null) {
                Block.Input own = view.block.inputs().get(i);
                paired.put(own.node(), partner);
                for (Column column : own.node().declaredColumns()) {
                    Column same = partner.column(column.name());
                    columns.put(column, Decomposition.read(same == null ? column : same));
                }
            }
        }
        Block block = paired.size() == partners.size()
                ? view.block
                : new LosslessJoins(scope.symbols()).without(view.block, node -> !paired.containsKey(node), false);
        block = block.with(Substitution.of(columns));
        for (Block.Input own : block.inputs()) {
            Block.Input partner = paired.get(own.node());
            if (partner == null) {
                return refuse(
                        () -> "its join to " + own.name() + " may drop or repeat rows, and the query has none like it");
            }
            if (!implies(own.lookup(), partner.lookup()) || !implies(partner.lookup(), own.lookup())) {
                return refuse(() -> "it joins " + own.name() + " on another condition");
            }
        }
        for (Predicate conjunct : block.conjuncts()) {
            if (!demand.facts.imply(conjunct)) {
                return refuse(
                        () -> "it has only the rows where " + Brief.of(conjunct) + ", which the query does not imply");
            }
        }
        Substitute substitute = new Substitute(view, block, List.copyOf(paired.values()), demand, scope);
        Reason lack = substitute.build();
        return lack == null ? substitute : refuse(lack);
    }

    private static boolean implies(List<Predicate> facts, List<Predicate> goals) {
        return goals.isEmpty() || Lists.all(goals, new Facts(facts, Set.of())::imply);
    }

    /** The first pairing is the fullest, and so the one to speak of. */
    private @Nullable Substitute refuse(Reason why) {
        reason = Reason.either(reason, why);
        return null;
    }
}
