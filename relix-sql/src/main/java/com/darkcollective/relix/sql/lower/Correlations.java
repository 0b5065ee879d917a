package com.darkcollective.relix.sql.lower;

import com.darkcollective.relix.analysis.columns.FreeColumns;
import com.darkcollective.relix.ast.Column;
import com.darkcollective.relix.ast.Kind;
import com.darkcollective.relix.ast.KindSet;
import com.darkcollective.relix.ast.Operand;
import com.darkcollective.relix.ast.Predicate;
import com.darkcollective.relix.ast.Predicates;
import com.darkcollective.relix.ast.RelNode;
import com.darkcollective.relix.ast.Type;
import com.darkcollective.relix.ast.internal.Lists;
import com.darkcollective.relix.ast.internal.Parts;
import com.darkcollective.relix.ast.internal.Subqueries;
import com.darkcollective.relix.ast.operand.LiteralOperand;
import com.darkcollective.relix.ast.predicate.ComparisonOperator;
import com.darkcollective.relix.ast.predicate.ComparisonPredicate;
import com.darkcollective.relix.ast.predicate.NullPredicate;
import com.darkcollective.relix.ast.predicate.Truth;
import com.darkcollective.relix.ast.predicate.TruthPredicate;
import com.darkcollective.relix.ast.relation.BarrierNode;
import com.darkcollective.relix.ast.relation.ConditionalJoinNode;
import com.darkcollective.relix.ast.relation.JoinNode;
import com.darkcollective.relix.ast.relation.LateralJoinNode;
import com.darkcollective.relix.ast.relation.ProjectionNode;
import com.darkcollective.relix.ast.relation.SampleNode;
import com.darkcollective.relix.ast.relation.SelectionNode;
import com.darkcollective.relix.ast.relation.SetOperationNode;
import com.darkcollective.relix.ast.relation.UnaryNode;
import com.darkcollective.relix.ast.relation.ValuesNode;
import com.darkcollective.relix.sql.Capability;
import com.darkcollective.relix.sql.dialect.Dialect;
import java.util.Collections;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Set;
import java.util.function.UnaryOperator;

/** Restates the correlated shapes on which an engine that makes a join of every subquery gives other rows, or fails. */
public final class Correlations {
    /** Past this size a subquery's keys stay as they are, which keeps a long chain of joins or unions linear. */
    private static final int LARGEST_SEARCHED = 2_000;

    private final Dialect dialect;
    private final Lowering lowering;
    private final Guards guards;
    private final Set<RelNode> numbered = Collections.newSetFromMap(new IdentityHashMap<>());

    public Correlations(Dialect dialect, Lowering lowering, Guards guards) {
        this.dialect = dialect;
        this.lowering = lowering;
        this.guards = guards;
    }

    /** Restates one operator, which is the {@code original} after lowering. */
    public RelNode restate(RelNode node, RelNode original) {
        if (dialect.can(Capability.LAZY_SUBQUERIES)) {
            return node;
        }
        // The right input of a semi-join is evaluated once, though it is written as a subquery.
        boolean once = original instanceof ConditionalJoinNode join
                && !join.condition().isVolatile();
        if (node.isVolatile() && !once && !numbered.contains(node) && evaluatesForEachRow(node)) {
            return forEachRow(node);
        }
        if (node instanceof SelectionNode selection
                && dialect.fence() != null
                && mayHoldTwoRankings(selection.input())) {
            return withFilters(selection.withInput(new BarrierNode(selection.input(), node.location())));
        }
        if (mergesCorrelatedInputs(node)
                && node.contains(Kind.THETA_JOIN)
                && node.size() <= LARGEST_SEARCHED
                && guards.isUnnested(node)) {
            Set<Column> outer = node.freeColumns();
            return Parts.rewrite(node, part -> mapConjuncts(part, conjunct -> nullSafe(conjunct, outer)));
        }
        return withFilters(node);
    }

    private static boolean mergesCorrelatedInputs(RelNode node) {
        return node instanceof SetOperationNode
                || (node instanceof JoinNode join
                        && join.size() <= LARGEST_SEARCHED
                        && !join.right().freeColumns().isEmpty()
                        && !join.left().freeColumns().isEmpty());
    }

    /** DuckDB 1.5 numbers rows for a correlated limit, and fails on a filter that limits those of a window above it. */
    private static boolean mayHoldTwoRankings(RelNode input) {
        return input.contains(Kind.WINDOW)
                && input.contains(Kind.LIMIT)
                && (input.contains(Kind.LATERAL_JOIN) || input.containsAny(KindSet.SUBQUERIES));
    }

