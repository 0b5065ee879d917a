package com.darkcollective.relix.analysis.estimate;

import com.darkcollective.relix.analysis.property.RowNumbers;
import com.darkcollective.relix.ast.Column;
import com.darkcollective.relix.ast.Name;
import com.darkcollective.relix.ast.Operand;
import com.darkcollective.relix.ast.Predicate;
import com.darkcollective.relix.ast.Predicates;
import com.darkcollective.relix.ast.RelNode;
import com.darkcollective.relix.ast.internal.Lists;
import com.darkcollective.relix.ast.internal.Parts;
import com.darkcollective.relix.ast.internal.RelOperator;
import com.darkcollective.relix.ast.internal.Subqueries;
import com.darkcollective.relix.ast.operand.LiteralOperand;
import com.darkcollective.relix.ast.operand.WindowCall;
import com.darkcollective.relix.ast.relation.AggregationNode;
import com.darkcollective.relix.ast.relation.BinaryNode;
import com.darkcollective.relix.ast.relation.ComputingNode;
import com.darkcollective.relix.ast.relation.ConditionalJoinNode;
import com.darkcollective.relix.ast.relation.DistinctOnNode;
import com.darkcollective.relix.ast.relation.JoinNode;
import com.darkcollective.relix.ast.relation.LeafNode;
import com.darkcollective.relix.ast.relation.LimitNode;
import com.darkcollective.relix.ast.relation.LimitWithTiesNode;
import com.darkcollective.relix.ast.relation.ProductNode;
import com.darkcollective.relix.ast.relation.RecursionNode;
import com.darkcollective.relix.ast.relation.RelationNode;
import com.darkcollective.relix.ast.relation.SampleNode;
import com.darkcollective.relix.ast.relation.SelectionNode;
import com.darkcollective.relix.ast.relation.SetOperationNode;
import com.darkcollective.relix.ast.relation.ThetaJoinNode;
import com.darkcollective.relix.ast.relation.UnaryNode;
import com.darkcollective.relix.ast.relation.ValuesNode;
import com.darkcollective.relix.ast.relation.WindowNode;
import com.darkcollective.relix.ast.relation.WithNode;
import com.darkcollective.relix.ast.relation.WithReferenceNode;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Map;
import java.util.OptionalDouble;
import java.util.OptionalLong;
import java.util.Set;
import java.util.function.Function;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** Derives the estimate of each operator from those of its inputs, once for each node. */
public final class RowEstimation {
    /** Estimates from elsewhere: the rows of the inner join of some inputs, if they are known. */
    @FunctionalInterface
    public interface Supplied {
        OptionalDouble rows(List<RelNode> inputs, List<Predicate> conditions);
    }

    private static final long ROWS_OF_A_TABLE = 1000;
    private static final long ROWS_OF_A_SET = 100;

    /** How many rows are taken to refer to each row of another table, and how many steps a recursion to take. */
    private static final long SEVERAL = 10;

    /** How far down to look for the first table, so that asking about every operator of a plan stays linear. */
    private static final int GLANCE = 100;

    private record Definition(Estimate estimate, List<Column> heading) {}

    private final java.util.function.Predicate<RelNode> hasAtMostOneRow;
    private final Function<RelationNode, Estimate> scans;
    private final @Nullable Supplied supplied;
    private final Selectivity selectivity = new Selectivity(this::estimate);
    private final IdentityHashMap<RelNode, Estimate> derived = new IdentityHashMap<>();

    /** A definition stays here after its WITH, for the sake of a rewritten part of the body that is asked about alone. */
    private final Map<String, Definition> definitions = new HashMap<>();

    private RowEstimation(
            java.util.function.Predicate<RelNode> hasAtMostOneRow,
            Function<RelationNode, Estimate> scans,
            @Nullable Supplied supplied) {
        this.hasAtMostOneRow = hasAtMostOneRow;
        this.scans = scans;
        this.supplied = supplied;
    }

    public static RowEstimation fromStatistics(
            java.util.function.Predicate<RelNode> hasAtMostOneRow, @Nullable Supplied supplied) {
        Scans scans = new Scans();
        return new RowEstimation(hasAtMostOneRow, scan -> measured(scan, scans, supplied), supplied);
    }

