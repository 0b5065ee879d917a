package com.darkcollective.relix.optimizer.internal.eliminate;

import com.darkcollective.relix.analysis.JoinSides;
import com.darkcollective.relix.analysis.typing.Rollup;
import com.darkcollective.relix.ast.Column;
import com.darkcollective.relix.ast.Kind;
import com.darkcollective.relix.ast.KindSet;
import com.darkcollective.relix.ast.Operand;
import com.darkcollective.relix.ast.RelNode;
import com.darkcollective.relix.ast.Subquery;
import com.darkcollective.relix.ast.internal.Groupings;
import com.darkcollective.relix.ast.internal.InputFact;
import com.darkcollective.relix.ast.internal.Interruption;
import com.darkcollective.relix.ast.internal.Lists;
import com.darkcollective.relix.ast.internal.Projections;
import com.darkcollective.relix.ast.internal.RelOperator;
import com.darkcollective.relix.ast.internal.Subqueries;
import com.darkcollective.relix.ast.operand.AggregateCall;
import com.darkcollective.relix.ast.operand.ScalarSubquery;
import com.darkcollective.relix.ast.predicate.ExistsPredicate;
import com.darkcollective.relix.ast.relation.AggregationNode;
import com.darkcollective.relix.ast.relation.AntiJoinNode;
import com.darkcollective.relix.ast.relation.BinaryNode;
import com.darkcollective.relix.ast.relation.ComputingNode;
import com.darkcollective.relix.ast.relation.ConditionalJoinNode;
import com.darkcollective.relix.ast.relation.DistinctNode;
import com.darkcollective.relix.ast.relation.DistinctOnNode;
import com.darkcollective.relix.ast.relation.LimitWithTiesNode;
import com.darkcollective.relix.ast.relation.NameJoinNode;
import com.darkcollective.relix.ast.relation.ProjectionNode;
import com.darkcollective.relix.ast.relation.RenameNode;
import com.darkcollective.relix.ast.relation.SelectionNode;
import com.darkcollective.relix.ast.relation.SemiJoinNode;
import com.darkcollective.relix.ast.relation.SortNode;
import com.darkcollective.relix.ast.relation.UnaryNode;
import com.darkcollective.relix.optimizer.OptimizationCode;
import com.darkcollective.relix.optimizer.internal.driver.RuleScope;
import com.darkcollective.relix.optimizer.internal.trace.Brief;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * One descent, which carries what is read above and whether duplicates are. An item of a π or a ρ that nothing reads
 * reads nothing itself, so a wide view keeps no join alive. Such items go when anything beneath them does.
 */
final class Eliminator {
    static final KindSet JOINS = KindSet.of(
            Kind.THETA_JOIN,
            Kind.PRODUCT,
            Kind.LEFT_OUTER_JOIN,
            Kind.RIGHT_OUTER_JOIN,
            Kind.SEMI_JOIN,
            Kind.ANTI_JOIN,
            Kind.EXISTS,
            Kind.QUANTIFIED);
    private static final KindSet INNER_JOINS = KindSet.of(Kind.THETA_JOIN, Kind.PRODUCT);
    private static final KindSet OUTER_JOINS = KindSet.of(Kind.LEFT_OUTER_JOIN, Kind.RIGHT_OUTER_JOIN);
    private static final KindSet KEYED = KindSet.of(Kind.AGGREGATION, Kind.DISTINCT, Kind.SORT);

    /** The heading of a larger optional input is not listed, which keeps a chain of them linear. */
    private static final int LARGEST_OPTIONAL = 5_000;

    private final RuleScope scope;
    private final ReferenceFinder references;
    private final ParentLookups lookups;
    private final @Nullable DependentKeys keys;
    private final Reads reads = new Reads();
    private final boolean hasLimit;

    Eliminator(RelNode plan, RuleScope scope, ReferenceFinder references, boolean shortensKeys) {
        this.scope = scope;
        this.hasLimit = plan.contains(Kind.LIMIT) || plan.contains(Kind.LIMIT_WITH_TIES);
        this.references = references;
        this.lookups = new ParentLookups(references);
        this.keys = shortensKeys ? new DependentKeys(scope, new Origins(plan, RelNode::declaredColumns), reads) : null;
    }

