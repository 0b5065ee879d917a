package com.darkcollective.relix.optimizer.internal.cleanup;

import com.darkcollective.relix.ast.MaterializationMode;
import com.darkcollective.relix.ast.RelNode;
import com.darkcollective.relix.ast.internal.Projections;
import com.darkcollective.relix.ast.relation.DistinctNode;
import com.darkcollective.relix.ast.relation.ProjectionNode;
import com.darkcollective.relix.ast.relation.SetOperationNode;
import com.darkcollective.relix.ast.source.SourceLocation;

/** What is left of a set operation that needs only one of its branches. */
public final class SoleBranch {
    private SoleBranch() {}

    /** The branch under the operation's heading, and without duplicates if the operation gives a set. */
    public static RelNode alone(SetOperationNode operation, RelNode branch) {
        SourceLocation location = operation.location();
        RelNode rows = new ProjectionNode(
                Projections.reading(branch.heading(), location), operation.declaredColumns(), branch, location);
        return operation.mode() == MaterializationMode.SET ? new DistinctNode(rows, location) : rows;
    }
}
