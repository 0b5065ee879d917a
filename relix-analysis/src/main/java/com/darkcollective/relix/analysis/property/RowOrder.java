package com.darkcollective.relix.analysis.property;

import com.darkcollective.relix.ast.Kind;
import com.darkcollective.relix.ast.RelNode;
import com.darkcollective.relix.ast.internal.InputFact;
import com.darkcollective.relix.ast.internal.Lists;
import com.darkcollective.relix.ast.internal.Parts;
import com.darkcollective.relix.ast.internal.RelOperator;
import com.darkcollective.relix.ast.relation.LeafNode;
import com.darkcollective.relix.ast.relation.WithNode;
import com.darkcollective.relix.ast.relation.WithReferenceNode;
import java.util.HashSet;
import java.util.Set;

/** Follows the order of a τ up a plan, through the operators that keep the order of an input. */
public final class RowOrder extends Derivation<Boolean> {
    /** Whether a relation's rows may come in the order of a τ. {@code sortedWiths} has the WITH queries around it whose rows do. */
    public boolean isSorted(RelNode node, Set<String> sortedWiths) {
        if (sortedWiths.isEmpty() || !node.contains(Kind.WITH_REFERENCE)) {
            return node.contains(Kind.SORT) && of(node);
        }
        return within(node, sortedWiths);
    }

    @Override
    Boolean derive(RelNode node) {
        return within(node, Set.of());
    }

    private boolean within(RelNode node, Set<String> sortedWiths) {
        if (node instanceof WithReferenceNode reference) {
            return sortedWiths.contains(reference.name().folded());
        }
        if (node instanceof WithNode) {
            Set<String> more = new HashSet<>(sortedWiths);
            RelNode body = node;
            for (; body instanceof WithNode with; body = with.body()) {
                if (isSorted(with.definition(), more)) {
                    more.add(with.name().folded());
                }
            }
            return isSorted(body, more);
        }
        return node.kind() == Kind.SORT
                || Lists.any(
                        Parts.inputs(node),
                        input -> (node instanceof LeafNode || RelOperator.on(node, input, InputFact.KEEPS_ORDER))
                                && isSorted(input, sortedWiths));
    }
}
