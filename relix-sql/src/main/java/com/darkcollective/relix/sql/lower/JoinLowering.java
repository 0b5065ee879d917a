package com.darkcollective.relix.sql.lower;

import com.darkcollective.relix.analysis.JoinSides;
import com.darkcollective.relix.analysis.columns.FreeColumns;
import com.darkcollective.relix.analysis.columns.Substitution;
import com.darkcollective.relix.ast.Column;
import com.darkcollective.relix.ast.Kind;
import com.darkcollective.relix.ast.KindSet;
import com.darkcollective.relix.ast.Operand;
import com.darkcollective.relix.ast.Predicate;
import com.darkcollective.relix.ast.Predicates;
import com.darkcollective.relix.ast.RelNode;
import com.darkcollective.relix.ast.Type;
import com.darkcollective.relix.ast.internal.Lists;
import com.darkcollective.relix.ast.operand.AttributeOperand;
import com.darkcollective.relix.ast.operand.LiteralOperand;
import com.darkcollective.relix.ast.predicate.ComparisonOperator;
import com.darkcollective.relix.ast.predicate.ComparisonPredicate;
import com.darkcollective.relix.ast.predicate.QuantifiedPredicate;
import com.darkcollective.relix.ast.predicate.Quantifier;
import com.darkcollective.relix.ast.relation.AntiJoinNode;
import com.darkcollective.relix.ast.relation.ConditionalJoinNode;
import com.darkcollective.relix.ast.relation.DifferenceNode;
import com.darkcollective.relix.ast.relation.DivisionNode;
import com.darkcollective.relix.ast.relation.FullOuterJoinNode;
import com.darkcollective.relix.ast.relation.LateralJoinNode;
import com.darkcollective.relix.ast.relation.LeftOuterJoinNode;
import com.darkcollective.relix.ast.relation.NameJoinNode;
import com.darkcollective.relix.ast.relation.ProductNode;
import com.darkcollective.relix.ast.relation.ProjectionNode;
import com.darkcollective.relix.ast.relation.SelectionNode;
import com.darkcollective.relix.ast.relation.ThetaJoinNode;
import com.darkcollective.relix.ast.relation.UnaryNode;
import com.darkcollective.relix.ast.relation.UnionAllNode;
import com.darkcollective.relix.ast.relation.ValuesNode;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** The joins that SQL, or some dialect of it, lacks. */
final class JoinLowering {
    private final Lowering lowering;

    JoinLowering(Lowering lowering) {
        this.lowering = lowering;
    }

    /** {@code A ⋉ p B ≡ σ EXISTS {σ p (B)} (A)}. */
    static RelNode exists(ConditionalJoinNode join) {
        Predicate in = join.kind() == Kind.SEMI_JOIN && join.right().contains(Kind.AGGREGATION) ? asIn(join) : null;
        if (in != null) {
            return Terms.filter(in, join.left());
        }

        Predicate exists = Terms.exists(
                join.condition().equals(Predicates.TRUE) ? join.right() : Terms.filter(join.condition(), join.right()));
        return Terms.filter(join.kind() == Kind.ANTI_JOIN ? Terms.not(exists) : exists, join.left());
    }

    /** {@code A ⋉ a = b B ≡ σ a = ANY {π b (B)} (A)}. Under EXISTS, an engine may group B again for each row of A. */
    private static @Nullable Predicate asIn(ConditionalJoinNode join) {
        if (!(join.condition() instanceof ComparisonPredicate equality)
                || equality.operator() != ComparisonOperator.EQUAL
                || !equality.isPure()) {
            return null;
        }
        Set<Column> left = new HashSet<>(join.left().heading());
        boolean valueFirst = readsOnly(equality.left(), left);
        Operand value = valueFirst ? equality.left() : equality.right();
        if (!readsOnly(value, left)
                || !((valueFirst ? equality.right() : equality.left()) instanceof AttributeOperand key)
                || !join.right().heading().contains(key.column())) {
            return null;
        }
        RelNode keys = ProjectionNode.keeping(List.of(key.column()), join.right());
        return new QuantifiedPredicate(List.of(value), ComparisonOperator.EQUAL, Quantifier.ANY, keys, join.location());
    }

    /**
     * An engine would compute a conjunct on the rows of an input, before it joins them. So one that may fail is left
     * to a filter above, unless the join needs it: as a key, or as its only condition on both sides.
     */
    static RelNode guarded(ThetaJoinNode join, RowFailures failures) {
        if (!join.condition().mayFail()) {
            return join;
        }
        JoinSides sides = JoinSides.of(join, join.freeColumns());
        List<Predicate> conjuncts = Predicates.conjuncts(join.condition());
        boolean keyed = Lists.any(conjuncts, conjunct -> Terms.isJoinKey(conjunct, sides));
        Map<Boolean, List<Predicate>> byRisk = conjuncts.stream()
                .collect(Collectors.partitioningBy(conjunct -> failures.onSomeRow(
                                conjunct, column -> sides.of(column) != JoinSides.Side.NEITHER)
                        && (keyed ? !Terms.isJoinKey(conjunct, sides) : sides.of(conjunct) != JoinSides.Side.BOTH)));
        List<Predicate> risky = byRisk.getOrDefault(true, List.of());
        return risky.isEmpty()
                ? join
                : Terms.filter(
                        Predicates.and(risky),
                        join.with(List.of(Predicates.and(byRisk.getOrDefault(false, List.of()))), List.of()));
    }

