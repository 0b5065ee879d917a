package com.darkcollective.relix.analysis.columns;

import com.darkcollective.relix.ast.Column;
import com.darkcollective.relix.ast.RelNode;
import com.darkcollective.relix.ast.internal.Subqueries;
import com.darkcollective.relix.ast.relation.ComputingNode;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.HashSet;
import java.util.List;
import java.util.Set;

/** In a bound plan, one node defines each column. */
public final class ColumnDefinitions {
    private ColumnDefinitions() {}

    /** Whether a column is defined twice, as it is where a relation stands in two places. */
    public static boolean hasRepeats(RelNode plan) {
        Set<Column> defined = new HashSet<>();
        Deque<RelNode> unvisited = new ArrayDeque<>(List.of(plan));
        while (!unvisited.isEmpty()) {
            RelNode node = unvisited.pop();
            for (int i = 0; i < node.declaredColumns().size(); i++) {
                if (!(node instanceof ComputingNode computing && computing.passesThrough(i))
                        && !defined.add(node.declaredColumns().get(i))) {
                    return true;
                }
            }
            unvisited.addAll(node.children());
            Subqueries.forEach(node, unvisited::add);
        }
        return false;
    }
}