    /** One that is told the size of each scan. */
    public static RowEstimation fromSizes(
            java.util.function.Predicate<RelNode> hasAtMostOneRow, Function<RelationNode, RowEstimate> sizes) {
        Scans scans = new Scans();
        return new RowEstimation(hasAtMostOneRow, scan -> scans.of(scan, sizes.apply(scan), true), null);
    }

    /** A supplied size stands for a missing count, so that a key has as many values as that and not as the guess. */
    private static Estimate measured(RelationNode scan, Scans scans, @Nullable Supplied supplied) {
        OptionalLong rows = scan.table().statistics().rows();
        double given =
                rows.isPresent() || supplied == null ? -1 : ask(supplied, scan).orElse(-1);
        if (given >= 0) {
            return scans.of(scan, RowEstimate.of((long) given), true);
        }
        long guess = scan.table().foreignKeys().isEmpty() ? ROWS_OF_A_TABLE : SEVERAL * ROWS_OF_A_TABLE;
        return scans.of(scan, RowEstimate.of(rows.orElse(guess)), rows.isPresent());
    }

    public RowEstimate of(RelNode relation) {
        Estimate estimate = estimate(relation);
        return new RowEstimate(estimate.rows(), estimate.unfiltered());
    }

    public boolean isMeasured(RelNode relation) {
        return !(supplied == null && startsUncounted(relation))
                && estimate(relation).isMeasured();
    }

    /** Whether the first table has no count. A plan with no statistics is told so without any estimate being made. */
    private boolean startsUncounted(RelNode relation) {
        RelNode node = relation;
        boolean underWith = false;
        for (int steps = 0; steps < GLANCE && !(node instanceof LeafNode); steps++) {
            underWith |= node instanceof WithNode;
            node = node instanceof UnaryNode unary
                    ? unary.input()
                    : node instanceof WithNode with ? with.body() : ((BinaryNode) node).left();
        }
        return node instanceof WithReferenceNode read
                ? !underWith && !definitions.containsKey(read.name().folded())
                : isUncountedScan(node);
    }

    /** Whether a whole plan reads nothing but tables that have no count, and WITH queries over those. */
    public static boolean isUncounted(RelNode node) {
        boolean inputs;
        if (node instanceof UnaryNode unary) {
            inputs = isUncounted(unary.input());
        } else if (node instanceof BinaryNode binary) {
            inputs = isUncounted(binary.left()) && isUncounted(binary.right());
        } else {
            inputs = node instanceof WithReferenceNode || isUncountedScan(node);
        }
        return inputs && (!Subqueries.standIn(node) || Lists.all(Subqueries.of(node), RowEstimation::isUncounted));
    }

    private static boolean isUncountedScan(RelNode node) {
        return node instanceof RelationNode scan
                && scan.table().statistics().rows().isEmpty();
    }

    public boolean isMeasured(RelNode relation, Column column) {
        return isMeasured(relation) && estimate(relation).of(column).isMeasured();
    }

    public double distinct(RelNode relation, List<? extends Operand> values) {
        return Groups.of(estimate(relation), values);
    }

    public double selectivity(RelNode relation, Predicate condition) {
        return selectivity.of(condition, estimate(relation));
    }

    public JoinModel joins(List<RelNode> inputs, List<Predicate> conjuncts) {
        return new JoinModel(inputs, Lists.map(inputs, this::estimate), conjuncts, selectivity, supplied);
    }

    private Estimate estimate(RelNode node) {
        Estimate estimate = derived.get(node);
        if (estimate == null) {
            estimate = derive(node);
            double given = supplied == null ? -1 : ask(supplied, node).orElse(-1);
            estimate = given >= 0 ? estimate.resized(given).measured(true) : estimate;
            derived.put(node, estimate);
        }
        return estimate;
    }

    private static OptionalDouble ask(Supplied supplied, RelNode node) {
        return node instanceof ThetaJoinNode || node instanceof ProductNode
                ? supplied.rows(node.children(), conjuncts((JoinNode) node))
                : supplied.rows(List.of(node), List.of());
    }

