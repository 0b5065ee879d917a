package com.darkcollective.relix.engine.plan;

import com.darkcollective.relix.analysis.NullRejection;
import com.darkcollective.relix.analysis.columns.FreeColumns;
import com.darkcollective.relix.ast.Column;
import com.darkcollective.relix.ast.KindSet;
import com.darkcollective.relix.ast.Operand;
import com.darkcollective.relix.ast.RelNode;
import com.darkcollective.relix.ast.internal.InputFact;
import com.darkcollective.relix.ast.internal.Lists;
import com.darkcollective.relix.ast.internal.Parts;
import com.darkcollective.relix.ast.internal.RelOperator;
import com.darkcollective.relix.ast.operand.AttributeOperand;
import com.darkcollective.relix.ast.relation.ConditionalJoinNode;
import com.darkcollective.relix.ast.relation.ProductNode;
import com.darkcollective.relix.ast.relation.ProjectionNode;
import com.darkcollective.relix.ast.relation.SelectionNode;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;

/**
 * Computes a column that may fail after the joins and filters that do not read it, as a single database would. Its source
 * would compute it for every row, those that another source's table rules out included. A native call stays, since only its source can compute it.
 */
final class LateProjections {
    private LateProjections() {}

    static RelNode in(RelNode plan) {
        return plan.mayFail() ? Parts.rewrite(plan, LateProjections::delayed) : plan;
    }

    private static RelNode delayed(RelNode node) {
        if (!(node instanceof SelectionNode || node instanceof ConditionalJoinNode || node instanceof ProductNode)
                || !Lists.any(node.children(), input -> input instanceof ProjectionNode && input.mayFail())) {
            return node;
        }
        Set<Column> read = new HashSet<>();
        node.expressions().forEach(condition -> FreeColumns.forEach(condition, read::add));
        Map<Column, Operand> late = new HashMap<>();
        RelNode early = node.mapChildren(input ->
                input instanceof ProjectionNode projection && RelOperator.on(node, input, InputFact.KEEPS_COLUMNS)
                        ? without(projection, read, Lineage.pads(node, input), late)
                        : input);
        if (late.isEmpty()) {
            return node;
        }
        List<Column> heading = node.heading();
        return new ProjectionNode(
                Lists.map(heading, column -> late.getOrDefault(column, new AttributeOperand(column, node.location()))),
                heading,
                early,
                node.location());
    }

    /** The projection, with what can wait moved to {@code late}, and handing on the columns that those read. */
    private static RelNode without(
            ProjectionNode projection, Set<Column> read, boolean padded, Map<Column, Operand> late) {
        Set<Column> available = new HashSet<>(projection.input().heading());
        Map<Column, Operand> items = new LinkedHashMap<>();
        for (int i = 0; i < projection.declaredColumns().size(); i++) {
            Column column = projection.declaredColumns().get(i);
            Operand value = projection.expressions().get(i);
            // On a padded row it must still be NULL.
            boolean waits = value.mayFail()
                    && !value.isVolatile()
                    && !EarlyCalls.holdsANativeCall(value)
                    && !value.containsAny(KindSet.SUBQUERIES)
                    && !read.contains(column)
                    && (!padded || Lists.any(NullRejection.nullingSets(value), available::containsAll));
            if (!waits) {
                items.put(column, value);
                continue;
            }
            late.put(column, value);
            FreeColumns.forEach(value, operand -> {
                if (available.contains(operand)) {
                    items.putIfAbsent(operand, new AttributeOperand(operand, value.location()));
                }
            });
        }
        return projection.with(List.copyOf(items.values()), List.copyOf(items.keySet()));
    }
}
