package com.darkcollective.relix.bench.side.relix;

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
import com.darkcollective.relix.bench.task.PostOrder;
import com.darkcollective.relix.bench.task.Tally;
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

    private final Tally tally = new Tally();

    private RelixSurvey() {}

    static Survey of(RelNode plan) {
        RelixSurvey survey = new RelixSurvey();
        PostOrder.of(plan, RelNode::children).forEach(survey::visit);
        return survey.tally.survey();
    }

    private void visit(RelNode node) {
        int place = visitedAt.size();
        visitedAt.put(node, place);
        node.declaredColumns().forEach(column -> declaredAt.put(column, place));
        switch (node.kind()) {
            case RELATION -> tally.scan();
            case SELECTION -> filter((SelectionNode) node);
            case THETA_JOIN -> join((ThetaJoinNode) node);
            case LEFT_OUTER_JOIN, RIGHT_OUTER_JOIN, FULL_OUTER_JOIN -> tally.outerJoin();
            default -> {}
        }
    }

    private void filter(SelectionNode selection) {
        List<Predicate> conjuncts = Predicates.conjuncts(selection.predicate());
        if (selection.input() instanceof RelationNode) {
            tally.filterAtAScan(conjuncts.stream().anyMatch(RelixSurvey::isPin));
        } else {
            boolean overAProduct = selection.input() instanceof ProductNode
                    && !selection.predicate().containsAny(KindSet.SUBQUERIES);
            tally.filterElsewhere(conjuncts.size(), overAProduct);
        }
    }

    private void join(ThetaJoinNode join) {
        int left = Objects.requireNonNull(visitedAt.get(join.left()));
        for (Predicate conjunct : Predicates.conjuncts(join.condition())) {
            long inputsRead = PostOrder.<Operand>of(conjunct, Operand::operands).stream()
                    .filter(AttributeOperand.class::isInstance)
                    .map(operand ->
                            Objects.requireNonNull(declaredAt.get(((AttributeOperand) operand).column())) <= left)
                    .distinct()
                    .count();
            tally.joinConjunct(inputsRead == 1);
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
