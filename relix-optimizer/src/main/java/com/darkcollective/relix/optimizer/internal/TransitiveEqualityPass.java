package com.darkcollective.relix.optimizer.internal;

import static com.darkcollective.relix.optimizer.OptimizationCode.EQ_001;
import static com.darkcollective.relix.optimizer.OptimizationCode.EQ_002;

import com.darkcollective.relix.analysis.SchemaAnnotations;
import com.darkcollective.relix.ast.Predicate;
import com.darkcollective.relix.ast.Predicates;
import com.darkcollective.relix.ast.RelNode;
import com.darkcollective.relix.ast.internal.Subqueries;
import com.darkcollective.relix.ast.relation.SelectionNode;
import com.darkcollective.relix.optimizer.internal.driver.Probe;
import com.darkcollective.relix.optimizer.internal.driver.RuleScope;
import com.darkcollective.relix.optimizer.internal.equality.KnownFacts;
import com.darkcollective.relix.optimizer.internal.equality.Regions;
import com.darkcollective.relix.optimizer.internal.precondition.Payoff;
import com.darkcollective.relix.optimizer.internal.trace.Reason;
import com.darkcollective.relix.optimizer.internal.trace.Trace;
import java.util.IdentityHashMap;
import java.util.List;

/**
 * EQ-001: a constant crosses an equi-join, so that both sources filter for themselves. EQ-002 does the same for ranges and lists, and carries any of these from the kept side of ⟕, ⟖, ⋉ or ▷ into the other, whose other rows could match only rows that are discarded.
 *
 * <ul>
 *   <li>Only conjuncts of filters and of inner joins are facts. The condition of an outer join does not hold of its
 *       padded rows, nor one arm of a ∨ of every row.
 *   <li>Only columns of one type and collation form a class, so that equality is transitive among them.
 *   <li>Only a literal or a parameter is carried, so the new filter is pure.
 *   <li>No column is given the same fact twice, so the phase ends.
 * </ul>
 */
final class TransitiveEqualityPass {
    private TransitiveEqualityPass() {}

    static RelNode apply(RelNode plan, String phase, SchemaAnnotations schemas, OptimizationContext context) {
        Trace trace = context.trace(phase);
        if (!(trace.isOn(EQ_001) || trace.isOn(EQ_002)) || !plan.containsAny(Regions.joinsIn(plan))) {
            return plan;
        }
        IdentityHashMap<RelNode, List<Predicate>> derived =
                Regions.derive(plan, schemas, context.knownFacts(), trace, Payoff.derivedFilter(context.target()));
        return derived.isEmpty() ? plan : filter(plan, derived);
    }

    /** Names the ranges and lists that were left to the target. */
    static Probe probe(RelNode plan, RuleScope scope) {
        Reason closed = Payoff.derivedFilter(scope.target());
        return (node, outer) -> {
            if (node == plan && closed != null) {
                Regions.derive(plan, scope.schemas(), new KnownFacts(), scope.trace(), closed);
            }
        };
    }

    private static RelNode filter(RelNode node, IdentityHashMap<RelNode, List<Predicate>> derived) {
        RelNode rebuilt = Subqueries.rewrite(
                node.mapChildren(child -> filter(child, derived)), subquery -> filter(subquery, derived));
        List<Predicate> facts = derived.get(node);
        return facts == null
                ? rebuilt
                : new SelectionNode(Predicates.and(facts), rebuilt, facts.get(0).location());
    }
}
