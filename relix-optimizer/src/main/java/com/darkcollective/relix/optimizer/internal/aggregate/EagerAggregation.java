package com.darkcollective.relix.optimizer.internal.aggregate;

import com.darkcollective.relix.analysis.Planner;
import com.darkcollective.relix.analysis.PropertyDeriver;
import com.darkcollective.relix.ast.Kind;
import com.darkcollective.relix.ast.KindSet;
import com.darkcollective.relix.ast.Operand;
import com.darkcollective.relix.ast.RelNode;
import com.darkcollective.relix.ast.internal.Lists;
import com.darkcollective.relix.ast.internal.Projections;
import com.darkcollective.relix.ast.internal.Subqueries;
import com.darkcollective.relix.ast.operand.AttributeOperand;
import com.darkcollective.relix.ast.relation.AggregationNode;
import com.darkcollective.relix.ast.relation.ComputingNode;
import com.darkcollective.relix.ast.relation.JoinNode;
import com.darkcollective.relix.ast.relation.LeafNode;
import com.darkcollective.relix.ast.relation.LimitNode;
import com.darkcollective.relix.ast.relation.SortNode;
import com.darkcollective.relix.ast.relation.UnaryNode;
import com.darkcollective.relix.ast.relation.UnionAllNode;
import com.darkcollective.relix.ast.relation.WithNode;
import com.darkcollective.relix.optimizer.OptimizationCode;
import com.darkcollective.relix.optimizer.internal.driver.Probe;
import com.darkcollective.relix.optimizer.internal.driver.RuleScope;
import com.darkcollective.relix.optimizer.internal.precondition.Payoff;
import com.darkcollective.relix.optimizer.internal.trace.Brief;
import com.darkcollective.relix.optimizer.internal.trace.Reason;
import com.darkcollective.relix.optimizer.internal.trace.Trace;
import com.darkcollective.relix.optimizer.internal.traversal.ScopedRewrite;
import java.util.Collections;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** AGG-001 to AGG-003, in one descent. A γ that has moved below a join or into a branch is offered to them again. */
public final class EagerAggregation extends ScopedRewrite {
    private static final KindSet GROUPINGS = KindSet.of(Kind.AGGREGATION);

    private final RuleScope scope;
    private final Trace trace;

    /** Each γ of which a limit may ask for only the first groups. */
    private final Set<RelNode> limited = Collections.newSetFromMap(new IdentityHashMap<>());

    /** The operators whose rows may be joined further up, so that a planner's estimate of them matters. */
    private final Set<RelNode> joinedLater = Collections.newSetFromMap(new IdentityHashMap<>());

    private EagerAggregation(RuleScope scope) {
        super(GROUPINGS);
        this.scope = scope;
        trace = scope.trace();
    }

    public static RelNode apply(RelNode plan, RuleScope scope) {
        return plan.containsAny(GROUPINGS) && !scope.properties().isWhollyUnmeasured(plan)
                ? new EagerAggregation(scope).rewrite(plan)
                : plan;
    }

    public static Probe probe(RuleScope scope) {
        EagerAggregation rules = new EagerAggregation(scope);
        return (node, outer) -> rules.visit(node);
    }

    @Override
    public RelNode rewrite(RelNode node) {
        if (!canMatch(node)) {
            return node;
        }
        RelNode result = visit(node);
        if (result == node) {
            return inSubqueries(inChildren(node));
        }
        if (joinedLater.contains(node)) {
            result.children().forEach(below -> joinedLater.addAll(Lists.concat(List.of(below), below.children())));
        }
        // What rolls the parts up stays where it is.
        return result.mapChildren(below -> below instanceof AggregationNode ? inChildren(below) : rewrite(below));
    }

