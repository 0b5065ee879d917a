package com.darkcollective.relix.optimizer.internal.decorrelate;

import com.darkcollective.relix.analysis.columns.FreeColumns;
import com.darkcollective.relix.ast.AstNode;
import com.darkcollective.relix.ast.Column;
import com.darkcollective.relix.ast.Predicate;
import com.darkcollective.relix.ast.Predicates;
import com.darkcollective.relix.ast.RelNode;
import com.darkcollective.relix.ast.internal.Lists;
import com.darkcollective.relix.ast.relation.ComputingNode;
import com.darkcollective.relix.ast.relation.JoinNode;
import com.darkcollective.relix.ast.relation.ProductNode;
import com.darkcollective.relix.ast.relation.ProjectionNode;
import com.darkcollective.relix.ast.relation.SelectionNode;
import com.darkcollective.relix.ast.relation.ThetaJoinNode;
import com.darkcollective.relix.ast.relation.UnaryNode;
import com.darkcollective.relix.optimizer.internal.precondition.Gates;
import com.darkcollective.relix.optimizer.internal.trace.Reason;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * A correlated relation, restated as conditions over one that is not: {@code R ≡ σ conditions (relation)}, apart from
 * any further columns that the conditions need.
 */
record PulledUp(RelNode relation, List<Predicate> conditions) {
    /**
     * Lifts out every conjunct that reads one of {@code correlated}, or gives null if one is read anywhere else. With
     * {@code existential}, duplicates do not matter, so conjuncts also pass δ.
     */
    static @Nullable PulledUp of(RelNode relation, Set<Column> correlated, boolean existential) {
        List<Predicate> conditions = new ArrayList<>();
        RelNode rest =
                correlated.isEmpty() ? relation : new Lifting(correlated, existential, conditions).lift(relation);
        return correlated.isEmpty() || Collections.disjoint(correlated, rest.freeColumns())
                ? new PulledUp(rest, conditions)
                : null;
    }

    /** A join evaluates all of its input, once, and even if no row needs it. */
    static @Nullable Reason gate(AstNode subquery) {
        Reason impure = Gates.pure(subquery);
        return impure == null ? null : () -> impure.text() + ", and a join would compute it on other rows";
    }

    /** Why {@link #of} gave null. */
    static Reason stuck(RelNode relation, Set<Column> correlated) {
        return () -> "it reads "
                + relation.freeColumns().stream()
                        .filter(correlated::contains)
                        .findFirst()
                        .orElseThrow() + " elsewhere than in a filter that can be lifted out";
    }

    private record Lifting(Set<Column> correlated, boolean existential, List<Predicate> conditions) {
        RelNode lift(RelNode node) {
            return switch (node.kind()) {
                case SELECTION -> filter((SelectionNode) node);
                case PROJECTION, RENAME -> widened((ComputingNode) node);
                case SORT -> lift(((UnaryNode) node).input());
                case DISTINCT ->
                    existential
                                    && node.heading().stream()
                                            .noneMatch(column -> column.type().hasDistinguishableEquals())
                            ? lift(((UnaryNode) node).input())
                            : node;
                case PRODUCT, THETA_JOIN -> inner((JoinNode) node);
                case LEFT_OUTER_JOIN, SEMI_JOIN, ANTI_JOIN ->
                    ((JoinNode) node).withInputs(lift(((JoinNode) node).left()), ((JoinNode) node).right());
                default -> node;
            };
        }

        private RelNode filter(SelectionNode filter) {
            RelNode input = lift(filter.input());
            List<Predicate> local = take(filter.predicate());
            return local.isEmpty() ? input : new SelectionNode(Predicates.and(local), input, filter.location());
        }

        private RelNode inner(JoinNode join) {
            RelNode left = lift(join.left());
            RelNode right = lift(join.right());
            List<Predicate> local = join instanceof ThetaJoinNode theta ? take(theta.condition()) : List.of();
            return local.isEmpty()
                    ? new ProductNode(left, right, join.location())
                    : new ThetaJoinNode(left, Predicates.and(local), right, join.location());
        }

        /** Takes the correlated conjuncts, and gives the others. */
        private List<Predicate> take(Predicate predicate) {
            List<Predicate> local = new ArrayList<>();
            for (Predicate conjunct : Predicates.conjuncts(predicate)) {
                (FreeColumns.avoids(conjunct, correlated) ? local : conditions).add(conjunct);
            }
            return local;
        }

        /** Also hands on the columns that conditions from beneath read. */
        private RelNode widened(ComputingNode node) {
            int first = conditions.size();
            RelNode input = lift(node.input());
            Set<Column> read = new HashSet<>();
            conditions
                    .subList(first, conditions.size())
                    .forEach(condition -> FreeColumns.forEach(condition, read::add));
            node.declaredColumns().forEach(read::remove);
            if (first == conditions.size()) {
                return node.withInput(input);
            }
            ProjectionNode extra = ProjectionNode.keeping(Lists.filter(input.heading(), read::contains), input);
            return extra.with(
                    Lists.concat(node.expressions(), extra.expressions()),
                    Lists.concat(node.declaredColumns(), extra.declaredColumns()));
        }
    }
}
