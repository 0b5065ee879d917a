package com.darkcollective.relix.bench.side.catalyst;

import com.darkcollective.relix.bench.task.PostOrder;
import com.darkcollective.relix.bench.task.Tally;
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

    private final Tally tally = new Tally();

    private CatalystSurvey() {}

    static Survey of(LogicalPlan plan) {
        CatalystSurvey survey = new CatalystSurvey();
        PostOrder.of(plan, node -> CollectionConverters.asJava(node.children())).forEach(survey::visit);
        return survey.tally.survey();
    }

    private void visit(LogicalPlan node) {
        if (node instanceof LogicalRelation) {
            tally.scan();
        } else if (node instanceof Filter filter) {
            filter(filter);
        } else if (node instanceof Join join) {
            join(join);
        }
    }

    private void filter(Filter filter) {
        List<Expression> conjuncts = conjuncts(filter.condition());
        if (filter.child() instanceof LogicalRelation) {
            tally.filterAtAScan(conjuncts.stream().anyMatch(CatalystSurvey::isPin));
        } else {
            boolean overAProduct = filter.child() instanceof Join join
                    && join.joinType() instanceof InnerLike
                    && join.condition().isEmpty()
                    && !SubqueryExpression.hasSubquery(filter.condition());
            tally.filterElsewhere(conjuncts.size(), overAProduct);
        }
    }

    private void join(Join join) {
        if (OUTER.contains(join.joinType())) {
            tally.outerJoin();
        } else if (join.condition().isDefined()) {
            for (Expression conjunct : conjuncts(join.condition().get())) {
                tally.joinConjunct(conjunct.references().subsetOf(join.left().outputSet())
                        || conjunct.references().subsetOf(join.right().outputSet()));
            }
        }
    }

    private static List<Expression> conjuncts(Expression condition) {
        return PostOrder.<Expression>of(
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
