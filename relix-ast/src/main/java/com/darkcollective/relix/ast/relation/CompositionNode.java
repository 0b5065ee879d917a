package com.darkcollective.relix.ast.relation;

import com.darkcollective.relix.ast.Kind;
import com.darkcollective.relix.ast.Operand;
import com.darkcollective.relix.ast.RelNode;
import com.darkcollective.relix.ast.source.SourceLocation;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** ∘: a ⋈ without the shared columns. */
public final class CompositionNode extends NameJoinNode {
    public CompositionNode(RelNode left, RelNode right, @Nullable List<Operand> matches, SourceLocation location) {
        super(Kind.COMPOSITION, left, right, matches, location);
    }
}
