package com.darkcollective.relix.optimizer;

import com.darkcollective.relix.analysis.SchemaAnnotations;
import com.darkcollective.relix.ast.RelNode;
import com.darkcollective.relix.ast.relation.AggregationNode;
import com.darkcollective.relix.optimizer.internal.aggregate.GroupsAtSites;
import java.util.function.Predicate;

/** Splits a γ over several sites into parts that each computes, and a γ that rolls them up. */
public final class DistributedGrouping {
    private DistributedGrouping() {}

    /**
     * The same rows under the same heading, or the node itself if no site would send fewer.
     *
     * @param atOneSite whether one site can compute a relation
     */
    public static RelNode split(AggregationNode node, Predicate<RelNode> atOneSite, SchemaAnnotations schemas) {
        return new GroupsAtSites(atOneSite, schemas).split(node);
    }
}
