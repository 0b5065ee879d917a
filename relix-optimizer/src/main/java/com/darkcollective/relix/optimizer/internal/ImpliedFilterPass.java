package com.darkcollective.relix.optimizer.internal;

import static com.darkcollective.relix.optimizer.OptimizationCode.SEL_011;

import com.darkcollective.relix.analysis.JoinSides;
import com.darkcollective.relix.analysis.Planner;
import com.darkcollective.relix.analysis.SchemaAnnotations;
import com.darkcollective.relix.ast.Kind;
import com.darkcollective.relix.ast.KindSet;
import com.darkcollective.relix.ast.Predicate;
import com.darkcollective.relix.ast.Predicates;
import com.darkcollective.relix.ast.RelNode;
import com.darkcollective.relix.ast.internal.Lists;
import com.darkcollective.relix.ast.predicate.OrPredicate;
import com.darkcollective.relix.ast.relation.ConditionalJoinNode;
import com.darkcollective.relix.ast.relation.JoinNode;
import com.darkcollective.relix.ast.relation.SelectionNode;
import com.darkcollective.relix.optimizer.internal.driver.Probe;
import com.darkcollective.relix.optimizer.internal.driver.RuleScope;
import com.darkcollective.relix.optimizer.internal.precondition.Payoff;
import com.darkcollective.relix.optimizer.internal.trace.Brief;
import com.darkcollective.relix.optimizer.internal.trace.Reason;
import com.darkcollective.relix.optimizer.internal.trace.Trace;
import com.darkcollective.relix.optimizer.internal.traversal.ScopedRewrite;
import java.util.HashSet;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * SEL-011: where a disjunction reads both inputs of a join, and each arm says
 * something of one input alone, that input can be filtered. The disjunction stays.
 *
 * <p>Only pure parts are copied, and only into an input that a filter in the disjunction's own place could enter.
 */
final class ImpliedFilterPass {
    private static final KindSet DISJUNCTIONS = KindSet.of(Kind.OR);

    private ImpliedFilterPass() {}

    static RelNode apply(RelNode plan, String phase, SchemaAnnotations schemas, OptimizationContext context) {
        Trace trace = context.trace(phase);
        return trace.isOn(SEL_011)
                        && plan.contains(Kind.OR)
                        && plan.contains(Kind.AND)
                        && gate(context.target()) == null
                ? new Derivation(context.impliedFilters(), trace, null).rewrite(plan)
                : plan;
    }

    /** An engine with no hash join looks up the partners of each row, so every row that is dropped first spares it a lookup. */
    private static @Nullable Reason gate(Planner target) {
        return target.has(Planner.Skill.HASH_JOINS) ? Payoff.derivedFilter(target) : null;
    }

    /** Names the filters that were left to the target. */
    static Probe probe(RuleScope scope) {
        Reason closed = gate(scope.target());
        Derivation derivation = new Derivation(new HashSet<>(), scope.trace(), closed);
        return (node, outer) -> {
            if (closed != null) {
                derivation.within(outer, () -> derivation.at(node));
            }
        };
    }

    private static final class Derivation extends ScopedRewrite {
        /** What has been derived in any round, and must not be again. */
        private final Set<Predicate> derived;

        private final Trace trace;

        private final @Nullable Reason closed;

        Derivation(Set<Predicate> derived, Trace trace, @Nullable Reason closed) {
            super(DISJUNCTIONS);
            this.closed = closed;
            this.derived = derived;
            this.trace = trace;
        }

        @Override
        public RelNode rewrite(RelNode original) {
            if (!canMatch(original)) {
                return original;
            }
            return inChildren(at(inSubqueries(original)));
        }

        RelNode at(RelNode node) {
            if (node instanceof ConditionalJoinNode join) {
                return filterInputs(join, join.condition(), join.dropsUnmatchedLeft(), join.dropsUnmatchedRight());
            }
            if (node instanceof SelectionNode filter
                    && filter.input() instanceof ConditionalJoinNode join
                    && join.padsLeft() != join.padsRight()) {
                return filter.withInput(filterInputs(join, filter.predicate(), !join.padsLeft(), !join.padsRight()));
            }
            return node;
        }

        private RelNode filterInputs(JoinNode join, Predicate condition, boolean intoLeft, boolean intoRight) {
            if (!condition.contains(Kind.OR)) {
                return join;
            }
            JoinSides sides = sides(join);
            RelNode left = join.left();
            RelNode right = join.right();
            for (Predicate conjunct : Predicates.conjuncts(condition)) {
                if (conjunct instanceof OrPredicate && sides.of(conjunct) == JoinSides.Side.BOTH) {
                    left = intoLeft ? filter(left, conjunct, JoinSides.Side.LEFT, sides) : left;
                    right = intoRight ? filter(right, conjunct, JoinSides.Side.RIGHT, sides) : right;
                }
            }
            return join.withInputs(left, right);
        }

        private RelNode filter(RelNode input, Predicate disjunction, JoinSides.Side side, JoinSides sides) {
            Set<Predicate> arms = new LinkedHashSet<>();
            for (Predicate arm : Predicates.disjuncts(disjunction)) {
                List<Predicate> parts = Lists.filter(
                        Predicates.conjuncts(arm),
                        part -> part.isPure() && !part.containsAny(KindSet.SUBQUERIES) && sides.of(part) == side);
                if (parts.isEmpty()) {
                    return input;
                }
                arms.add(Predicates.and(parts));
            }
            Predicate implied = Predicates.or(List.copyOf(arms));
            if (!derived.add(implied)
                    || !trace.admits(SEL_011, disjunction, () -> Brief.of(implied) + " was not derived", closed)) {
                return input;
            }
            trace.fired(
                    SEL_011,
                    disjunction,
                    () -> "derived " + Brief.of(implied) + " from a disjunction over both inputs");
            return new SelectionNode(implied, input, disjunction.location());
        }
    }
}
