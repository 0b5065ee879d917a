package com.darkcollective.relix.optimizer.internal.shared;

import static com.darkcollective.relix.optimizer.OptimizationCode.WITH_004;

import com.darkcollective.relix.analysis.Planner;
import com.darkcollective.relix.analysis.PropertyDeriver;
import com.darkcollective.relix.ast.Column;
import com.darkcollective.relix.ast.Kind;
import com.darkcollective.relix.ast.KindSet;
import com.darkcollective.relix.ast.Name;
import com.darkcollective.relix.ast.Operand;
import com.darkcollective.relix.ast.Predicate;
import com.darkcollective.relix.ast.Predicates;
import com.darkcollective.relix.ast.RelNode;
import com.darkcollective.relix.ast.internal.Lists;
import com.darkcollective.relix.ast.internal.Parts;
import com.darkcollective.relix.ast.internal.Projections;
import com.darkcollective.relix.ast.internal.Subqueries;
import com.darkcollective.relix.ast.operand.AttributeOperand;
import com.darkcollective.relix.ast.predicate.ComparisonOperator;
import com.darkcollective.relix.ast.predicate.ComparisonPredicate;
import com.darkcollective.relix.ast.relation.BarrierNode;
import com.darkcollective.relix.ast.relation.ConditionalJoinNode;
import com.darkcollective.relix.ast.relation.JoinNode;
import com.darkcollective.relix.ast.relation.ProductNode;
import com.darkcollective.relix.ast.relation.RelationNode;
import com.darkcollective.relix.ast.relation.SelectionNode;
import com.darkcollective.relix.ast.relation.SemiJoinNode;
import com.darkcollective.relix.ast.relation.ThetaJoinNode;
import com.darkcollective.relix.ast.relation.UnaryNode;
import com.darkcollective.relix.ast.relation.WithNode;
import com.darkcollective.relix.ast.relation.WithReferenceNode;
import com.darkcollective.relix.optimizer.internal.driver.Probe;
import com.darkcollective.relix.optimizer.internal.driver.RuleScope;
import com.darkcollective.relix.optimizer.internal.precondition.Copies;
import com.darkcollective.relix.optimizer.internal.precondition.Indexes;
import com.darkcollective.relix.optimizer.internal.trace.Brief;
import com.darkcollective.relix.optimizer.internal.trace.Reason;
import java.util.ArrayList;
import java.util.IdentityHashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * WITH-004. A planner that joins by counts of distinct values takes the rows that a filter leaves of a table for a fair
 * sample of it. Where another table refers to only a few of them, as sales do to a calendar of two centuries, it expects
 * far too few matches, and goes on with nested loops. Stored apart, the filtered rows are a table of their own, whose
 * values it takes to occur. Nor is the filter run again for each row of a loop.
 */
public final class StoredDimensions {
    /** By what factor the planner must be misled. */
    private static final double MISLED = 10;

    /** A planner that expects fewer rows than this may read a whole table for each. */
    private static final double FEW = 6;

    /** The most rows to store, and the most inputs of a region, which is searched once for each. */
    private static final int MOST_ROWS = 10_000, MOST_INPUTS = 64;

    private static final KindSet REGION = KindSet.of(Kind.THETA_JOIN, Kind.SEMI_JOIN);

    private final RelNode plan;
    private final RuleScope scope;
    private final PropertyDeriver properties;
    private final IdentityHashMap<RelNode, Boolean> chosen = new IdentityHashMap<>(2);
    private final Map<RelNode, Name> stored = new LinkedHashMap<>();
    private @Nullable FreshNames names;

    private StoredDimensions(RelNode plan, RuleScope scope) {
        this.plan = plan;
        this.scope = scope;
        this.properties = scope.properties();
    }

    public static RelNode apply(RelNode plan, RuleScope scope) {
        Planner target = scope.target();
        if (!target.has(Planner.Skill.HASH_JOINS)
                || !target.has(Planner.Skill.SUBQUERY_LOOKUPS)
                || !plan.containsAny(REGION)
                || !scope.trace().isOn(WITH_004)
                || !scope.properties().isMeasured(plan)) {
            return plan;
        }
        StoredDimensions rule = new StoredDimensions(plan, scope);
        rule.survey(plan);
        if (rule.chosen.isEmpty()) {
            return plan;
        }
        RelNode result = rule.rewrite(plan);
        for (Map.Entry<RelNode, Name> each : rule.stored.entrySet()) {
            RelNode copy = Copies.of(each.getKey(), scope.columns());
            result = new WithNode(each.getValue(), new BarrierNode(copy, copy.location()), result, copy.location());
        }
        return result;
    }

    public static Probe probe(RelNode plan, RuleScope scope) {
        return (node, outer) -> {
            if (node == plan) {
                apply(plan, scope);
            }
        };
    }

    private void survey(RelNode node) {
        if (!node.containsAny(REGION) || node.contains(Kind.LOCK)) {
            return;
        }
        if (!(node instanceof ThetaJoinNode || node instanceof SemiJoinNode)) {
            Parts.all(node).forEach(this::survey);
            return;
        }
        List<RelNode> inputs = new ArrayList<>();
        List<Predicate> conditions = new ArrayList<>();
        flatten(node, inputs, conditions);
        inputs.forEach(this::survey);
        if (inputs.size() > 2 && inputs.size() <= MOST_INPUTS) {
            choose(node, inputs, conditions);
        }
    }

