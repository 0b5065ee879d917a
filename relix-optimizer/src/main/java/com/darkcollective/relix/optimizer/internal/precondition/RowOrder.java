package com.darkcollective.relix.optimizer.internal.precondition;

import com.darkcollective.relix.ast.Kind;
import com.darkcollective.relix.ast.RelNode;
import com.darkcollective.relix.ast.internal.InputFact;
import com.darkcollective.relix.ast.internal.Lists;
import com.darkcollective.relix.ast.internal.Parts;
import com.darkcollective.relix.ast.internal.RelOperator;
import com.darkcollective.relix.ast.relation.LeafNode;
import com.darkcollective.relix.ast.relation.WithReferenceNode;
import java.util.Set;

/** Follows the order of a τ up a plan. */
public final class RowOrder {
    private RowOrder() {}

    /** Whether a relation's rows may come in the order of a τ. {@code sortedWiths} has the WITH queries whose rows do. */
    public static boolean isSorted(RelNode node, Set<String> sortedWiths) {
        if (node instanceof WithReferenceNode reference) {
            return sortedWiths.contains(reference.name().folded());
        }
        if (!node.contains(Kind.SORT) && (sortedWiths.isEmpty() || !node.contains(Kind.WITH_REFERENCE))) {
            return false;
        }
        return node.kind() == Kind.SORT
                || Lists.any(
                        Parts.inputs(node),
                        input -> (node instanceof LeafNode || RelOperator.on(node, input, InputFact.KEEPS_ORDER))
                                && isSorted(input, sortedWiths));
    }
}
