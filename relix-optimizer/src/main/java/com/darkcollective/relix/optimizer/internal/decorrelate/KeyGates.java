package com.darkcollective.relix.optimizer.internal.decorrelate;

import com.darkcollective.relix.ast.AstNode;
import com.darkcollective.relix.ast.Column;
import com.darkcollective.relix.ast.Operand;
import com.darkcollective.relix.ast.RelNode;
import com.darkcollective.relix.ast.Trees;
import com.darkcollective.relix.ast.Type;
import com.darkcollective.relix.ast.TypeKind;
import com.darkcollective.relix.ast.internal.Lists;
import com.darkcollective.relix.ast.internal.Projections;
import com.darkcollective.relix.ast.internal.Subqueries;
import com.darkcollective.relix.ast.operand.AttributeOperand;
import com.darkcollective.relix.ast.predicate.ComparisonPredicate;
import com.darkcollective.relix.ast.predicate.NullPredicate;
import com.darkcollective.relix.ast.relation.AggregationNode;
import com.darkcollective.relix.ast.relation.UnaryNode;
import com.darkcollective.relix.optimizer.internal.trace.Reason;
import java.util.Collections;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Whether a subquery may be evaluated once for each distinct outer key, and not for each outer row. */
final class KeyGates {
    private KeyGates() {}

    /** {@code needed} says that every engine would run it to its end for every outer row. */
    static @Nullable Reason of(RelNode subquery, List<Column> keys, boolean needed) {
        if (subquery.isVolatile() || (subquery.mayFail() && !(needed && failsOnlyOnItsOwnRows(subquery, keys)))) {
            return PulledUp.gate(subquery);
        }
        for (Column key : keys) {
            if (!hasEquality(key.type())) {
                return () -> key + " is of type " + key.type() + ", which may have no equality";
            }
            if (key.type().hasDistinguishableEquals() && Lists.any(Trees.nodes(subquery), node -> exposes(node, key))) {
                return () -> "it can distinguish values of " + key + " that are equal, such as 1.0 and 1.00";
            }
        }
        return null;
    }

    static boolean hasEquality(Type type) {
        return !type.isOpaque() || type.comparesAsItsText() || type.kind() == TypeKind.ENUM;
    }

    /** Whether a node does more with a column than compare it. */
    private static boolean exposes(AstNode node, Column key) {
        List<Operand> parts = node instanceof Operand operand ? operand.operands() : ((RelNode) node).expressions();
        return !(node instanceof NullPredicate)
                && Lists.any(parts, part -> part instanceof AttributeOperand read && read.column() == key)
                && !(node instanceof ComparisonPredicate
                        && Lists.all(
                                parts,
                                part -> part.type().equals(key.type())
                                        || part.type().isNumeric()));
    }

    /** Whether all that may fail is computed from the rows that some outer row selects, and from all of them. */
    private static boolean failsOnlyOnItsOwnRows(RelNode node, List<Column> keys) {
        if (!node.mayFail()) {
            return !Collections.disjoint(node.freeColumns(), keys);
        }
        return (Projections.isProjection(node) || node instanceof AggregationNode)
                && !Subqueries.standIn(node)
                && failsOnlyOnItsOwnRows(((UnaryNode) node).input(), keys);
    }
}
