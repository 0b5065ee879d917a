package com.darkcollective.relix.bench.side.catalyst;

import com.darkcollective.relix.analysis.SymbolTable;
import com.darkcollective.relix.ast.AstNode;
import com.darkcollective.relix.ast.Column;
import com.darkcollective.relix.ast.Operand;
import com.darkcollective.relix.ast.RelNode;
import com.darkcollective.relix.ast.operand.AttributeOperand;
import com.darkcollective.relix.ast.operand.LiteralOperand;
import com.darkcollective.relix.ast.predicate.AndPredicate;
import com.darkcollective.relix.ast.predicate.ComparisonPredicate;
import com.darkcollective.relix.ast.relation.RelationNode;
import com.darkcollective.relix.ast.script.Table;
import com.darkcollective.relix.bench.task.PostOrder;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.stream.IntStream;
import org.apache.spark.sql.catalyst.expressions.Alias;
import org.apache.spark.sql.catalyst.expressions.And;
import org.apache.spark.sql.catalyst.expressions.Attribute;
import org.apache.spark.sql.catalyst.expressions.EqualTo;
import org.apache.spark.sql.catalyst.expressions.Expression;
import org.apache.spark.sql.catalyst.expressions.GreaterThan;
import org.apache.spark.sql.catalyst.expressions.GreaterThanOrEqual;
import org.apache.spark.sql.catalyst.expressions.LessThan;
import org.apache.spark.sql.catalyst.expressions.Literal;
import org.apache.spark.sql.catalyst.expressions.NamedExpression;
import org.apache.spark.sql.catalyst.expressions.Not;
import org.apache.spark.sql.catalyst.plans.JoinType;
import org.apache.spark.sql.catalyst.plans.logical.Filter;
import org.apache.spark.sql.catalyst.plans.logical.Join;
import org.apache.spark.sql.catalyst.plans.logical.JoinHint;
import org.apache.spark.sql.catalyst.plans.logical.LogicalPlan;
import org.apache.spark.sql.catalyst.plans.logical.Project;
import org.apache.spark.sql.catalyst.plans.logical.Union;
import org.apache.spark.sql.types.DataTypes;
import scala.Option;
import scala.collection.immutable.Seq;
import scala.jdk.javaapi.CollectionConverters;

/** Gives Catalyst the very plan that relix gets, already resolved. It knows the operators that the shapes use. */
final class CatalystTranslation {
    private final Map<String, Table> tables;
    private final Map<Column, Attribute> attributes = new HashMap<>();
    private final Deque<LogicalPlan> inputs = new ArrayDeque<>();

    private CatalystTranslation(SymbolTable symbols) {
        tables = Session.tables(symbols);
    }

    static LogicalPlan translate(RelNode bound, SymbolTable symbols) {
        CatalystTranslation translation = new CatalystTranslation(symbols);
        PostOrder.of(bound, RelNode::children).forEach(translation::push);
        return translation.inputs.pop();
    }

    /** Replaces the node's inputs, which are on top of the stack, with the node. */
    private void push(RelNode node) {
        LogicalPlan plan = switch (node.kind()) {
            case RELATION ->
                Session.scan(Objects.requireNonNull(
                        tables.get(((RelationNode) node).name().name().folded())));
            case SELECTION -> new Filter(expression(node.expressions().get(0)), inputs.pop());
            case PROJECTION ->
                new Project(
                        seq(IntStream.range(0, node.declaredColumns().size())
                                .mapToObj(i -> item(node, i))
                                .toList()),
                        inputs.pop());
            case THETA_JOIN -> join(node, "inner");
            case LEFT_OUTER_JOIN -> join(node, "left");
            case UNION_ALL -> {
                LogicalPlan right = inputs.pop();
                yield new Union(seq(List.of(inputs.pop(), right)), false, false);
            }
            default -> throw unknown(node);
        };
        for (int i = 0; i < node.declaredColumns().size(); i++) {
            attributes.put(node.declaredColumns().get(i), plan.output().apply(i));
        }
        inputs.push(plan);
    }

    private LogicalPlan join(RelNode node, String type) {
        LogicalPlan right = inputs.pop();
        return new Join(
                inputs.pop(),
                right,
                JoinType.apply(type),
                Option.apply(expression(node.expressions().get(0))),
                JoinHint.NONE());
    }

    private NamedExpression item(RelNode projection, int place) {
        Expression value = expression(projection.expressions().get(place));
        String name = projection.declaredColumns().get(place).name().text();
        return value instanceof Attribute attribute && attribute.name().equals(name)
                ? attribute
                : new Alias(value, name, NamedExpression.newExprId(), seq(List.of()), Option.empty(), seq(List.of()));
    }

    private Expression expression(Operand operand) {
        if (operand instanceof AttributeOperand attribute) {
            return Objects.requireNonNull(attributes.get(attribute.column()));
        }
        if (operand instanceof LiteralOperand literal && literal.value() instanceof Number number) {
            return new Literal(number.intValue(), DataTypes.IntegerType);
        }
        List<Expression> parts =
                operand.operands().stream().map(this::expression).toList();
        if (operand instanceof AndPredicate) {
            return conjunction(parts);
        }
        if (!(operand instanceof ComparisonPredicate comparison)) {
            throw unknown(operand);
        }
        return switch (comparison.operator()) {
            case EQUAL -> new EqualTo(parts.get(0), parts.get(1));
            case NOT_EQUAL -> new Not(new EqualTo(parts.get(0), parts.get(1)));
            case LESS -> new LessThan(parts.get(0), parts.get(1));
            case GREATER -> new GreaterThan(parts.get(0), parts.get(1));
            case GREATER_OR_EQUAL -> new GreaterThanOrEqual(parts.get(0), parts.get(1));
            default -> throw unknown(operand);
        };
    }

    /** Balanced, as Spark's parser builds it. */
    private static Expression conjunction(List<Expression> parts) {
        int half = parts.size() / 2;
        return half == 0
                ? parts.get(0)
                : new And(conjunction(parts.subList(0, half)), conjunction(parts.subList(half, parts.size())));
    }

    private static <T> Seq<T> seq(List<T> items) {
        return CollectionConverters.asScala(items).toList();
    }

    private static IllegalArgumentException unknown(AstNode node) {
        return new IllegalArgumentException("no translation for this " + node.kind());
    }
}
