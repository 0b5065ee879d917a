package com.darkcollective.relix.ast;

import static com.darkcollective.relix.ast.internal.InputFact.KEEPS_COLUMNS;

import com.darkcollective.relix.ast.internal.DeepStack;
import com.darkcollective.relix.ast.internal.FixedList;
import com.darkcollective.relix.ast.internal.RelOperator;
import com.darkcollective.relix.ast.relation.BinaryNode;
import com.darkcollective.relix.ast.relation.LeafNode;
import com.darkcollective.relix.ast.relation.NameJoinNode;
import com.darkcollective.relix.ast.relation.SelectionNode;
import com.darkcollective.relix.ast.relation.UnaryNode;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Works out the output columns of a bound relation. */
final class Headings {
    private Headings() {}

    static List<Column> of(RelNode node) {
        RelNode source = node instanceof SelectionNode filter ? filter.input() : node;
        if (source instanceof LeafNode) {
            return source.declaredColumns();
        }
        for (RelNode input = soleSource(node); input != null; input = soleSource(source)) {
            source = input;
        }
        if (!RelOperator.onLeft(source, KEEPS_COLUMNS)) {
            return source.declaredColumns();
        }
        RelNode composed = source;
        return DeepStack.over(composed, () -> {
            List<Column> heading = new ArrayList<>(32);
            List<Column> dropped = new ArrayList<>(0);
            collect(composed, heading, dropped);
            if (!dropped.isEmpty()) {
                heading.removeAll(new HashSet<>(dropped));
            }
            return FixedList.copyOf(heading);
        });
    }

    /** The input whose heading is the node's own, if there is one. */
    private static @Nullable RelNode soleSource(RelNode node) {
        if (!node.declaredColumns().isEmpty()) {
            return null;
        }
        boolean left = RelOperator.onLeft(node, KEEPS_COLUMNS);
        if (node instanceof BinaryNode binary) {
            return left == RelOperator.onRight(node, KEEPS_COLUMNS) ? null : left ? binary.left() : binary.right();
        }
        return left ? ((UnaryNode) node).input() : null;
    }

    private static void collect(RelNode node, List<Column> heading, List<Column> dropped) {
        if (RelOperator.onLeft(node, KEEPS_COLUMNS)) {
            collect(node instanceof BinaryNode binary ? binary.left() : ((UnaryNode) node).input(), heading, dropped);
        }
        if (RelOperator.onRight(node, KEEPS_COLUMNS)) {
            collect(((BinaryNode) node).right(), heading, dropped);
        }
        if (node instanceof NameJoinNode byName) {
            dropped.addAll(byName.sharedOnRight());
            if (byName.kind() != Kind.NATURAL_JOIN) {
                dropped.addAll(byName.sharedOnLeft());
            }
        }
        if (!node.declaredColumns().isEmpty()) {
            heading.addAll(node.declaredColumns());
        }
    }
}