    /** {@code A ⨝ p ∧ q B ≡ σ q (A ⨝ p B)}, where q starts at the first conjunct with a correlated subquery. */
    static RelNode subqueriesAbove(ThetaJoinNode join) {
        List<Predicate> conjuncts = Predicates.conjuncts(join.condition());
        List<Predicate> kept = conjuncts.stream()
                .takeWhile(conjunct -> !Terms.hasCorrelatedSubquery(conjunct))
                .toList();
        return Terms.filter(
                Predicates.and(conjuncts.subList(kept.size(), conjuncts.size())),
                join.with(List.of(Predicates.and(kept)), List.of()));
    }

    /** {@code A ⟕ p B ≡ A OUTER LATERAL σ p (B)}, for a p that is correlated, or in which a subquery relates the two sides or may fail. */
    static RelNode asLateral(ConditionalJoinNode join, RowFailures failures, boolean correlated) {
        if ((!correlated && !join.condition().containsAny(KindSet.SUBQUERIES)) || join.isVolatile()) {
            return join;
        }
        JoinSides sides = JoinSides.of(join, Set.of());
        if (!correlated
                && Predicates.conjuncts(join.condition()).stream()
                        .noneMatch(conjunct -> conjunct.containsAny(KindSet.SUBQUERIES)
                                && (failures.onSomeRow(conjunct)
                                        || sides.of(conjunct)
                                                != (join.padsLeft() ? JoinSides.Side.LEFT : JoinSides.Side.RIGHT)))) {
            return join;
        }
        RelNode matches = Terms.filter(join.condition(), join.padsLeft() ? join.left() : join.right());
        return ProjectionNode.keeping(
                join.heading(),
                new LateralJoinNode(join.padsLeft() ? join.right() : join.left(), matches, true, join.location()));
    }

    /** The columns that ⋈ and ∘ drop are simply not read again. */
    static RelNode byName(NameJoinNode join) {
        return ProjectionNode.keeping(join.heading(), pairs(join));
    }

    /** A whole tree of ⋈ and ∘ needs only the one π at its top. */
    private static RelNode pairs(RelNode node) {
        if (!(node instanceof NameJoinNode join) || join.kind() == Kind.DIVISION) {
            return node;
        }
        RelNode left = pairs(join.left());
        RelNode right = pairs(join.right());
        return join.expressions().isEmpty()
                ? new ProductNode(left, right, join.location())
                : new ThetaJoinNode(
                        left, Predicates.and(Lists.map(join.expressions(), Predicates::of)), right, join.location());
    }

    /** The candidates, less those that some row of the divisor does not occur with. */
    RelNode division(DivisionNode node) {
        List<Column> dividend = node.left().heading();
        List<Column> quotient = node.heading();
        return lowering.shared("dividend", node.left(), read -> {
            RelNode candidates = pick(quotient, dividend, read.get());
            RelNode wanted = ProjectionNode.keeping(
                    Lists.concat(candidates.declaredColumns(), node.sharedOnRight()),
                    new ProductNode(candidates, node.right(), node.location()));
            RelNode present = pick(Lists.concat(quotient, node.sharedOnLeft()), dividend, read.get());
            RelNode missing =
                    new DifferenceNode(wanted, present, lowering.fresh(wanted.declaredColumns()), node.location());
            RelNode failed = ProjectionNode.keeping(missing.declaredColumns().subList(0, quotient.size()), missing);
            return new DifferenceNode(pick(quotient, dividend, read.get()), failed, quotient, node.location());
        });
    }

    /** Some columns of a relation, taken from a copy of it. */
    private static RelNode pick(List<Column> columns, List<Column> heading, RelNode copy) {
        return ProjectionNode.keeping(
                Lists.map(columns, column -> copy.declaredColumns().get(heading.indexOf(column))), copy);
    }

    /** {@code A ⟗ p B ≡ (A ⟕ p B) ⊎ π NULL, B (B ▷ p A)}. */
    RelNode asUnion(FullOuterJoinNode join) {
        List<Column> heading = join.heading();
        return lowering.shared(
                "left_input",
                join.left(),
                left -> lowering.shared("right_input", join.right(), right -> {
                    RelNode a = left.get();
                    RelNode b = right.get();
                    RelNode kept = new LeftOuterJoinNode(a, conditionOver(join, a, b), b, join.location());
                    a = left.get();
                    b = right.get();
                    RelNode unmatched = Terms.project(
                            Lists.concat(Lists.map(a.heading(), Terms::nullOf), Terms.read(b.heading())),
                            lowering.fresh(heading),
                            new AntiJoinNode(b, conditionOver(join, a, b), a, join.location()));
                    return new UnionAllNode(kept, unmatched, heading, join.location());
                }));
    }