    private Estimate derive(RelNode node) {
        return switch (RelOperator.of(node)) {
            case RELATION -> scans.apply((RelationNode) node);
            case VIEW, RELATION_FUNCTION_CALL ->
                SetOperations.renamed(ofFirst(node), Parts.inputs(node).get(0).heading(), node.declaredColumns());
            case FUNCTION_SCAN -> SetOperations.unknown(node.declaredColumns(), ROWS_OF_A_SET, true);
            case VALUES -> listed((ValuesNode) node);
            case PROJECT_SET -> ofFirst(node).times(SetOperations.unknown(node.declaredColumns(), ROWS_OF_A_SET, true));
            case SELECTION -> filtered((SelectionNode) node);
            case PROJECTION, RENAME, WINDOW -> computed((ComputingNode) node);
            case AGGREGATION -> Groups.grouped((AggregationNode) node, ofFirst(node));
            case DISTINCT -> Groups.distinct(ofFirst(node), node.heading());
            case DISTINCT_ON -> ofFirst(node).resized(Groups.of(ofFirst(node), ((DistinctOnNode) node).keys()));
            case LIMIT -> limited(ofFirst(node), ((LimitNode) node).offset(), ((LimitNode) node).count());
            case LIMIT_WITH_TIES ->
                limited(ofFirst(node), ((LimitWithTiesNode) node).offset(), ((LimitWithTiesNode) node).count());
            case SAMPLE -> ofFirst(node).resized(ofFirst(node).rows() * ((SampleNode) node).fraction());
            // Binding has left no statistics of columns on the scans beneath a barrier.
            case SORT, LOCK, BARRIER -> ofFirst(node);
            // A column from elsewhere stands for one value, so the right input of a lateral join is counted for one
            // row.
            case PRODUCT, LATERAL_JOIN -> ofFirst(node).times(ofRight(node));
            case THETA_JOIN, NATURAL_JOIN, COMPOSITION ->
                paired((JoinNode) node).inner();
            case LEFT_OUTER_JOIN -> paired((JoinNode) node).outer(true, false);
            case RIGHT_OUTER_JOIN -> paired((JoinNode) node).outer(false, true);
            case FULL_OUTER_JOIN -> paired((JoinNode) node).outer(true, true);
            case SEMI_JOIN -> paired((JoinNode) node).semi();
            case ANTI_JOIN -> paired((JoinNode) node).anti();
            case DIVISION -> divided(ofFirst(node), ofRight(node));
            case UNION,
                    UNION_ALL,
                    OUTER_UNION,
                    SYMMETRIC_DIFFERENCE,
                    INTERSECTION,
                    INTERSECTION_ALL,
                    DIFFERENCE,
                    DIFFERENCE_ALL -> SetOperations.of((SetOperationNode) node, ofFirst(node), ofRight(node));
            case WITH -> ofRightUnder((BinaryNode) node, ((WithNode) node).name());
            case RECURSION -> recursive((RecursionNode) node);
            case WITH_REFERENCE -> referenced((WithReferenceNode) node);
        };
    }

    private Estimate ofFirst(RelNode node) {
        return estimate(Parts.inputs(node).get(0));
    }

    private Estimate ofRight(RelNode node) {
        return estimate(((BinaryNode) node).right());
    }

    private Estimate filtered(SelectionNode node) {
        Estimate passed = selectivity
                .filter(ofFirst(node), Predicates.conjuncts(node.predicate()))
                .rows();
        if (node.input() instanceof WindowNode window) {
            passed = numbered(node.predicate(), window, passed);
        }
        return passed.rows() > 1 && hasAtMostOneRow.test(node) ? passed.resized(1) : passed;
    }

    /** A bound on a row number keeps so many rows of each partition, whatever share of the input that is. */
    private Estimate numbered(Predicate filter, WindowNode window, Estimate otherwise) {
        Estimate input = estimate(window);
        for (int i = 0; i < window.expressions().size(); i++) {
            long last = RowNumbers.last(filter, window, i);
            if (last < Long.MAX_VALUE) {
                Column number = window.declaredColumns().get(i);
                List<Predicate> others = new ArrayList<>(Predicates.conjuncts(filter));
                long each = Lists.any(others, part -> RowNumbers.fixes(part, number)) ? 1 : last;
                others.removeIf(part -> part.freeColumns().equals(Set.of(number)));
                double partitions =
                        Groups.of(input, ((WindowCall) window.expressions().get(i)).partitionBy());
                Estimate rest = selectivity.filter(input, others).rows();
                return rest.resized(rest.rows() * Math.min(1, partitions * each / input.rows()));
            }
        }
        return otherwise;
    }

