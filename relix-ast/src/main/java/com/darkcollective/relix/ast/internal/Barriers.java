package com.darkcollective.relix.ast.internal;

import com.darkcollective.relix.ast.RelNode;
import com.darkcollective.relix.ast.relation.BarrierNode;
import com.darkcollective.relix.ast.relation.RelationNode;
import com.darkcollective.relix.ast.source.SourceLocation;

/** Makes security barriers. */
public final class Barriers {
    private Barriers() {}

    /**
     * A barrier over a bound relation. The statistics of its columns tell of hidden rows too, so its scans lose them, and
     * no estimate and no choice of a plan can then depend on them.
     */
    public static BarrierNode over(RelNode input, SourceLocation location) {
        return new BarrierNode(DeepStack.over(input, () -> blinded(input)), location);
    }

    private static RelNode blinded(RelNode node) {
        if (node instanceof BarrierNode) {
            return node;
        }
        RelNode parts = Subqueries.rewrite(Parts.mapInputs(node, Barriers::blinded), Barriers::blinded);
        return parts instanceof RelationNode scan && scan.isBound()
                ? scan.withTable(scan.table().withoutColumnStatistics())
                : parts;
    }
}
