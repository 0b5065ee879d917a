package com.darkcollective.relix.bench.side;

import com.darkcollective.relix.ast.Column;
import com.darkcollective.relix.ast.KindSet;
import com.darkcollective.relix.ast.Operand;
import com.darkcollective.relix.ast.Predicate;
import com.darkcollective.relix.ast.Predicates;
import com.darkcollective.relix.ast.RelNode;
import com.darkcollective.relix.ast.operand.AttributeOperand;
import com.darkcollective.relix.ast.operand.LiteralOperand;
import com.darkcollective.relix.ast.predicate.ComparisonOperator;
import com.darkcollective.relix.ast.predicate.ComparisonPredicate;
import com.darkcollective.relix.ast.relation.ProductNode;
import com.darkcollective.relix.ast.relation.RelationNode;
import com.darkcollective.relix.ast.relation.SelectionNode;
import com.darkcollective.relix.ast.relation.ThetaJoinNode;
import com.darkcollective.relix.bench.workload.Survey;
import java.util.HashMap;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;

/** Surveys a bound plan, with none of the analyses that the optimizer relies on. */
final class RelixSurvey {
    /** Places in post-order. A column comes from a join's left input if it is declared no later than that input. */
    private final IdentityHashMap<RelNode, Integer> visitedAt = new IdentityHashMap<>();

    private final Map<Column, Integer> declaredAt = new HashMap<>();

    private int scans;
    private int filtered;
    private int pinned;
    private int stray;
    private int outerJoins;
    private int overProducts;

    private RelixSurvey() {}

    static Survey of(RelNode plan) {
        RelixSurvey survey = new RelixSurvey();
        Trees.postOrder(plan, RelNode::children).forEach(survey::visit);
        return new Survey(
                survey.scans, survey.filtered, survey.pinned, survey.stray, survey.outerJoins, survey.overProducts);
    }

    private void visit(RelNode node) {
        int place = visitedAt.size();
        visitedAt.put(node, place);
        node.columns().forEach(column -> declaredAt.put(column, place));
        switch (node.kind()) {
            case RELATION -> scans++;
            case SELECTION -> filter((SelectionNode) node);
            case THETA_JOIN -> join((ThetaJoinNode) node);
            case LEFT_OUTER_JOIN, RIGHT_OUTER_JOIN, FULL_OUTER_JOIN -> outerJoins++;
            default -> {}
        }
    }

    private void filter(SelectionNode selection) {
        List<Predicate> conjuncts = Predicates.conjuncts(selection.predicate());
        if (selection.input() instanceof RelationNode) {
            filtered++;
            pinned += conjuncts.stream().anyMatch(RelixSurvey::isPin) ? 1 : 0;
        } else {
            stray += conjuncts.size();
            overProducts += selection.input() instanceof ProductNode
                            && !selection.predicate().containsAny(KindSet.SUBQUERIES)
                    ? 1
                    : 0;
        }
    }

    private void join(ThetaJoinNode join) {
        int left = Objects.requireNonNull(visitedAt.get(join.left()));
        for (Predicate conjunct : Predicates.conjuncts(join.condition())) {
            long inputsRead = Trees.<Operand>postOrder(conjunct, Operand::operands).stream()
                    .filter(AttributeOperand.class::isInstance)
                    .map(operand ->
                            Objects.requireNonNull(declaredAt.get(((AttributeOperand) operand).column())) <= left)
                    .distinct()
                    .count();
            stray += inputsRead == 1 ? 1 : 0;
        }
    }

    private static boolean isPin(Predicate conjunct) {
        return conjunct instanceof ComparisonPredicate comparison
                && comparison.operator() == ComparisonOperator.EQUAL
                && comparison.left() instanceof AttributeOperand attribute
                && attribute.column().name().text().equals(Survey.PINNED_COLUMN)
                && comparison.right() instanceof LiteralOperand literal
                && Objects.equals(literal.value(), Survey.PINNED_VALUE);
    }
}