    private Estimate computed(ComputingNode node) {
        Estimate input = ofFirst(node);
        ColumnEstimates columns = input.columns();
        for (int i = 0; i < node.declaredColumns().size(); i++) {
            Column column = node.declaredColumns().get(i);
            Operand item = node.expressions().get(i);
            Column read = input.columnOf(item);
            columns = read == null ? columns.with(column, input.of(item)) : columns.withAlias(column, read);
        }
        return input.with(columns);
    }

    private static Estimate limited(Estimate input, Operand offset, Operand count) {
        Point skipped = Point.ofConstant(offset);
        Point taken = Point.ofConstant(count);
        double rows = input.rows() - (skipped == null ? 0 : Math.max(0, skipped.number()));
        return input.resized(taken == null ? rows : Math.min(rows, taken.number()));
    }

    private static Estimate divided(Estimate dividend, Estimate divisor) {
        return dividend.resized(dividend.rows() / divisor.rows())
                .measured(dividend.isMeasured() && divisor.isMeasured());
    }

    private Pairing paired(JoinNode join) {
        return new Pairing(ofFirst(join), ofRight(join), conjuncts(join), selectivity);
    }

    private static List<Predicate> conjuncts(JoinNode join) {
        return join instanceof ConditionalJoinNode conditional
                ? Predicates.conjuncts(conditional.condition())
                : Lists.map(join.expressions(), Predicates::of);
    }

    /** The right input, in which a name stands for the left. */
    private Estimate ofRightUnder(BinaryNode node, Name name) {
        Definition hidden = definitions.put(
                name.folded(), new Definition(ofFirst(node), node.left().heading()));
        Estimate body = ofRight(node);
        if (hidden != null) {
            definitions.put(name.folded(), hidden);
        }
        return body;
    }

    private Estimate recursive(RecursionNode node) {
        Estimate seed = ofFirst(node);
        Estimate step = ofRightUnder(node, node.name());
        return SetOperations.unknown(
                node.declaredColumns(), seed.rows() + SEVERAL * step.rows(), seed.isMeasured() && step.isMeasured());
    }

    private Estimate referenced(WithReferenceNode node) {
        Definition definition = definitions.get(node.name().folded());
        if (definition == null) {
            return SetOperations.unknown(node.declaredColumns(), ROWS_OF_A_TABLE, false);
        }
        Estimate copy = SetOperations.renamed(definition.estimate, definition.heading, node.declaredColumns());
        // Each reference is a table of its own, even beside another to the same definition.
        ColumnEstimates columns = ColumnEstimates.NONE;
        for (Column column : node.declaredColumns()) {
            ColumnEstimate estimate = copy.of(column);
            double rows = Math.max(copy.rows(), estimate.domain());
            columns = columns.with(column, estimate.from(new Origin(node, rows, column)));
        }
        return copy.with(columns);
    }

    /** Rows that are written out can be counted. */
    private static Estimate listed(ValuesNode node) {
        double rows = Figures.count(node.rowCount());
        ColumnEstimates columns = ColumnEstimates.NONE;
        for (int i = 0; i < node.declaredColumns().size(); i++) {
            int position = i;
            columns = columns.withDeferred(node.declaredColumns().get(i), () -> {
                List<Operand> cells = IntStream.range(0, node.rowCount())
                        .mapToObj(row -> node.row(row).get(position))
                        .filter(cell -> !(cell instanceof LiteralOperand literal && literal.isNull()))
                        .toList();
                return cells.isEmpty()
                        ? ColumnEstimate.unknown(rows)
                        : ColumnEstimate.of(Set.copyOf(cells).size(), rows, 1 - cells.size() / rows, true);
            });
        }
        return new Estimate(rows, rows, true, columns);
    }
}
