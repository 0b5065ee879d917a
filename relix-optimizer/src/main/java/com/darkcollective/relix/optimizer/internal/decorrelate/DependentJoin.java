package com.darkcollective.relix.optimizer.internal.decorrelate;

import com.darkcollective.relix.analysis.PropertyDeriver;
import com.darkcollective.relix.analysis.columns.FreeColumns;
import com.darkcollective.relix.analysis.columns.Substitution;
import com.darkcollective.relix.ast.Column;
import com.darkcollective.relix.ast.Kind;
import com.darkcollective.relix.ast.Operand;
import com.darkcollective.relix.ast.Predicate;
import com.darkcollective.relix.ast.Predicates;
import com.darkcollective.relix.ast.RelNode;
import com.darkcollective.relix.ast.SortKey;
import com.darkcollective.relix.ast.internal.InputFact;
import com.darkcollective.relix.ast.internal.Interruption;
import com.darkcollective.relix.ast.internal.Lists;
import com.darkcollective.relix.ast.internal.RelOperator;
import com.darkcollective.relix.ast.operand.AttributeOperand;
import com.darkcollective.relix.ast.operand.WindowCall;
import com.darkcollective.relix.ast.predicate.ComparisonOperator;
import com.darkcollective.relix.ast.predicate.ComparisonPredicate;
import com.darkcollective.relix.ast.relation.AggregationNode;
import com.darkcollective.relix.ast.relation.ComputingNode;
import com.darkcollective.relix.ast.relation.ConditionalJoinNode;
import com.darkcollective.relix.ast.relation.DistinctNode;
import com.darkcollective.relix.ast.relation.DistinctOnNode;
import com.darkcollective.relix.ast.relation.JoinNode;
import com.darkcollective.relix.ast.relation.LateralJoinNode;
import com.darkcollective.relix.ast.relation.ProductNode;
import com.darkcollective.relix.ast.relation.ProjectionNode;
import com.darkcollective.relix.ast.relation.SelectionNode;
import com.darkcollective.relix.ast.relation.SetOperationNode;
import com.darkcollective.relix.ast.relation.SortNode;
import com.darkcollective.relix.ast.relation.ThetaJoinNode;
import com.darkcollective.relix.ast.relation.UnaryNode;
import com.darkcollective.relix.ast.relation.UnionAllNode;
import com.darkcollective.relix.ast.relation.ValuesNode;
import com.darkcollective.relix.ast.relation.WithNode;
import com.darkcollective.relix.ast.source.SourceLocation;
import com.darkcollective.relix.optimizer.internal.driver.Budget;
import com.darkcollective.relix.optimizer.internal.trace.Brief;
import com.darkcollective.relix.optimizer.internal.trace.Reason;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * Evaluates a correlated relation for all outer rows at once, as Neumann and Kemper do. A join to the {@link Domain} is
 * pushed down until nothing beneath it reads the outer row, and each operator that it passes works for each key apart.
 * Where equalities give every key the value of an inner column, that column stands for it, and no domain is needed.
 */
final class DependentJoin {
    /** The rows whose {@code keys} are an outer row's values are what that row gave, and were in this {@code order}. */
    record Keyed(RelNode relation, List<Column> keys, List<SortKey> order) {
        Keyed(RelNode relation, List<Column> keys) {
            this(relation, keys, List.of());
        }

        Keyed over(RelNode other) {
            return new Keyed(other, keys);
        }
    }

    private static final int LARGEST = 2_000;
    static final Reason READS_ORDER = () -> "it depends on the order of rows, which a join would lose";

    final KeyedGroups groups;

    private final Unnester unnester;
    private final RelNode outer;
    private final List<Column> correlated;
    private final boolean exact;
    private @Nullable Domain domain;

    /** The inner columns that stand for keys. */
    final Set<Column> equated = new HashSet<>();

