package com.darkcollective.relix.optimizer.internal.pushdown;

import static com.darkcollective.relix.optimizer.OptimizationCode.JOIN_001;
import static com.darkcollective.relix.optimizer.OptimizationCode.JOIN_002;
import static com.darkcollective.relix.optimizer.OptimizationCode.SEL_005;

import com.darkcollective.relix.analysis.JoinSides;
import com.darkcollective.relix.analysis.columns.Substitution;
import com.darkcollective.relix.ast.Column;
import com.darkcollective.relix.ast.Kind;
import com.darkcollective.relix.ast.Operand;
import com.darkcollective.relix.ast.Predicate;
import com.darkcollective.relix.ast.Predicates;
import com.darkcollective.relix.ast.RelNode;
import com.darkcollective.relix.ast.internal.FixedList;
import com.darkcollective.relix.ast.internal.Lists;
import com.darkcollective.relix.ast.operand.AttributeOperand;
import com.darkcollective.relix.ast.relation.ConditionalJoinNode;
import com.darkcollective.relix.ast.relation.JoinNode;
import com.darkcollective.relix.ast.relation.NaturalJoinNode;
import com.darkcollective.relix.ast.relation.ProductNode;
import com.darkcollective.relix.ast.relation.ThetaJoinNode;
import com.darkcollective.relix.optimizer.internal.precondition.EqualValues;
import com.darkcollective.relix.optimizer.internal.precondition.Gates;
import com.darkcollective.relix.optimizer.internal.trace.Brief;
import com.darkcollective.relix.optimizer.internal.trace.Reason;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/**
 * Sorts the conjuncts at one join: into an input that it does not pad (SEL-005), into the condition (JOIN-001), or above
 * it. A part of the condition enters an input whose unmatched rows the join drops (JOIN-002). An input has rows that the
 * join drops or repeats, so only a pure conjunct enters one.
 */
final class JoinRules {
    private static final Reason TWO_SIDED = () -> "it reads both inputs";

    private final JoinNode join;
    private final FilterDescent descent;
    private final JoinSides sides;
    private final List<Conjunct> staying = new ArrayList<>();

    JoinRules(JoinNode join, FilterDescent descent) {
        this.join = join;
        this.descent = descent;
        this.sides = descent.sides(join);
    }

    /** Whether no part of the join's own condition could enter an input. */
    static boolean isSettled(JoinNode join, FilterDescent descent) {
        if (!(join instanceof ConditionalJoinNode conditional)) {
            return true;
        }
        JoinSides sides = descent.sides(join);
        List<Predicate> parts = Predicates.conjuncts(conditional.condition());
        for (int i = 0; i < parts.size(); i++) {
            if (sides.of(parts.get(i)) != JoinSides.Side.BOTH) {
                return false;
            }
        }
        return true;
    }

    RelNode push(PendingFilters pending) {
        pending.takeGated(conjunct -> Gates.pure(conjunct.predicate), SEL_005, staying, descent);
        List<Conjunct> onShared = takeOnSharedColumns(pending);
        PendingFilters smaller = descent.none();
        boolean leftOnly = join.kind() == Kind.SEMI_JOIN || join.kind() == Kind.ANTI_JOIN;
        boolean leftIsRest = leftOnly || sides.smaller() == JoinSides.Side.RIGHT;
        if (!leftOnly) {
            int gated = staying.size();
            pending.split(sides.smallerHeading(), smaller, staying);
            for (int i = gated; i < staying.size(); i++) {
                staying.get(i).straddles = true;
            }
        }
        PendingFilters left = leftIsRest ? pending : smaller;
        PendingFilters right = leftIsRest ? smaller : pending;
        for (int i = 0; i < onShared.size(); i++) {
            toBothInputs(onShared.get(i), left, right);
        }
        descent.held(staying, 0, SEL_005, TWO_SIDED);
        enter(left, join.padsLeft());
        enter(right, join.padsRight());
        descent.settle(staying);

        List<Predicate> condition =
                join instanceof ConditionalJoinNode conditional ? thin(conditional, left, right) : FixedList.of();
        List<Conjunct> joining = takeTwoSided();

        RelNode newLeft = descent.descend(join.left(), left);
        RelNode newRight = join.kind() == Kind.LATERAL_JOIN
                ? descent.correlated(join.right(), body -> descent.descend(body, right))
                : descent.descend(join.right(), right);
        return descent.putDown(staying, rebuild(newLeft, newRight, condition, joining));
    }

    private void enter(PendingFilters input, boolean padded) {
        if (!padded && descent.trace.isOn(SEL_005)) {
            input.passed(SEL_005, join, descent);
        } else if (!input.isEmpty()) {
            input.takeAll(staying);
            descent.held(staying, 0, SEL_005, () -> "it must see the rows that " + Brief.of(join) + " pads");
        }
    }