    private void choose(RelNode region, List<RelNode> inputs, List<Predicate> conditions) {
        IdentityHashMap<RelNode, Double> errors = new IdentityHashMap<>();
        for (Predicate condition : conditions) {
            if (condition instanceof ComparisonPredicate equality && equality.operator() == ComparisonOperator.EQUAL) {
                for (int side = 0; side < 2; side++) {
                    Operand key = equality.operands().get(side);
                    Operand reference = equality.operands().get(1 - side);
                    RelNode facts = holder(reference, inputs);
                    if (facts != null
                            && holder(key, inputs) instanceof SelectionNode dimension
                            && canStore(dimension)) {
                        errors.merge(dimension, error(dimension, key, equality, facts, reference, region), Math::max);
                    }
                }
            }
        }
        errors.values().removeIf(error -> error < MISLED);
        if (errors.isEmpty()) {
            return;
        }
        double error = errors.values().stream().reduce(1.0, (first, second) -> first * second);
        Reason closed = threatened(region, inputs, error);
        for (RelNode input : inputs) {
            if (errors.containsKey(input)
                    && scope.trace()
                            .admits(
                                    WITH_004,
                                    input,
                                    () -> "the filtered rows of " + Brief.of(((UnaryNode) input).input())
                                            + " were not stored apart",
                                    closed)) {
                chosen.put(input, true);
            }
        }
    }

    /** Why the planner's error is harmless. Stored rows have a price: it hashes them less readily, and in one process. */
    private @Nullable Reason threatened(RelNode region, List<RelNode> inputs, double error) {
        double rows = properties.expectedRows(region);
        boolean blind = Double.isInfinite(error);
        if ((rows < FEW && !blind)
                || Lists.any(inputs, input -> input instanceof SelectionNode && properties.expectedRows(input) < 2)) {
            return Reason.cost(() -> "next to no rows are left, and nested loops are right for those");
        }
        return rows / error < FEW
                ? null
                : Reason.cost(() -> scope.target() + " still expects too many rows for nested loops");
    }

    private static void flatten(RelNode node, List<RelNode> inputs, List<Predicate> conditions) {
        if (node instanceof ConditionalJoinNode || node instanceof ProductNode) {
            node.children().forEach(input -> flatten(input, inputs, conditions));
            if (node instanceof ThetaJoinNode || node instanceof SemiJoinNode) {
                conditions.addAll(Predicates.conjuncts(((ConditionalJoinNode) node).condition()));
            }
        } else if (isMerged(node)) {
            flatten(((UnaryNode) node).input(), inputs, conditions);
        } else {
            inputs.add(node);
        }
    }

    /** Whether it is a derived table over joins, which the planner orders together with those around it. */
    private static boolean isMerged(RelNode node) {
        RelNode below = node;
        while (below instanceof SelectionNode || Projections.isProjection(below)) {
            below = ((UnaryNode) below).input();
        }
        return below != node && below instanceof JoinNode;
    }

    private boolean canStore(SelectionNode dimension) {
        return dimension.input() instanceof RelationNode table
                && dimension.isPure()
                && !dimension.containsAny(KindSet.SUBQUERIES)
                && dimension.freeColumns().isEmpty()
                && !Indexes.mayServe(table, dimension)
                && properties.expectedRows(dimension) <= MOST_ROWS;
    }

    /** How many times too few rows the planner expects of a join. Of a stored WITH query it knows nothing. */
    private double error(
            SelectionNode dimension,
            Operand key,
            Predicate equality,
            RelNode facts,
            Operand reference,
            RelNode region) {
        double values = properties.expectedDistinct(dimension.input(), List.of(key));
        double rows = properties.expectedRows(dimension);
        if (facts instanceof WithReferenceNode) {
            return MISLED * rows <= values ? Double.POSITIVE_INFINITY : 1;
        }
        RelNode table = facts instanceof SelectionNode filter ? filter.input() : facts;
        if (!(table instanceof RelationNode scan)
                || Indexes.mayServe(scan, region)
                || values < MISLED * properties.expectedDistinct(facts, List.of(reference))) {
            return 1;
        }
        double uniform = properties.expectedRows(facts) * rows / values;
        return properties.expectedRows(new ThetaJoinNode(facts, equality, dimension, region.location())) / uniform;
    }

    private static @Nullable RelNode holder(Operand value, List<RelNode> inputs) {
        return value instanceof AttributeOperand read
                ? inputs.stream()
                        .filter(input -> input.heading().contains(read.column()))
                        .findFirst()
                        .orElse(null)
                : null;
    }

    private RelNode rewrite(RelNode node) {
        if (!chosen.containsKey(node)) {
            return node.contains(Kind.SELECTION)
                    ? Subqueries.rewrite(Parts.mapInputs(node, this::rewrite), this::rewrite)
                    : node;
        }
        RelationNode scan = (RelationNode) ((UnaryNode) node).input();
        FreshNames free = names == null ? new FreshNames(plan, scope.symbols()) : names;
        names = free;
        Name name = stored.computeIfAbsent(node, same -> free.after(scan.name().name()));
        scope.trace()
                .fired(
                        WITH_004,
                        node,
                        () -> "stored the filtered rows of " + scan.name() + " as " + name + ", so that "
                                + scope.target() + " can estimate their join");
        List<Column> heading = node.heading();
        return new WithReferenceNode(name, heading.get(0).qualifier(), heading, false, node.location());
    }
}
