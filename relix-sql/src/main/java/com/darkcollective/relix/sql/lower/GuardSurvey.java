package com.darkcollective.relix.sql.lower;

import com.darkcollective.relix.analysis.columns.FreeColumns;
import com.darkcollective.relix.ast.AstNode;
import com.darkcollective.relix.ast.Kind;
import com.darkcollective.relix.ast.RelNode;
import com.darkcollective.relix.ast.internal.Lists;
import com.darkcollective.relix.ast.internal.Parts;
import com.darkcollective.relix.ast.predicate.QuantifiedPredicate;
import com.darkcollective.relix.ast.predicate.Quantifier;
import com.darkcollective.relix.ast.relation.LateralJoinNode;
import com.darkcollective.relix.ast.relation.SelectionNode;
import com.darkcollective.relix.ast.relation.WithReferenceNode;
import com.darkcollective.relix.ast.source.SourceLocation;
import java.util.Collections;
import java.util.HashMap;
import java.util.HashSet;
import java.util.Map;
import java.util.Set;

/**
 * The operators behind which an engine, left to itself, keeps rows from an expression that may fail. While a plan has
 * all of those that its query had, that engine treats the two alike, and the writer need add no guard of its own.
 */
final class GuardSurvey {
    private GuardSurvey() {}

    static boolean keepsAll(RelNode original, RelNode plan) {
        if (original.contains(Kind.LATERAL_JOIN)
                && Lists.any(Parts.list(original, Parts::inputs), GuardSurvey::isFailingLateral)) {
            return false;
        }
        Set<Guard> guards = guards(original);
        return guards.isEmpty() || guards(plan).containsAll(guards);
    }

    /** An engine tests a join's condition above a lateral, but the plan may have it inside. */
    private static boolean isFailingLateral(AstNode node) {
        return node instanceof LateralJoinNode lateral
                && lateral.right() instanceof SelectionNode condition
                && condition.mayFail()
                && !Collections.disjoint(FreeColumns.of(condition.predicate()), condition.freeColumns());
    }

    private record Guard(Kind kind, SourceLocation location) {}

    private static Set<Guard> guards(RelNode plan) {
        Set<Guard> guards = new HashSet<>();
        Map<String, AstNode> firstReads = new HashMap<>();
        for (AstNode node : Parts.list(plan, Parts::inputs)) {
            if (node instanceof WithReferenceNode read) {
                // What is read twice is materialized.
                AstNode first = firstReads.putIfAbsent(read.name().folded(), read);
                if (first != null) {
                    guards.add(new Guard(first.kind(), first.location()));
                    guards.add(new Guard(read.kind(), read.location()));
                }
            } else if (guards(node)) {
                guards.add(new Guard(node.kind(), node.location()));
            }
        }
        return guards;
    }

    /** NOT IN is tested with the other conditions of its table, but as an anti-join would come after them. */
    private static boolean guards(AstNode node) {
        return switch (node.kind()) {
            case LIMIT, LIMIT_WITH_TIES, DISTINCT_ON, WINDOW_CALL, LEFT_OUTER_JOIN, RIGHT_OUTER_JOIN, FULL_OUTER_JOIN ->
                true;
            case QUANTIFIED -> ((QuantifiedPredicate) node).quantifier() == Quantifier.ALL;
            case NOT -> node.contains(Kind.QUANTIFIED);
            default -> false;
        };
    }
}