    private List<Conjunct> takeOnSharedColumns(PendingFilters pending) {
        if (!(join instanceof NaturalJoinNode natural) || !descent.trace.isOn(SEL_005)) {
            return FixedList.of();
        }
        List<Conjunct> taken = new ArrayList<>();
        natural.sharedOnLeft().forEach(column -> pending.takeReading(column, taken));
        descent.settle(taken);
        return taken;
    }

    /** A shared column of ⋈ is a left one, and its partner on the right is equal to it. */
    private void toBothInputs(Conjunct conjunct, PendingFilters left, PendingFilters right) {
        NaturalJoinNode natural = (NaturalJoinNode) join;
        boolean fitsLeft = sides.of(conjunct.predicate) == JoinSides.Side.LEFT;
        if (fitsLeft) {
            descent.carry(conjunct.as(conjunct.predicate), left);
        }
        Map<Column, Operand> partners = new HashMap<>();
        for (Operand match : natural.expressions()) {
            if (match.operands().get(0) instanceof AttributeOperand shared
                    && shared.type().equals(match.operands().get(1).type())) {
                partners.put(shared.column(), match.operands().get(1));
            }
        }
        Predicate mirrored = Substitution.of(partners).in(conjunct.predicate);
        if (conjunct.copyable() == null
                && !EqualValues.canDistinguish(conjunct.predicate)
                && sides.of(mirrored) == JoinSides.Side.RIGHT
                && descent.budget.grow(mirrored.size() + 1) == null) {
            descent.carry(conjunct.as(mirrored), right);
        } else if (!fitsLeft) {
            staying.add(conjunct);
        }
    }

    /** JOIN-002. Returns what remains of the condition. */
    private List<Predicate> thin(ConditionalJoinNode conditional, PendingFilters left, PendingFilters right) {
        List<Predicate> parts = Predicates.conjuncts(conditional.condition());
        if (!descent.trace.isOn(JOIN_002)) {
            return parts;
        }

        int firstRank = descent.reserveRanks(parts.size());
        List<Predicate> remaining = new ArrayList<>(parts.size());
        for (int i = 0; i < parts.size(); i++) {
            JoinSides.Side side = sides.of(parts.get(i));
            if (side == JoinSides.Side.LEFT || side == JoinSides.Side.RIGHT) {
                Conjunct conjunct = new Conjunct(parts.get(i), firstRank + i, null);
                Reason closed = (side == JoinSides.Side.LEFT
                                ? conditional.dropsUnmatchedLeft()
                                : conditional.dropsUnmatchedRight())
                        ? Gates.pure(parts.get(i))
                        : () -> Brief.of(join) + " keeps the rows that fail it";
                if (closed == null) {
                    descent.moved(conjunct, JOIN_002, join);
                    descent.carry(conjunct, side == JoinSides.Side.LEFT ? left : right);
                    continue;
                }
                descent.held(conjunct, JOIN_002, closed);
            }
            remaining.add(parts.get(i));
        }
        return remaining;
    }

    /** JOIN-001. They run after the join's own condition, as they did. One that may fail overtakes nothing. */
    private List<Conjunct> takeTwoSided() {
        if (staying.isEmpty()
                || (join.kind() != Kind.PRODUCT && join.kind() != Kind.THETA_JOIN)
                || !descent.trace.isOn(JOIN_001)) {
            return FixedList.of();
        }
        List<Conjunct> joining = new ArrayList<>(staying.size());
        int kept = 0;
        for (int i = 0; i < staying.size(); i++) {
            Conjunct conjunct = staying.get(i);
            Predicate predicate = conjunct.predicate;
            if ((predicate.isPure() || (kept == 0 && !predicate.isVolatile()))
                    && (conjunct.straddles || sides.of(predicate) == JoinSides.Side.BOTH)) {
                descent.moved(conjunct, JOIN_001, join);
                joining.add(conjunct);
            } else {
                staying.set(kept++, conjunct);
            }
        }
        while (staying.size() > kept) {
            staying.remove(staying.size() - 1);
        }
        return joining;
    }

    private RelNode rebuild(RelNode left, RelNode right, List<Predicate> remaining, List<Conjunct> joining) {
        if (!joining.isEmpty()) {
            Predicate added = descent.conjunction(joining, 0, joining.size());
            return new ThetaJoinNode(
                    left,
                    remaining.isEmpty() ? added : Predicates.and(Lists.concat(remaining, FixedList.of(added))),
                    right,
                    join.location());
        }
        if (!(join instanceof ConditionalJoinNode conditional)
                || remaining.size()
                        == Predicates.conjuncts(conditional.condition()).size()) {
            return join.withInputs(left, right);
        }
        return remaining.isEmpty() && join.kind() == Kind.THETA_JOIN
                ? new ProductNode(left, right, join.location())
                : ConditionalJoinNode.of(join.kind(), left, Predicates.and(remaining), right, join.location());
    }
}