    private RelNode visit(RelNode node) {
        if (node instanceof JoinNode || joinedLater.contains(node)) {
            joinedLater.addAll(node.children());
        } else if (node instanceof WithNode with) {
            joinedLater.add(with.definition());
        }
        Subqueries.forEach(node, joinedLater::add);
        if (node instanceof LimitNode limit) {
            noteLimited(limit.input());
        } else if (node instanceof WithNode with && scope.properties().isMeasured(with.definition())) {
            scope.properties().isMeasured(node); // Its readers are estimated from what this notes.
        }
        if (!(node instanceof AggregationNode written)
                || Projections.beneath(written.input()) instanceof LeafNode
                || !scope.properties().isMeasured(written.input())
                || !Items.canMove(written)) {
            return node;
        }
        AggregationNode grouping = Items.absorbingProjections(written);
        JoinChoice.Use use = new JoinChoice.Use(limited.contains(node), joinedLater.contains(node));
        RelNode result =
                grouping.input() instanceof UnionAllNode ? intoBranches(grouping, use) : belowJoins(grouping, use);
        return result == null ? node : result;
    }

    private @Nullable RelNode belowJoins(AggregationNode node, JoinChoice.Use use) {
        JoinChoice choice = JoinChoice.of(node, use, scope);
        if (choice == null) {
            return null;
        }
        EarlyGroups early = choice.best();
        OptimizationCode code = early != null && early.whole ? OptimizationCode.AGG_002 : OptimizationCode.AGG_001;
        Reason closed = Reason.either(Payoff.earlyGrouping(scope.target()), choice.closed());
        if (!trace.admits(code, node, () -> "γ stayed above the joins", closed) || early == null) {
            return null;
        }
        trace.fired(
                code,
                node,
                () -> (early.whole ? "moved γ" : "computed the parts of γ") + " below the join, by "
                        + String.join(", ", Lists.map(early.keys(), Brief::of)));
        return early.rewrite();
    }

    private @Nullable RelNode intoBranches(AggregationNode node, JoinChoice.Use use) {
        if (!trace.isOn(OptimizationCode.AGG_003)) {
            return null;
        }
        Reason closed = Reason.either(
                Payoff.earlyGrouping(scope.target()),
                Reason.either(GroupedBranches.gate(node), Payoff.quotients(scope.target(), node)));
        GroupedBranches branches = closed == null ? new GroupedBranches(node, scope.columns()) : null;
        closed = branches == null ? closed : payoff(branches.grouped(), new JoinChoice.Use(false, use.joined()));
        if (!trace.admits(OptimizationCode.AGG_003, node, () -> "γ stayed above ⊎", closed) || branches == null) {
            return null;
        }
        trace.fired(OptimizationCode.AGG_003, node, () -> "computed the parts of γ in each branch of ⊎");
        return branches.rewrite();
    }

    /** Within one engine a ⊎ costs nothing, so there the gain must come from the joins that most of the rows pass. */
    private @Nullable Reason payoff(List<AggregationNode> branches, JoinChoice.Use use) {
        PropertyDeriver properties = scope.properties();
        double rows = 0;
        double groups = 0;
        for (AggregationNode branch : branches) {
            rows += properties.expectedRows(branch.input());
            groups += Items.groups(branch.input(), Items.keys(branch), properties);
        }
        if (groups * JoinChoice.FOLD > rows) {
            return () -> "the statistics do not show that its branches have few groups";
        }
        if (!scope.target().has(Planner.Skill.HASH_JOINS)) {
            return null;
        }
        double spared = 0;
        for (AggregationNode branch : branches) {
            JoinChoice choice = JoinChoice.of(branch, use, scope);
            spared += choice != null && choice.best() != null ? properties.expectedRows(branch.input()) : 0;
        }
        return 2 * spared >= rows
                ? null
                : Reason.cost(() -> scope.target() + " gains only where the parts can go on below a join");
    }

    /** Rows that are sorted by an aggregate must all be there first. */
    private void noteLimited(RelNode input) {
        RelNode node = input;
        Operand first = null;
        while (node instanceof UnaryNode unary && node.kind() != Kind.LIMIT) {
            if (node instanceof SortNode && first == null && !node.expressions().isEmpty()) {
                first = node.expressions().get(0);
            } else if (node instanceof ComputingNode && first instanceof AttributeOperand plain) {
                int position = node.declaredColumns().indexOf(plain.column());
                first = position < 0 ? first : node.expressions().get(position);
            }
            if (node instanceof AggregationNode grouping) {
                if (!grouping.isGlobal() && (first == null || first instanceof AttributeOperand)) {
                    limited.add(node);
                }
                return;
            }
            node = unary.input();
        }
    }
}