    RelNode rewrite(RelNode plan) {
        return whole(plan, true, false);
    }

    private boolean mayChange(RelNode node) {
        Interruption.checkAt(node);
        return node.containsAny(references.isEmpty() ? OUTER_JOINS : JOINS)
                || (keys != null && node.containsAny(KEYED));
    }

    private RelNode whole(RelNode relation, boolean duplicates, boolean sought) {
        if (!mayChange(relation)) {
            return relation;
        }
        for (Column column : relation.heading()) {
            reads.add(column, sought);
        }
        return visit(relation, null, duplicates);
    }

    private RelNode visit(RelNode original, @Nullable RelNode above, boolean duplicates) {
        if (!mayChange(original)) {
            return original;
        }
        RelNode reduced = reduce(original, above, duplicates);
        if (reduced != original) {
            return visit(reduced, above, duplicates);
        }
        if (Projections.isProjection(original)) {
            return projection((ComputingNode) original, duplicates);
        }
        RelNode node = Subqueries.standIn(original) ? original.mapExpressions(this::inSubqueries) : original;
        if (node instanceof UnaryNode last && !mayChange(last.input())) {
            return node; // What it reads from further out, the holder of its subquery notes.
        }
        for (int i = 0; i < node.expressions().size(); i++) {
            reads.add(node.expressions().get(i), seeks(node, i));
        }
        if (node instanceof BinaryNode binary) {
            if (node.kind() == Kind.LATERAL_JOIN) {
                binary.right().freeColumns().forEach(column -> reads.add(column, true));
            }
            if (node instanceof NameJoinNode) {
                return node.mapChildren(input -> whole(input, true, true));
            }
            RelNode right = input(node, binary.right(), duplicates);
            return binary.withInputs(input(node, binary.left(), duplicates), right);
        }
        return node instanceof UnaryNode unary ? unary.withInput(input(node, unary.input(), duplicates)) : node;
    }

    private RelNode input(RelNode node, RelNode input, boolean duplicates) {
        if (!mayChange(input)) {
            return input;
        }
        boolean counted = countsDuplicates(node, input, duplicates);
        return RelOperator.on(node, input, InputFact.READS_WHOLE_ROWS)
                        || RelOperator.on(node, input, InputFact.POSITIONAL)
                ? whole(input, counted, node.kind() != Kind.DISTINCT)
                : visit(input, node, counted);
    }

    /** The copies that an outer join makes are the very same, so only a count or a volatile call can tell of them. */
    private static boolean countsDuplicates(RelNode node, RelNode input, boolean above) {
        if (Lists.any(node.expressions(), Operand::isVolatile)) {
            return true;
        }
        if (node instanceof AggregationNode) {
            return Lists.any(
                    node.expressions(),
                    item -> item instanceof AggregateCall call
                            && !(call.isDistinct() || Rollup.isExtreme(call) || Groupings.isGrouping(call)));
        }
        return !RelOperator.on(node, input, InputFact.IGNORES_DUPLICATES)
                && (above || !RelOperator.on(node, input, InputFact.ROW_WISE));
    }

    private RelNode projection(ComputingNode node, boolean duplicates) {
        List<Operand> items = new ArrayList<>(node.expressions().size());
        List<Column> columns = new ArrayList<>(node.expressions().size());
        boolean changed = false;
        for (int i = 0; i < node.expressions().size(); i++) {
            if (reads.has(node.declaredColumns().get(i))) {
                Operand item = inSubqueries(node.expressions().get(i));
                reads.add(item, seeks(node, i));
                changed |= item != node.expressions().get(i);
                items.add(item);
                columns.add(node.declaredColumns().get(i));
            }
        }
        RelNode input = input(node, node.input(), duplicates);
        if (!changed && input == node.input()) {
            return node;
        }
        return node instanceof RenameNode
                        && columns.size() == node.declaredColumns().size()
                ? node.withInput(input)
                : new ProjectionNode(items, columns, input, node.location());
    }

