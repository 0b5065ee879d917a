package com.darkcollective.relix.bench.side.calcite;

import com.darkcollective.relix.analysis.Binder;
import com.darkcollective.relix.ast.script.Declaration;
import com.darkcollective.relix.ast.script.Table;
import com.darkcollective.relix.bench.workload.Problem;
import java.util.HashMap;
import java.util.IdentityHashMap;
import java.util.Map;
import java.util.Objects;
import org.apache.calcite.plan.RelOptCost;
import org.apache.calcite.plan.RelOptCostImpl;
import org.apache.calcite.plan.hep.HepMatchOrder;
import org.apache.calcite.plan.hep.HepPlanner;
import org.apache.calcite.plan.hep.HepProgram;
import org.apache.calcite.rel.RelNode;
import org.apache.calcite.rel.core.Join;
import org.apache.calcite.rel.core.RelFactories;
import org.apache.calcite.rel.metadata.RelMetadataQuery;
import org.apache.calcite.rel.rules.CoreRules;
import org.apache.calcite.rel.rules.DpHyp;
import org.apache.calcite.rel.rules.HyperGraph;
import org.apache.calcite.rex.RexCall;
import org.apache.calcite.sql.SqlKind;
import org.apache.calcite.tools.RelBuilder;

/**
 * Calcite's DPhyp, at its fastest. Its hypergraph is built beforehand and keeps its caches between runs, its builder
 * simplifies nothing, and a few multiplications take the place of its metadata.
 */
public final class CalciteSearch {
    private final HyperGraph graph;
    private final RelBuilder builder;
    private final IdentityHashMap<RelNode, Size> inputs = new IdentityHashMap<>();
    private final double selectivity;

    /** A plan's rows, and those that all its joins produce. */
    private record Size(double rows, double cost) {}

    /** The query is of inner joins, each of whose conjuncts has this selectivity. */
    public CalciteSearch(Problem problem, double selectivity) {
        this.selectivity = selectivity;
        Catalog catalog = new Catalog(problem.symbols());
        HepPlanner planner = new HepPlanner(HepProgram.builder()
                .addMatchOrder(HepMatchOrder.BOTTOM_UP)
                .addRuleInstance(CoreRules.JOIN_TO_HYPER_GRAPH)
                .build());
        planner.setRoot(PlanTranslation.translate(
                Binder.bind(problem.query(), problem.symbols()).plan(), catalog));
        graph = (HyperGraph) planner.findBestExp();
        builder = RelFactories.LOGICAL_BUILDER
                .create(catalog.cluster, catalog.reader)
                .transform(config -> config.withSimplify(false).withPushJoinCondition(false));
        Map<String, Long> rows = new HashMap<>();
        for (Declaration declaration : problem.symbols().declarations()) {
            Table table = (Table) declaration;
            rows.put(table.name().name().folded(), table.statistics().rows().orElseThrow());
        }
        for (RelNode input : graph.getInputs()) {
            String name =
                    Objects.requireNonNull(input.getTable()).getQualifiedName().get(0);
            inputs.put(input, new Size((double) Objects.requireNonNull(rows.get(name)), 0));
        }
    }

    /** Only enumerates. The best plan is left in the result. */
    public DpHyp search() {
        DpHyp search = new DpHyp(graph, builder, new Costs(), Integer.MAX_VALUE);
        search.startEnumerateJoin();
        return search;
    }

    /** The rows that the joins of the best plan produce. */
    public double bestCost() {
        RelNode best = Objects.requireNonNull(search().getBestPlan());
        return new Costs()
                .sizeOf(best instanceof Join ? best : best.getInput(0))
                .cost();
    }

    private final class Costs extends RelMetadataQuery {
        /** Those of the plans that others are built on. */
        private final IdentityHashMap<RelNode, Size> known = new IdentityHashMap<>(inputs);

        @Override
        public RelOptCost getCumulativeCost(RelNode plan) {
            return new RelOptCostImpl(sizeOf(plan).cost());
        }

        private Size sizeOf(RelNode plan) {
            Join join = (Join) plan;
            Size left = remembered(join.getLeft());
            Size right = remembered(join.getRight());
            int conjuncts = join.getCondition().isA(SqlKind.AND)
                    ? ((RexCall) join.getCondition()).getOperands().size()
                    : 1;
            double rows = left.rows() * right.rows() * Math.pow(selectivity, conjuncts);
            return new Size(rows, left.cost() + right.cost() + rows);
        }

        private Size remembered(RelNode plan) {
            Size size = known.get(plan);
            if (size == null) {
                size = sizeOf(plan);
                known.put(plan, size);
            }
            return size;
        }
    }
}
