package com.darkcollective.relix.bench.side.calcite;

import com.darkcollective.relix.ast.AstNode;
import com.darkcollective.relix.ast.Column;
import com.darkcollective.relix.ast.Operand;
import com.darkcollective.relix.ast.RelNode;
import com.darkcollective.relix.ast.operand.AttributeOperand;
import com.darkcollective.relix.ast.operand.LiteralOperand;
import com.darkcollective.relix.ast.predicate.AndPredicate;
import com.darkcollective.relix.ast.predicate.ComparisonPredicate;
import com.darkcollective.relix.ast.relation.RelationNode;
import com.darkcollective.relix.bench.task.PostOrder;
import java.util.List;
import org.apache.calcite.rel.core.JoinRelType;
import org.apache.calcite.rel.core.RelFactories;
import org.apache.calcite.rex.RexNode;
import org.apache.calcite.sql.SqlOperator;
import org.apache.calcite.sql.fun.SqlStdOperatorTable;
import org.apache.calcite.tools.RelBuilder;

/** Gives Calcite the very plan that relix gets, node for node. It knows the operators that the shapes use. */
final class PlanTranslation {
    private final RelBuilder builder;

    private PlanTranslation(Catalog catalog) {
        builder = RelFactories.LOGICAL_BUILDER
                .create(catalog.cluster, catalog.reader)
                .transform(config -> config.withSimplify(false).withBloat(-1).withPushJoinCondition(false));
    }

    static org.apache.calcite.rel.RelNode translate(RelNode bound, Catalog catalog) {
        PlanTranslation translation = new PlanTranslation(catalog);
        PostOrder.of(bound, RelNode::children).forEach(translation::push);
        return translation.builder.build();
    }

    /** Replaces the node's inputs, which are on top of the builder's stack, with the node. */
    private void push(RelNode node) {
        List<RexNode> expressions = expressions(node);
        switch (node.kind()) {
            case RELATION -> builder.scan(((RelationNode) node).name().name().folded());
            case SELECTION -> builder.filter(expressions);
            case PROJECTION ->
                builder.project(
                        expressions,
                        node.declaredColumns().stream()
                                .map(column -> column.name().text())
                                .toList(),
                        true);
            case THETA_JOIN -> builder.join(JoinRelType.INNER, expressions);
            case LEFT_OUTER_JOIN -> builder.join(JoinRelType.LEFT, expressions);
            case UNION_ALL -> builder.union(true);
            default -> throw unknown(node);
        }
    }

    private List<RexNode> expressions(RelNode node) {
        if (node.expressions().isEmpty()) {
            return List.of();
        }
        List<List<Column>> inputs =
                node.children().stream().map(RelNode::heading).toList();
        return node.expressions().stream().map(each -> expression(each, inputs)).toList();
    }

    private RexNode expression(Operand operand, List<List<Column>> inputs) {
        if (operand instanceof AttributeOperand attribute) {
            int input = inputs.get(0).contains(attribute.column()) ? 0 : 1;
            return builder.field(inputs.size(), input, inputs.get(input).indexOf(attribute.column()));
        }
        if (operand instanceof LiteralOperand literal) {
            return builder.literal(literal.value());
        }
        return builder.call(
                operator(operand),
                operand.operands().stream()
                        .map(each -> expression(each, inputs))
                        .toList());
    }

    private static SqlOperator operator(Operand operand) {
        if (operand instanceof AndPredicate) {
            return SqlStdOperatorTable.AND;
        }
        if (!(operand instanceof ComparisonPredicate comparison)) {
            throw unknown(operand);
        }
        return switch (comparison.operator()) {
            case EQUAL -> SqlStdOperatorTable.EQUALS;
            case NOT_EQUAL -> SqlStdOperatorTable.NOT_EQUALS;
            case LESS -> SqlStdOperatorTable.LESS_THAN;
            case GREATER -> SqlStdOperatorTable.GREATER_THAN;
            case GREATER_OR_EQUAL -> SqlStdOperatorTable.GREATER_THAN_OR_EQUAL;
            default -> throw unknown(operand);
        };
    }

    private static IllegalArgumentException unknown(AstNode node) {
        return new IllegalArgumentException("no translation for this " + node.kind());
    }
}