    /** {@code needed} says that every engine would run the subquery to its end for every outer row. */
    DependentJoin(RelNode outer, RelNode subquery, boolean needed, Unnester unnester) {
        this.unnester = unnester;
        this.groups = new KeyedGroups(this, unnester);
        this.outer = outer;
        this.correlated = unnester.correlation(subquery);
        this.exact = subquery.mayFail();
        Stuck.unlessOpen(
                subquery.size() > LARGEST
                        ? Budget.SPENT
                        : unnester.scope.budget().grow(subquery.size()));
        Stuck.unlessOpen(KeyGates.of(subquery, correlated, needed));
        if (unnester.readsWorkingTable(subquery)) {
            throw new Stuck(() -> "it reads the rows of a recursion's last step");
        }
    }

    /** {@code rows OUTER LATERAL relation}, in any order and with further columns. */
    RelNode attach(RelNode rows, RelNode relation) {
        return groups.attach(rows, correlated, relation);
    }

    /** Joins each of the outer rows to its own. */
    RelNode join(Kind kind, RelNode rows, Keyed own, List<Predicate> conditions) {
        return join(kind, rows, correlated, own, conditions);
    }

    RelNode join(Kind kind, RelNode rows, List<Column> keys, Keyed own, List<Predicate> conditions) {
        Predicate on = Predicates.and(Lists.concat(sameKeys(new Keyed(rows, keys), own), conditions));
        return ConditionalJoinNode.of(
                kind, rows, on, own.relation(), own.relation().location());
    }

    /** A NULL is a key like any other, but more engines can hash a plain equality. */
    private List<Predicate> sameKeys(Keyed left, Keyed right) {
        PropertyDeriver properties = unnester.scope.properties();
        return Lists.zip(
                Terms.read(left.keys()),
                Terms.read(right.keys()),
                (a, b) -> Terms.compare(
                        a,
                        properties.isNotNull(right.relation(), b) || properties.isNotNull(left.relation(), a)
                                ? ComparisonOperator.EQUAL
                                : ComparisonOperator.NOT_DISTINCT,
                        b));
    }

    Keyed push(RelNode node) {
        Interruption.check();
        if (!isDependent(node)) {
            Keyed keys = domain();
            return keys.over(new ProductNode(keys.relation(), node, node.location()));
        }
        return switch (RelOperator.of(node)) {
            case SELECTION -> filter((SelectionNode) node);
            case PROJECTION, RENAME -> projection((ComputingNode) node);
            case AGGREGATION -> groups.aggregation((AggregationNode) node);
            case SORT -> {
                Keyed input = push(((SortNode) node).input());
                yield new Keyed(input.relation(), input.keys(), ((SortNode) rekeyed(node, input.keys())).keys());
            }
            case LIMIT, LIMIT_WITH_TIES -> limit((UnaryNode) node);
            case DISTINCT, DISTINCT_ON, WINDOW, PROJECT_SET -> partitioned((UnaryNode) node);
            case PRODUCT, THETA_JOIN, LEFT_OUTER_JOIN, RIGHT_OUTER_JOIN, FULL_OUTER_JOIN, SEMI_JOIN, ANTI_JOIN ->
                joined((JoinNode) node);
            case LATERAL_JOIN -> {
                LateralJoinNode lateral = (LateralJoinNode) node;
                Keyed left = push(lateral.left());
                yield left.over(lateral.withInputs(
                        left.relation(),
                        Substitution.byPosition(correlated, left.keys()).in(lateral.right())));
            }
            case UNION, UNION_ALL, INTERSECTION, INTERSECTION_ALL, DIFFERENCE, DIFFERENCE_ALL, SYMMETRIC_DIFFERENCE ->
                combined((SetOperationNode) node);
            case VALUES -> push(asUnion((ValuesNode) node));
            case WITH -> with((WithNode) node);
            case BARRIER -> throw new Stuck(() -> "it reads the outer row behind a barrier, which no join may enter");
            case RELATION,
                    VIEW,
                    RELATION_FUNCTION_CALL,
                    FUNCTION_SCAN,
                    WITH_REFERENCE,
                    LOCK,
                    SAMPLE,
                    NATURAL_JOIN,
                    COMPOSITION,
                    DIVISION,
                    OUTER_UNION,
                    RECURSION -> throw notForEachKey(node);
        };
    }

    private static Stuck notForEachKey(RelNode node) {
        return new Stuck(() -> Brief.of(node) + " cannot be computed for all outer rows at once");
    }

