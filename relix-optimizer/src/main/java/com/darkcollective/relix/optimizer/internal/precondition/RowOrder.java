package com.darkcollective.relix.optimizer.internal.precondition;

import com.darkcollective.relix.ast.Kind;
import com.darkcollective.relix.ast.RelNode;
import com.darkcollective.relix.ast.internal.Lists;
import com.darkcollective.relix.ast.internal.Parts;
import com.darkcollective.relix.ast.relation.BinaryNode;
import com.darkcollective.relix.ast.relation.UnaryNode;
import com.darkcollective.relix.ast.relation.WithReferenceNode;
import java.util.Set;

/** Which operators hand on the rows of an input in the order in which they come. */
public final class RowOrder {
    private RowOrder() {}

    /** Whether the order of an operator's only input, or of its left one, shows in its output. */
    public static boolean followsLeft(RelNode node) {
        return switch (node.kind()) {
            case SELECTION, PROJECTION, RENAME, WINDOW, LIMIT, DISTINCT, SAMPLE, BARRIER -> true;
            case UNION_ALL, LEFT_OUTER_JOIN, SEMI_JOIN, ANTI_JOIN, LATERAL_JOIN -> true;
            default -> false;
        };
    }

    /** Whether that of its right input does. */
    public static boolean followsRight(RelNode node) {
        return node.kind() == Kind.UNION_ALL || node.kind() == Kind.LATERAL_JOIN || node.kind() == Kind.WITH;
    }

    /** Whether a relation's rows may come in the order of a τ. {@code sortedWiths} has the WITH queries whose rows do. */
    public static boolean isSorted(RelNode node, Set<String> sortedWiths) {
        if (node instanceof WithReferenceNode reference) {
            return sortedWiths.contains(reference.name().folded());
        }
        if (!node.contains(Kind.SORT) && (sortedWiths.isEmpty() || !node.contains(Kind.WITH_REFERENCE))) {
            return false;
        }
        if (node instanceof BinaryNode binary) {
            return (followsLeft(node) && isSorted(binary.left(), sortedWiths))
                    || (followsRight(node) && isSorted(binary.right(), sortedWiths));
        }
        if (node instanceof UnaryNode unary) {
            return node.kind() == Kind.SORT || (followsLeft(node) && isSorted(unary.input(), sortedWiths));
        }
        return Lists.any(Parts.inputs(node), body -> isSorted(body, sortedWiths));
    }
}
