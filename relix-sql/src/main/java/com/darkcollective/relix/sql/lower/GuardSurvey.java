package com.darkcollective.relix.sql.lower;

import com.darkcollective.relix.analysis.columns.FreeColumns;
import com.darkcollective.relix.ast.AstNode;
import com.darkcollective.relix.ast.Column;
import com.darkcollective.relix.ast.Kind;
import com.darkcollective.relix.ast.Operand;
import com.darkcollective.relix.ast.RelNode;
import com.darkcollective.relix.ast.internal.DeepStack;
import com.darkcollective.relix.ast.internal.InputFact;
import com.darkcollective.relix.ast.internal.Lists;
import com.darkcollective.relix.ast.internal.Parts;
import com.darkcollective.relix.ast.internal.RelOperator;
import com.darkcollective.relix.ast.predicate.QuantifiedPredicate;
import com.darkcollective.relix.ast.predicate.Quantifier;
import com.darkcollective.relix.ast.relation.ComputingNode;
import com.darkcollective.relix.ast.relation.JoinNode;
import com.darkcollective.relix.ast.relation.LateralJoinNode;
import com.darkcollective.relix.ast.relation.LeafNode;
import com.darkcollective.relix.ast.relation.LeftOuterJoinNode;
import com.darkcollective.relix.ast.relation.RelationFunctionCall;
import com.darkcollective.relix.ast.relation.RightOuterJoinNode;
import com.darkcollective.relix.ast.relation.SelectionNode;
import com.darkcollective.relix.ast.relation.ViewNode;
import com.darkcollective.relix.ast.relation.WithReferenceNode;
import com.darkcollective.relix.ast.source.SourceLocation;
import java.util.Collections;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;

/**
 * The operators behind which an engine, left to itself, keeps rows from an expression that may fail. While a plan has
 * all of those that its query had, that engine treats the two alike, and the writer need add no guard of its own.
 */
final class GuardSurvey {
    /** A larger optional input is not searched, which keeps a chain of them linear. */
    private static final int LARGEST_DROPPED = 1_000;

    private GuardSurvey() {}

    static boolean keepsAll(RelNode original, RelNode plan) {
        if (original.contains(Kind.LATERAL_JOIN)
                && Lists.any(Parts.list(original, Parts::inputs), GuardSurvey::isFailingLateral)) {
            return false;
        }
        Set<Guard> guards = guards(original);
        if (guards.isEmpty() || (guards.removeAll(guards(plan)) && guards.isEmpty())) {
            return true;
        }
        Set<SourceLocation> leaves = new HashSet<>();
        Parts.visit(plan, node -> {
            if (node instanceof LeafNode) {
                leaves.add(node.location());
            }
        });
        return DeepStack.over(original, () -> dismiss(original, guards, leaves, new HashSet<>())) && guards.isEmpty();
    }

    /**
     * Takes from {@code lost} each outer join that went with its optional input. It kept every row of the other, so
     * it guarded only what reads that input. False if something that may fail does.
     */
    private static boolean dismiss(RelNode node, Set<Guard> lost, Set<SourceLocation> leaves, Set<Column> optional) {
        List<RelNode> inputs = Parts.inputs(node);
        if (!Lists.all(inputs, input -> dismiss(input, lost, leaves, optional))) {
            return false;
        }
        if (node instanceof LeftOuterJoinNode || node instanceof RightOuterJoinNode) {
            RelNode padded = inputs.get(((JoinNode) node).padsRight() ? 1 : 0);
            if (padded.size() <= LARGEST_DROPPED
                    && !padded.mayFail()
                    && !Lists.any(
                            Parts.list(padded, Parts::inputs),
                            part -> part instanceof LeafNode && leaves.contains(part.location()))) {
                lost.remove(new Guard(node.kind(), node.location()));
                optional.addAll(padded.heading());
            }
        }
        if (optional.isEmpty()) {
            return true;
        }
        for (int i = 0; i < node.expressions().size(); i++) {
            Operand expression = node.expressions().get(i);
            if (!Collections.disjoint(optional, FreeColumns.of(expression))) {
                if (expression.mayFail()) {
                    return false;
                }
                optional.addAll(
                        node instanceof ComputingNode
                                ? List.of(node.declaredColumns().get(i))
                                : node.declaredColumns());
            }
        }
        if (node instanceof ViewNode) {
            List<Column> body = inputs.get(0).heading();
            for (int i = 0; i < body.size(); i++) {
                if (optional.contains(body.get(i))) {
                    optional.add(node.declaredColumns().get(i));
                }
            }
            return true;
        }
        boolean byPosition = node instanceof RelationFunctionCall
                || (!inputs.isEmpty() && RelOperator.onLeft(node, InputFact.POSITIONAL));
        return !byPosition || Lists.all(inputs, input -> Collections.disjoint(optional, input.heading()));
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