    /** DuckDB 1.5 fails where it carries an equality with the outer row across a join in one of two correlated inputs. */
    private static Predicate nullSafe(Predicate conjunct, Set<Column> outer) {
        if (!Terms.isEquality(conjunct)
                || !conjunct.isPure()
                || conjunct.containsAny(KindSet.SUBQUERIES)
                || Collections.disjoint(FreeColumns.of(conjunct), outer)) {
            return conjunct;
        }
        ComparisonPredicate equality = (ComparisonPredicate) conjunct;
        return Predicates.and(List.of(
                new ComparisonPredicate(
                        ComparisonOperator.NOT_DISTINCT, equality.left(), equality.right(), equality.location()),
                new NullPredicate(equality.left(), true, equality.location())));
    }

    /**
     * DuckDB 1.5 makes a join condition of a correlated comparison, and gives wrong rows where that is {@code <>} or IS
     * DISTINCT FROM and it is not the only one. Under IS TRUE, a test stays a filter.
     */
    private RelNode withFilters(RelNode node) {
        return filters(node) && guards.isUnnested(node)
                ? mapConjuncts(
                        node,
                        part -> mayBeUnequal(part)
                                ? new TruthPredicate(part, Truth.TRUE, false, part.location())
                                : part)
                : node;
    }

    private static boolean mayBeUnequal(Predicate conjunct) {
        boolean unequal = conjunct instanceof ComparisonPredicate comparison
                ? (comparison.operator() == ComparisonOperator.NOT_EQUAL
                        || comparison.operator() == ComparisonOperator.DISTINCT)
                : (conjunct.kind() == Kind.NOT || conjunct.kind() == Kind.OR || conjunct.kind() == Kind.IN);
        return unequal
                && !conjunct.containsAny(KindSet.SUBQUERIES)
                && FreeColumns.of(conjunct).size() > 1;
    }

    private static boolean filters(RelNode node) {
        return node.kind() == Kind.SELECTION || node.kind() == Kind.THETA_JOIN;
    }

    private static RelNode mapConjuncts(RelNode node, UnaryOperator<Predicate> rewrite) {
        return !filters(node)
                ? node
                : node.mapExpressions(condition -> {
                    List<Predicate> conjuncts = Predicates.conjuncts(Predicates.of(condition));
                    List<Predicate> rewritten = Lists.rewrite(conjuncts, rewrite);
                    return rewritten == conjuncts ? condition : Predicates.and(rewritten);
                });
    }

    private static boolean evaluatesForEachRow(RelNode node) {
        boolean[] found = {
            node instanceof LateralJoinNode lateral && lateral.right().isVolatile()
        };
        Subqueries.forEach(node, relation -> found[0] |= !node.children().isEmpty() && isFresh(relation));
        return found[0];
    }

    private static boolean isFresh(RelNode subquery) {
        return subquery.isVolatile() && !subquery.freeColumns().isEmpty();
    }

    /** Outer rows with equal values would share one evaluation. So each gets a number, which what is volatile reads. */
    private RelNode forEachRow(RelNode node) {
        if (dialect.fence() == null || !(node instanceof UnaryNode || node instanceof LateralJoinNode)) {
            throw dialect.unsupported(
                    "this volatile subquery", "it would share one evaluation between outer rows", node);
        }
        Column number = lowering.fresh("outer_row", Type.BIGINT);
        RelNode rows = Terms.numbered(node.children().get(0), List.of(), number);
        Predicate read = new ComparisonPredicate(
                ComparisonOperator.GREATER, Terms.read(number), LiteralOperand.of(0), node.location());
        RelNode restated = node instanceof LateralJoinNode lateral
                ? lateral.withInputs(rows, reading(read, lateral.right()))
                : Subqueries.rewrite(
                        ((UnaryNode) node).withInput(rows),
                        relation -> isFresh(relation) ? reading(read, relation) : relation);
        numbered.add(restated);
        return ProjectionNode.keeping(node.heading(), restated);
    }

    private RelNode reading(Predicate test, RelNode relation) {
        if (!relation.isVolatile()) {
            return relation;
        }
        RelNode node = lowering.expand(relation);
        if (node instanceof ValuesNode values && values.rowCount() == 1) {
            return reading(test, Terms.asProjection(values));
        }
        RelNode below = node.mapChildren(input -> reading(test, input));
        return (node instanceof SampleNode || Lists.any(node.expressions(), Operand::isVolatile))
                ? below.mapChildren(input -> Terms.filter(test, input))
                : below;
    }
}
