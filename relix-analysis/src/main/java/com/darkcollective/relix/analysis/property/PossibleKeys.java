package com.darkcollective.relix.analysis.property;

import com.darkcollective.relix.ast.Column;
import com.darkcollective.relix.ast.RelNode;
import com.darkcollective.relix.ast.internal.Lists;
import com.darkcollective.relix.ast.relation.AggregationNode;
import com.darkcollective.relix.ast.relation.ComputingNode;
import com.darkcollective.relix.ast.relation.ConditionalJoinNode;
import com.darkcollective.relix.ast.relation.JoinNode;
import com.darkcollective.relix.ast.relation.ProductNode;
import com.darkcollective.relix.ast.relation.ProjectionNode;
import com.darkcollective.relix.ast.relation.RelationNode;
import com.darkcollective.relix.ast.relation.RenameNode;
import com.darkcollective.relix.ast.relation.SelectionNode;
import java.util.List;
import java.util.function.Predicate;

/** Rules out most keys far sooner than {@link KeyDerivation} finds the others. */
public final class PossibleKeys {
    /** The answer is not kept, so a deeper relation is left to the derivation. */
    private static final int DEEPEST = 24;

    private PossibleKeys() {}

    /**
     * False only if no key of a relation is among the known columns. A key of a join holds a key of one of its inputs, less
     * the columns that a filter makes constant.
     */
    public static boolean mayBeAmong(RelNode node, Predicate<Column> known) {
        if (node.depth() > DEEPEST) {
            return true;
        }
        if (node instanceof SelectionNode filter) {
            return mayBeAmong(
                    filter.input(), column -> known.test(column) || Conjuncts.isConstant(column, filter.predicate()));
        }
        if (node instanceof ProductNode || node instanceof ConditionalJoinNode) {
            JoinNode join = (JoinNode) node;
            return mayBeAmong(join.left(), known) || mayBeAmong(join.right(), known);
        }
        if (node instanceof AggregationNode grouping && areAllKeysAmong(grouping, known)) {
            return true;
        }
        if (node instanceof AggregationNode || node instanceof ProjectionNode || node instanceof RenameNode) {
            ComputingNode computing = (ComputingNode) node;
            return mayBeAmong(computing.input(), column -> isCopiedTo(column, computing, known));
        }
        if (!(node instanceof RelationNode scan)) {
            return true;
        }
        for (List<Integer> key : scan.table().uniqueKeys()) {
            if (Lists.all(key, position -> {
                Column column =
                        KeyDerivation.named(scan.table().columns().get(position).name(), scan.declaredColumns());
                return column != null && known.test(column);
            })) {
                return true;
            }
        }
        return false;
    }

    private static boolean areAllKeysAmong(AggregationNode node, Predicate<Column> known) {
        for (int i = 0; i < node.declaredColumns().size(); i++) {
            if (node.isKey(i) && !known.test(node.declaredColumns().get(i))) {
                return false;
            }
        }
        return true;
    }

    private static boolean isCopiedTo(Column column, ComputingNode node, Predicate<Column> known) {
        for (int i = 0; i < node.declaredColumns().size(); i++) {
            if (KeyDerivation.source(node.expressions().get(i)) == column) {
                return known.test(node.declaredColumns().get(i));
            }
        }
        return false;
    }
}