    private static Predicate conditionOver(FullOuterJoinNode join, RelNode left, RelNode right) {
        return Substitution.byPosition(join.heading(), Lists.concat(left.heading(), right.heading()))
                .in(join.condition());
    }

    /** Some engines run a FULL JOIN only by hashing or merging, so give it an equality that always holds. */
    RelNode withEquality(FullOuterJoinNode join) {
        Set<Column> left = new HashSet<>(join.left().heading());
        Set<Column> right = new HashSet<>(join.right().heading());
        for (Predicate conjunct : Predicates.conjuncts(join.condition())) {
            if (conjunct instanceof ComparisonPredicate comparison
                    && comparison.operator() == ComparisonOperator.EQUAL
                    && !comparison.isVolatile()
                    && ((readsOnly(comparison.left(), left) && readsOnly(comparison.right(), right))
                            || (readsOnly(comparison.left(), right) && readsOnly(comparison.right(), left)))) {
                return join;
            }
        }
        Column leftKey = lowering.fresh("join_key", Type.INTEGER);
        Column rightKey = lowering.fresh("join_key", Type.INTEGER);
        Predicate condition =
                Predicates.and(List.of(Terms.compare(leftKey, ComparisonOperator.EQUAL, rightKey), join.condition()));
        RelNode keyed = new FullOuterJoinNode(
                Terms.extend(join.left(), LiteralOperand.of(1), leftKey),
                condition,
                Terms.extend(join.right(), LiteralOperand.of(1), rightKey),
                join.location());
        return ProjectionNode.keeping(join.heading(), keyed);
    }

    private static boolean readsOnly(Operand operand, Set<Column> columns) {
        Set<Column> read = FreeColumns.of(operand);
        return !read.isEmpty() && columns.containsAll(read) && !operand.containsAny(KindSet.SUBQUERIES);
    }

    /** A lateral that only filters and projects an uncorrelated relation is a join. Any other is returned as it is. */
    RelNode flatten(LateralJoinNode lateral) {
        List<Column> leftHeading = lateral.left().heading();
        List<UnaryNode> steps = new ArrayList<>();
        RelNode base = lowering.lower(lateral.right());
        while (!Collections.disjoint(base.freeColumns(), leftHeading)) {
            if (base instanceof ValuesNode values && values.rowCount() == 1) {
                base = Terms.asProjection(values);
            }
            if (base.kind() != Kind.SELECTION && base.kind() != Kind.PROJECTION && base.kind() != Kind.RENAME) {
                return lateral;
            }
            steps.add(0, (UnaryNode) base);
            base = lowering.lower(((UnaryNode) base).input());
        }
        if (base.isVolatile()) {
            return lateral;
        }
        return lateral.isOuter() ? outerJoin(lateral, base, steps) : innerJoin(lateral, base, steps);
    }

    private static RelNode innerJoin(LateralJoinNode lateral, RelNode base, List<UnaryNode> steps) {
        List<Column> left = lateral.left().heading();
        RelNode joined = new ProductNode(lateral.left(), base, lateral.location());
        for (UnaryNode step : steps) {
            joined = step instanceof SelectionNode
                    ? step.withInput(joined)
                    : Terms.project(
                            Lists.concat(Terms.read(left), step.expressions()),
                            Lists.concat(left, step.declaredColumns()),
                            joined);
        }
        return joined;
    }

    /** Padding must make every right column NULL, so only filters and plain columns can be lifted above it. */
    private static RelNode outerJoin(LateralJoinNode lateral, RelNode base, List<UnaryNode> steps) {
        Map<Column, Operand> sources = new HashMap<>();
        Set<Column> own = new HashSet<>(base.heading());
        List<Predicate> conditions = new ArrayList<>();
        for (UnaryNode step : steps) {
            List<Operand> values = Lists.map(
                    step.expressions(), value -> Substitution.of(sources).in(value));
            if (step instanceof SelectionNode) {
                conditions.add(Predicates.of(values.get(0)));
                continue;
            }
            for (int i = 0; i < values.size(); i++) {
                if (!(values.get(i) instanceof AttributeOperand source && own.contains(source.column()))) {
                    return lateral;
                }
                sources.put(step.declaredColumns().get(i), source);
            }
        }
        List<Column> heading = lateral.heading();
        RelNode joined = new LeftOuterJoinNode(lateral.left(), Predicates.and(conditions), base, lateral.location());
        return Terms.project(
                Lists.map(Terms.read(heading), value -> Substitution.of(sources).in(value)), heading, joined);
    }
}
