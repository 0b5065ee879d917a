package com.darkcollective.relix.bench.side.calcite;

import com.darkcollective.relix.analysis.Binder;
import com.darkcollective.relix.ast.KindSet;
import com.darkcollective.relix.bench.task.Task;
import com.darkcollective.relix.bench.workload.Problem;
import com.darkcollective.relix.bench.workload.Survey;
import java.util.List;
import org.apache.calcite.plan.RelOptRule;
import org.apache.calcite.plan.hep.HepMatchOrder;
import org.apache.calcite.plan.hep.HepPlanner;
import org.apache.calcite.plan.hep.HepProgram;
import org.apache.calcite.rel.RelNode;
import org.apache.calcite.rel.core.RelFactories;
import org.apache.calcite.rel.rules.CoreRules;
import org.apache.calcite.sql2rel.RelDecorrelator;
import org.apache.calcite.sql2rel.RelFieldTrimmer;
import org.apache.calcite.tools.RelBuilder;

/** Runs HepPlanner on a plan that is already validated and converted, with the rules that do what relix's do. */
public final class CalciteTask implements Task<RelNode> {
    private static final List<RelOptRule> PUSH = List.of(
            CoreRules.FILTER_INTO_JOIN,
            CoreRules.JOIN_CONDITION_PUSH,
            CoreRules.FILTER_PROJECT_TRANSPOSE,
            CoreRules.FILTER_AGGREGATE_TRANSPOSE,
            CoreRules.FILTER_SET_OP_TRANSPOSE,
            CoreRules.FILTER_MERGE,
            CoreRules.PROJECT_MERGE);

    private static final HepProgram PROGRAM = HepProgram.builder()
            .addMatchOrder(HepMatchOrder.ARBITRARY)
            .addRuleCollection(PUSH)
            .addRuleInstance(CoreRules.JOIN_PUSH_TRANSITIVE_PREDICATES)
            .addRuleCollection(PUSH)
            .addRuleInstance(CoreRules.FILTER_REDUCE_EXPRESSIONS)
            .build();

    private static final HepProgram TO_CORRELATE = HepProgram.builder()
            .addMatchOrder(HepMatchOrder.ARBITRARY)
            .addRuleCollection(List.of(
                    CoreRules.FILTER_SUB_QUERY_TO_CORRELATE,
                    CoreRules.PROJECT_SUB_QUERY_TO_CORRELATE,
                    CoreRules.JOIN_SUB_QUERY_TO_CORRELATE))
            .build();

    private final RelNode query;

    /** Only a query with a subquery is charged for decorrelation. */
    private final boolean hasSubquery;

    public CalciteTask(Problem problem) {
        Catalog catalog = new Catalog(problem.symbols());
        hasSubquery = problem.query().containsAny(KindSet.SUBQUERIES);
        String sql = problem.sql();
        query = sql != null
                ? SqlConversion.convert(SqlConversion.respell(sql), catalog)
                : PlanTranslation.translate(
                        Binder.bind(problem.query(), problem.symbols()).plan(), catalog);
    }

    @Override
    public RelNode optimize() {
        return optimize(query, hasSubquery);
    }

    static RelNode optimize(RelNode query, boolean hasSubquery) {
        query.getCluster().invalidateMetadataQuery();
        RelBuilder builder = RelFactories.LOGICAL_BUILDER.create(query.getCluster(), null);
        RelNode joined = hasSubquery ? RelDecorrelator.decorrelateQuery(run(TO_CORRELATE, query), builder) : query;
        return new RelFieldTrimmer(null, builder).trim(run(PROGRAM, joined));
    }

    private static RelNode run(HepProgram program, RelNode plan) {
        HepPlanner planner = new HepPlanner(program);
        planner.setLargePlanMode(true);
        planner.setEnableFiredRulesCache(true);
        planner.setRoot(plan);
        return planner.findBestExp();
    }

    @Override
    public Survey survey(RelNode plan) {
        return CalciteSurvey.of(plan);
    }
}