    private boolean isDependent(RelNode node) {
        return !Collections.disjoint(node.freeColumns(), correlated);
    }

    Keyed domain() {
        Stuck.unlessOpen(unnester.costs.ofDomain(unnester.holder));
        if (domain == null) {
            domain = new Domain(outer, correlated, exact, unnester);
        }
        RelNode values = domain.copy();
        return new Keyed(values, values.heading());
    }

    /** An operator whose own expressions read the keys in place of the outer row. */
    RelNode rekeyed(RelNode node, List<Column> keys) {
        return node.mapExpressions(Substitution.byPosition(correlated, keys)::in);
    }

    private Keyed filter(SelectionNode filter) {
        List<Predicate> conjuncts = new ArrayList<>(Predicates.conjuncts(filter.predicate()));
        RelNode rows = filter.input();
        for (; rows instanceof SelectionNode beneath; rows = beneath.input()) {
            conjuncts.addAll(0, Predicates.conjuncts(beneath.predicate()));
        }
        List<Predicate> rest = new ArrayList<>(conjuncts);
        List<Column> keys = exact || isDependent(rows) ? null : equated(rest, rows.heading());
        Keyed input = keys == null ? push(rows) : new Keyed(rows, keys);
        Substitution toKeys = Substitution.byPosition(correlated, input.keys());
        return new Keyed(
                Terms.filter(Lists.map(keys == null ? conjuncts : rest, toKeys::in), input.relation()),
                input.keys(),
                input.order());
    }

    /** For each key, a column that a conjunct equates with it, or null. Of that conjunct a test for NULL is left. */
    private @Nullable List<Column> equated(List<Predicate> conjuncts, List<Column> heading) {
        Map<Column, Column> equals = new HashMap<>();
        for (int i = 0; i < conjuncts.size(); i++) {
            if (conjuncts.get(i) instanceof ComparisonPredicate test
                    && test.operator() == ComparisonOperator.EQUAL
                    && test.left() instanceof AttributeOperand left
                    && test.right() instanceof AttributeOperand right
                    && left.type().equals(right.type())) {
                AttributeOperand inner = correlated.contains(left.column()) ? right : left;
                Column key = (inner == left ? right : left).column();
                if (correlated.contains(key)
                        && heading.contains(inner.column())
                        && !equals.containsValue(inner.column())
                        && equals.putIfAbsent(key, inner.column()) == null) {
                    conjuncts.set(i, Terms.isPresent(inner));
                }
            }
        }
        if (equals.size() < correlated.size()) {
            return null;
        }
        equated.addAll(equals.values());
        return Lists.map(correlated, key -> Objects.requireNonNull(equals.get(key)));
    }

    private Keyed projection(ComputingNode node) {
        Keyed input = push(node.input());
        Set<Column> carried = new LinkedHashSet<>();
        input.order().forEach(key -> FreeColumns.forEach(key.value(), carried::add));
        carried.retainAll(input.relation().heading());
        carried.addAll(input.keys());
        return new Keyed(
                Terms.handingOn(carried, (ComputingNode) rekeyed(node, input.keys()), input.relation()),
                input.keys(),
                input.order());
    }

    private Keyed partitioned(UnaryNode node) {
        if (RelOperator.onLeft(node, InputFact.READS_ORDER) && unnester.isSorted(node.input())) {
            throw new Stuck(READS_ORDER);
        }
        Keyed input = push(node.input());
        RelNode rows = input.relation();
        List<Operand> keys = Terms.read(input.keys());
        UnaryNode own = (UnaryNode) rekeyed(node, input.keys());
        if (own instanceof DistinctOnNode first) {
            return input.over(
                    new DistinctOnNode(Lists.concat(keys, first.keys()), first.order(), rows, node.location()));
        }
        if (own instanceof DistinctNode) {
            rows = Terms.handingOn(input.keys(), ProjectionNode.keeping(node.heading(), rows), rows);
        }
        return input.over(own.withInput(rows)
                .mapExpressions(value -> value instanceof WindowCall call
                        ? new WindowCall(
                                call.function(),
                                Lists.concat(keys, call.partitionBy()),
                                call.orderBy(),
                                call.frame(),
                                call.computedOffsets(),
                                call.location())
                        : value));
    }

