package com.darkcollective.relix.optimizer.internal.explain;

import com.darkcollective.relix.ast.AstNode;
import com.darkcollective.relix.ast.Column;
import com.darkcollective.relix.ast.KindSet;
import com.darkcollective.relix.ast.Operand;
import com.darkcollective.relix.ast.Predicate;
import com.darkcollective.relix.ast.Predicates;
import com.darkcollective.relix.ast.RelNode;
import com.darkcollective.relix.ast.Subquery;
import com.darkcollective.relix.ast.internal.DeepStack;
import com.darkcollective.relix.ast.internal.Subqueries;
import com.darkcollective.relix.ast.predicate.NotPredicate;
import com.darkcollective.relix.ast.relation.ConditionalJoinNode;
import com.darkcollective.relix.ast.relation.JoinNode;
import com.darkcollective.relix.ast.relation.LateralJoinNode;
import com.darkcollective.relix.ast.relation.ProjectionNode;
import com.darkcollective.relix.ast.relation.RelationNode;
import com.darkcollective.relix.ast.relation.SelectionNode;
import com.darkcollective.relix.ast.relation.SetOperationNode;
import com.darkcollective.relix.ast.source.SourceLocation;
import com.darkcollective.relix.optimizer.OptimizationCode;
import com.darkcollective.relix.optimizer.internal.trace.Brief;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** Finds, in an optimized plan, the filters that stopped above a scan and the operators that nearly went. */
public final class Explainer {
    /** A rule, what it left, where that was written, and why. */
    public record Finding(OptimizationCode code, String subject, String reason, SourceLocation location) {}

    private final Set<OptimizationCode> enabled;
    private final List<Finding> findings = new ArrayList<>();

    private Explainer(Set<OptimizationCode> enabled) {
        this.enabled = enabled;
    }

    public static List<Finding> explain(RelNode plan, Set<OptimizationCode> enabled) {
        Explainer explainer = new Explainer(enabled);
        DeepStack.over(plan, () -> explainer.visit(plan, Set.of()));
        return explainer.findings;
    }

    private RelNode visit(RelNode node, Set<Column> outer) {
        if (node instanceof SelectionNode filter) {
            RelNode below = filter.input();
            while (below instanceof SelectionNode lower) {
                below = lower.input();
            }
            for (Predicate conjunct :
                    below instanceof RelationNode ? List.<Predicate>of() : Predicates.conjuncts(filter.predicate())) {
                add(
                        StoppedFilters.obstacle(conjunct, below, outer),
                        Brief.of(conjunct) + " stopped above " + Brief.of(below),
                        conjunct);
                if (below instanceof JoinNode join) {
                    add(
                            KeptOperators.outerJoin(conjunct, join, outer),
                            Brief.of(join) + " stayed an outer join",
                            conjunct);
                }
            }
        } else if (node instanceof ConditionalJoinNode join) {
            for (Predicate conjunct : Predicates.conjuncts(join.condition())) {
                add(
                        StoppedFilters.inCondition(conjunct, join, outer),
                        Brief.of(conjunct) + " stayed in the condition of " + Brief.of(join),
                        conjunct);
            }
        } else if (node instanceof LateralJoinNode lateral) {
            add(
                    KeptOperators.lateral(lateral, outer),
                    "LATERAL " + Brief.of(lateral.right()) + " stayed lateral",
                    lateral);
        } else if (node instanceof SetOperationNode operation) {
            add(
                    KeptOperators.setOperation(operation),
                    Brief.of(operation) + " of two filters was not merged",
                    operation);
        }
        if (node instanceof SelectionNode || node instanceof ProjectionNode) {
            node.expressions().forEach(expression -> subqueries(expression, false));
        }
        Subqueries.forEach(node, subquery -> visit(subquery, subquery.freeColumns()));
        for (RelNode child : node.children()) {
            visit(
                    child,
                    node instanceof LateralJoinNode lateral && child == lateral.right() ? child.freeColumns() : outer);
        }
        return node;
    }

    private void subqueries(Operand expression, boolean negated) {
        if (expression instanceof Subquery) {
            add(KeptOperators.subquery(expression, negated), Brief.of(expression) + " stayed a subquery", expression);
        } else if (expression.containsAny(KindSet.SUBQUERIES)) {
            expression.operands().forEach(part -> subqueries(part, expression instanceof NotPredicate));
        }
    }

    private void add(@Nullable Obstacle obstacle, String subject, AstNode place) {
        if (obstacle != null) {
            String reason = obstacle.reason() != null
                    ? obstacle.reason()
                    : enabled.contains(obstacle.code())
                            ? "it got there after the rule had run, or the rule's budget was spent"
                            : "the rule is switched off";
            findings.add(new Finding(obstacle.code(), subject, reason, place.location()));
        }
    }
}
