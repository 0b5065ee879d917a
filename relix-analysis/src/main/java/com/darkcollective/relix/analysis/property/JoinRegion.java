package com.darkcollective.relix.analysis.property;

import com.darkcollective.relix.ast.Predicate;
import com.darkcollective.relix.ast.Predicates;
import com.darkcollective.relix.ast.RelNode;
import com.darkcollective.relix.ast.relation.JoinNode;
import com.darkcollective.relix.ast.relation.ProductNode;
import com.darkcollective.relix.ast.relation.SelectionNode;
import com.darkcollective.relix.ast.relation.ThetaJoinNode;
import com.darkcollective.relix.ast.source.SourceLocation;
import java.util.ArrayList;
import java.util.List;

/** Adjacent inner joins, taken apart. They commute and associate, so their inputs and conjuncts are all that counts. */
public final class JoinRegion {
    private final List<RelNode> inputs = new ArrayList<>();
    private final List<Predicate> conjuncts = new ArrayList<>();
    private int products;

    /** The region from {@code top} down. {@code belongs} says which × and θ-joins may be reordered, and accepts nothing else. */
    public JoinRegion(RelNode top, java.util.function.Predicate<RelNode> belongs) {
        collect(top, belongs);
    }

    private void collect(RelNode node, java.util.function.Predicate<RelNode> belongs) {
        if (!belongs.test(node)) {
            inputs.add(node);
            return;
        }
        collect(((JoinNode) node).left(), belongs);
        collect(((JoinNode) node).right(), belongs);
        if (node instanceof ThetaJoinNode join) {
            List<Predicate> parts = Predicates.conjuncts(join.condition());
            for (int i = 0; i < parts.size(); i++) {
                conjuncts.add(parts.get(i));
            }
        } else {
            products++;
        }
    }

    /** From left to right. */
    public List<RelNode> inputs() {
        return inputs;
    }

    /** In the order in which they run. */
    public List<Predicate> conjuncts() {
        return conjuncts;
    }

    /** How many of the joins have no condition. */
    public int products() {
        return products;
    }

    /** One join of a region: a θ-join on these conjuncts, or with none, a × at this place. */
    public static RelNode join(RelNode left, List<Predicate> conjuncts, RelNode right, SourceLocation location) {
        return conjuncts.isEmpty()
                ? new ProductNode(left, right, location)
                : new ThetaJoinNode(
                        left, Predicates.and(conjuncts), right, conjuncts.get(0).location());
    }

    /** A σ, or the input itself if there are no conjuncts. */
    public static RelNode filtered(RelNode input, List<Predicate> conjuncts) {
        return conjuncts.isEmpty()
                ? input
                : new SelectionNode(
                        Predicates.and(conjuncts), input, conjuncts.get(0).location());
    }
}