    private Keyed limit(UnaryNode node) {
        Keyed input = push(node.input());
        if (input.order().isEmpty() && unnester.isSorted(node.input())) {
            throw new Stuck(READS_ORDER);
        }
        return KeyedLimit.of(node, input, unnester);
    }

    /** An input needs the keys if it reads them, or if its rows are kept without a partner. */
    private Keyed joined(JoinNode node) {
        boolean inner = node instanceof ProductNode || node instanceof ThetaJoinNode;
        Predicate condition = node instanceof ConditionalJoinNode join ? join.condition() : Predicates.TRUE;
        boolean onLeft = isDependent(node.left()) || (!inner && node.kind() != Kind.RIGHT_OUTER_JOIN);
        boolean onRight = isDependent(node.right()) || node.padsLeft();
        if (!onLeft && !onRight) {
            return filter(new SelectionNode(
                    condition, new ProductNode(node.left(), node.right(), node.location()), node.location()));
        }
        Keyed left = onLeft ? push(node.left()) : new Keyed(node.left(), List.of());
        Keyed right = onRight ? push(node.right()) : new Keyed(node.right(), List.of());
        List<Column> keys = onLeft && node.kind() != Kind.RIGHT_OUTER_JOIN ? left.keys() : right.keys();
        List<Predicate> conditions = new ArrayList<>(onLeft && onRight ? sameKeys(left, right) : List.of());
        if (node instanceof ConditionalJoinNode) {
            conditions.add(Substitution.byPosition(correlated, keys).in(condition));
        }
        RelNode join = conditions.isEmpty()
                ? node.withInputs(left.relation(), right.relation())
                : ConditionalJoinNode.of(
                        inner ? Kind.THETA_JOIN : node.kind(),
                        left.relation(),
                        Predicates.and(conditions),
                        right.relation(),
                        node.location());
        if (node.kind() != Kind.FULL_OUTER_JOIN) {
            return new Keyed(join, keys);
        }
        List<Column> merged = fresh(keys);
        List<Operand> either = Lists.zip(Terms.read(left.keys()), Terms.read(right.keys()), Terms::coalesce);
        return new Keyed(
                Terms.handingOn(node.heading(), new ProjectionNode(either, merged, join, node.location()), join),
                merged);
    }

    private Keyed combined(SetOperationNode node) {
        List<RelNode> branches = Lists.map(node.children(), branch -> {
            Keyed rows = push(branch);
            return new ProjectionNode(
                    Terms.read(Lists.concat(branch.heading(), rows.keys())),
                    Lists.concat(branch.heading(), fresh(correlated)),
                    rows.relation(),
                    branch.location());
        });
        List<Column> keys = fresh(correlated);
        return new Keyed(
                SetOperationNode.of(
                        node.kind(),
                        branches.get(0),
                        branches.get(1),
                        Lists.concat(node.declaredColumns(), keys),
                        node.location()),
                keys);
    }

    private RelNode asUnion(ValuesNode values) {
        SourceLocation at = values.location();
        RelNode union = null;
        for (int i = values.rowCount() - 1; i >= 0; i--) {
            List<Column> columns = i == 0 ? values.declaredColumns() : fresh(values.declaredColumns());
            RelNode row = new ProjectionNode(
                    values.row(i),
                    union == null ? columns : fresh(columns),
                    new ValuesNode(List.of(), 1, List.of(), at),
                    at);
            union = union == null ? row : new UnionAllNode(row, union, columns, at);
        }
        return Objects.requireNonNull(union);
    }

    private Keyed with(WithNode node) {
        if (isDependent(node.definition())) {
            throw notForEachKey(node);
        }
        Keyed body = push(node.body());
        if (domain != null && domain.readsAWith()) {
            throw new Stuck(() -> "its WITH query may hide one that the outer rows read");
        }
        return new Keyed(node.withInputs(node.definition(), body.relation()), body.keys(), body.order());
    }

    List<Column> fresh(List<Column> columns) {
        return Lists.map(columns, unnester.scope.columns()::copy);
    }
}
