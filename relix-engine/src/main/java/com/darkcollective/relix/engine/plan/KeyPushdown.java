package com.darkcollective.relix.engine.plan;

import com.darkcollective.relix.analysis.columns.FreeColumns;
import com.darkcollective.relix.analysis.columns.Substitution;
import com.darkcollective.relix.ast.Column;
import com.darkcollective.relix.ast.Predicate;
import com.darkcollective.relix.ast.Predicates;
import com.darkcollective.relix.ast.RelNode;
import com.darkcollective.relix.ast.operand.AttributeOperand;
import com.darkcollective.relix.ast.relation.AggregationNode;
import com.darkcollective.relix.ast.relation.DistinctNode;
import com.darkcollective.relix.ast.relation.ProjectionNode;
import com.darkcollective.relix.ast.relation.RenameNode;
import com.darkcollective.relix.ast.relation.SelectionNode;
import com.darkcollective.relix.ast.relation.UnaryNode;
import com.darkcollective.relix.ast.relation.WindowNode;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * Puts a test of keys beneath the groupings and windows that it keeps or drops whole. Not every source moves it there
 * itself: MySQL would group the whole table for each batch of keys, and use no index.
 */
final class KeyPushdown {
    private KeyPushdown() {}

    /** The rows that pass all the conjuncts. */
    static RelNode filtered(RelNode relation, List<Predicate> conjuncts) {
        RelNode rows = relation;
        List<Predicate> above = new ArrayList<>();
        for (Predicate conjunct : conjuncts) {
            RelNode pushed = beneath(rows, conjunct);
            if (pushed == null) {
                above.add(conjunct);
            } else {
                rows = pushed;
            }
        }
        return above.isEmpty() ? rows : new SelectionNode(Predicates.and(above), rows, rows.location());
    }

    /** Null if the test would pass no grouping or window. */
    private static @Nullable RelNode beneath(RelNode node, Predicate test) {
        if (!(node instanceof UnaryNode unary) || node.isVolatile()) {
            return null;
        }
        Set<Column> read = FreeColumns.of(test);
        if (node instanceof SelectionNode) {
            RelNode input = beneath(unary.input(), test);
            return input == null ? null : unary.withInput(input);
        }
        if (node instanceof DistinctNode
                || (node instanceof WindowNode window
                        && window.commonPartitionColumns().containsAll(read))) {
            return unary.withInput(filtered(unary.input(), List.of(test)));
        }
        boolean groups = node instanceof AggregationNode grouping
                && grouping.groupingSets().isEmpty()
                && !grouping.isGlobal();
        if (!(groups || node instanceof ProjectionNode || node instanceof RenameNode)
                || !read.stream().allMatch(column -> copies(node, column))) {
            return null;
        }
        Predicate restated = Predicates.of(
                Substitution.of(node.declaredColumns(), node.expressions()).in(test));
        RelNode input = groups ? filtered(unary.input(), List.of(restated)) : beneath(unary.input(), restated);
        return input == null ? null : unary.withInput(input);
    }

    /** Whether a column is one of the operator's input, perhaps under another name. */
    private static boolean copies(RelNode node, Column column) {
        int position = node.declaredColumns().indexOf(column);
        return position >= 0 && node.expressions().get(position) instanceof AttributeOperand;
    }
}
