package com.darkcollective.relix.bench.side.catalyst;

import com.darkcollective.relix.bench.side.Trees;
import com.darkcollective.relix.bench.workload.Survey;
import java.util.List;
import org.apache.spark.sql.catalyst.expressions.And;
import org.apache.spark.sql.catalyst.expressions.Attribute;
import org.apache.spark.sql.catalyst.expressions.EqualTo;
import org.apache.spark.sql.catalyst.expressions.Expression;
import org.apache.spark.sql.catalyst.expressions.Literal;
import org.apache.spark.sql.catalyst.expressions.SubqueryExpression;
import org.apache.spark.sql.catalyst.plans.InnerLike;
import org.apache.spark.sql.catalyst.plans.JoinType;
import org.apache.spark.sql.catalyst.plans.logical.Filter;
import org.apache.spark.sql.catalyst.plans.logical.Join;
import org.apache.spark.sql.catalyst.plans.logical.LogicalPlan;
import org.apache.spark.sql.execution.datasources.LogicalRelation;
import scala.jdk.javaapi.CollectionConverters;

/** Surveys one of Catalyst's plans. */
final class CatalystSurvey {
    private static final List<JoinType> OUTER =
            List.of(JoinType.apply("left"), JoinType.apply("right"), JoinType.apply("full"));

    private int scans;
    private int filtered;
    private int pinned;
    private int stray;
    private int outerJoins;
    private int overProducts;

    private CatalystSurvey() {}

    static Survey of(LogicalPlan plan) {
        CatalystSurvey survey = new CatalystSurvey();
        Trees.postOrder(plan, node -> CollectionConverters.asJava(node.children()))
                .forEach(survey::visit);
        return new Survey(
                survey.scans, survey.filtered, survey.pinned, survey.stray, survey.outerJoins, survey.overProducts);
    }

    private void visit(LogicalPlan node) {
        if (node instanceof LogicalRelation) {
            scans++;
        } else if (node instanceof Filter filter) {
            filter(filter);
        } else if (node instanceof Join join) {
            join(join);
        }
    }

    private void filter(Filter filter) {
        List<Expression> conjuncts = conjuncts(filter.condition());
        if (filter.child() instanceof LogicalRelation) {
            filtered++;
            pinned += conjuncts.stream().anyMatch(CatalystSurvey::isPin) ? 1 : 0;
        } else {
            stray += conjuncts.size();
            overProducts += filter.child() instanceof Join join
                            && join.joinType() instanceof InnerLike
                            && join.condition().isEmpty()
                            && !SubqueryExpression.hasSubquery(filter.condition())
                    ? 1
                    : 0;
        }
    }

    private void join(Join join) {
        if (OUTER.contains(join.joinType())) {
            outerJoins++;
        } else if (join.condition().isDefined()) {
            for (Expression conjunct : conjuncts(join.condition().get())) {
                stray += conjunct.references().subsetOf(join.left().outputSet())
                                || conjunct.references().subsetOf(join.right().outputSet())
                        ? 1
                        : 0;
            }
        }
    }

    private static List<Expression> conjuncts(Expression condition) {
        return Trees.<Expression>postOrder(
                        condition, part -> part instanceof And and ? List.of(and.left(), and.right()) : List.of())
                .stream()
                .filter(part -> !(part instanceof And))
                .toList();
    }

    private static boolean isPin(Expression conjunct) {
        return conjunct instanceof EqualTo equal
                && (pins(equal.left(), equal.right()) || pins(equal.right(), equal.left()));
    }

    private static boolean pins(Expression column, Expression value) {
        return column instanceof Attribute attribute
                && attribute.name().equals(Survey.PINNED_COLUMN)
                && value instanceof Literal literal
                && literal.value() instanceof Number number
                && number.longValue() == Survey.PINNED_VALUE;
    }
}