    private boolean seeks(RelNode node, int position) {
        return node instanceof ComputingNode
                ? reads.seeks(node.declaredColumns().get(position))
                        || (node.expressions().get(position) instanceof AggregateCall call && Rollup.isExtreme(call))
                : node.kind() != Kind.SORT || hasLimit;
    }

    private Operand inSubqueries(Operand expression) {
        if (!expression.containsAny(KindSet.SUBQUERIES)) {
            return expression;
        }
        Operand current = expression.mapOperands(this::inSubqueries);
        if (!(current instanceof Subquery subquery)) {
            return current;
        }
        return subquery.withRelation(
                current instanceof ExistsPredicate
                        ? visit(subquery.relation(), null, false)
                        : whole(subquery.relation(), current instanceof ScalarSubquery, true));
    }

    private RelNode reduce(RelNode node, @Nullable RelNode above, boolean duplicates) {
        if (!references.isEmpty()) {
            RelNode reduced = alongReferences(node, above);
            if (reduced != node) {
                return reduced;
            }
        }
        return switch (node.kind()) {
            case LEFT_OUTER_JOIN, RIGHT_OUTER_JOIN -> outerJoin((ConditionalJoinNode) node, duplicates);
            case AGGREGATION -> keys == null ? node : keys.grouping((AggregationNode) node);
            case DISTINCT -> keys == null ? node : keys.distinct((DistinctNode) node);
            // SQL ties the keys of these two to those of the ORDER BY.
            case SORT ->
                keys == null || above instanceof DistinctOnNode || above instanceof LimitWithTiesNode
                        ? node
                        : keys.sort((SortNode) node);
            default -> node;
        };
    }

    private RelNode alongReferences(RelNode node, @Nullable RelNode above) {
        if (node instanceof SemiJoinNode || node instanceof AntiJoinNode) {
            return lookups.semiJoin((ConditionalJoinNode) node);
        }
        boolean startsRegion = InnerJoins.belongs(node)
                && (above == null || !InnerJoins.belongs(above))
                && node.containsAny(INNER_JOINS);
        RelNode reduced = startsRegion ? InnerJoins.reduce(node, reads, references) : node;
        return reduced == node
                        && (node instanceof SelectionNode || node instanceof ProjectionNode)
                        && Subqueries.standIn(node)
                ? lookups.subqueries((UnaryNode) node)
                : reduced;
    }

    /** One on a key is pruning's to drop, unless what its condition reads may be keeping an inner join alive. */
    private RelNode outerJoin(ConditionalJoinNode join, boolean duplicates) {
        RelNode kept = join.padsRight() ? join.left() : join.right();
        RelNode optional = join.padsRight() ? join.right() : join.left();
        if (optional.size() > LARGEST_OPTIONAL) {
            return join;
        }
        if (Lists.any(optional.heading(), reads::has)) {
            return lookups.outerJoin(join, kept, optional, reads);
        }
        boolean frees = references.hasForeignKeys() && kept.containsAny(INNER_JOINS);
        if (duplicates && !frees) {
            return join;
        }
        boolean onKey = scope.properties()
                .matchesAtMostOnce(join, join.padsRight() ? JoinSides.Side.RIGHT : JoinSides.Side.LEFT);
        OptimizationCode code = onKey ? OptimizationCode.JOIN_006 : OptimizationCode.JOIN_011;
        if (!(onKey ? frees : !duplicates)
                || !scope.trace().isOn(code)
                || !scope.trace().admits(code, join, () -> null, null)) {
            return join;
        }
        scope.trace()
                .fired(
                        code,
                        join,
                        () -> "dropped " + Brief.of(join) + " " + Brief.of(optional) + ": "
                                + (onKey
                                        ? "it is on a key, and nothing reads it"
                                        : "nothing reads it, or counts duplicates"));
        return kept;
    }
}
