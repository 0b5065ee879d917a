package com.darkcollective.relix.engine.plan;

import com.darkcollective.relix.ast.Name;
import com.darkcollective.relix.ast.RelNode;
import com.darkcollective.relix.ast.internal.Parts;
import com.darkcollective.relix.ast.relation.BarrierNode;
import com.darkcollective.relix.ast.relation.JoinNode;
import com.darkcollective.relix.ast.relation.ProjectionNode;
import com.darkcollective.relix.ast.relation.WithNode;
import com.darkcollective.relix.ast.relation.WithReferenceNode;
import java.util.IdentityHashMap;
import java.util.Iterator;
import java.util.List;

/**
 * DuckDB's time to plan a chain of outer joins grows with the cube of its length, and each scalar subquery becomes one.
 * So a long chain is cut into stages, each of which is materialized.
 */
final class OuterJoinStages {
    private static final int JOINS_IN_A_STAGE = 20;

    private final IdentityHashMap<RelNode, Integer> chains = new IdentityHashMap<>();
    private int count;

    private OuterJoinStages() {}

    static RelNode in(RelNode plan) {
        return Parts.rewrite(plan, new OuterJoinStages()::staged);
    }

    /** A chain is cut only once it is known to go on, so a short one stays whole. */
    private RelNode staged(RelNode node) {
        boolean joins = node instanceof JoinNode join && join.padsRight();
        if (!joins && !(node instanceof ProjectionNode)) {
            return node;
        }
        RelNode first = node.children().get(0);
        int length = chains.getOrDefault(first, 0);
        RelNode staged = node;
        if (joins && length >= JOINS_IN_A_STAGE && first.freeColumns().isEmpty()) {
            Name name = Name.of("relix_stage_" + ++count);
            RelNode stage = new WithNode(
                    name,
                    new BarrierNode(first, first.location()),
                    new WithReferenceNode(name, null, first.heading(), first.mayFail(), first.location()),
                    first.location());
            Iterator<RelNode> inputs = List.of(stage, node.children().get(1)).iterator();
            staged = node.mapChildren(input -> inputs.next());
            length = 0;
        }
        chains.put(staged, joins ? length + 1 : length);
        return staged;
    }
}
