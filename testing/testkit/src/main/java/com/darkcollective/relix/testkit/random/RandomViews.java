package com.darkcollective.relix.testkit.random;

import static com.darkcollective.relix.ast.source.SourceLocation.NONE;
import static com.darkcollective.relix.testkit.random.Dice.weight;

import com.darkcollective.relix.analysis.Binder;
import com.darkcollective.relix.analysis.SymbolTable;
import com.darkcollective.relix.analysis.function.builtin.Aggregates;
import com.darkcollective.relix.analysis.typing.Rollup;
import com.darkcollective.relix.ast.Column;
import com.darkcollective.relix.ast.Kind;
import com.darkcollective.relix.ast.KindSet;
import com.darkcollective.relix.ast.Name;
import com.darkcollective.relix.ast.Operand;
import com.darkcollective.relix.ast.Predicate;
import com.darkcollective.relix.ast.Predicates;
import com.darkcollective.relix.ast.RelNode;
import com.darkcollective.relix.ast.RelationName;
import com.darkcollective.relix.ast.Trees;
import com.darkcollective.relix.ast.TypeKind;
import com.darkcollective.relix.ast.internal.Lists;
import com.darkcollective.relix.ast.operand.AggregateCall;
import com.darkcollective.relix.ast.operand.AttributeOperand;
import com.darkcollective.relix.ast.predicate.ComparisonOperator;
import com.darkcollective.relix.ast.predicate.NullPredicate;
import com.darkcollective.relix.ast.relation.AggregationNode;
import com.darkcollective.relix.ast.relation.DistinctNode;
import com.darkcollective.relix.ast.relation.ProjectionNode;
import com.darkcollective.relix.ast.relation.SelectionNode;
import com.darkcollective.relix.ast.script.Table;
import com.darkcollective.relix.ast.script.TableColumn;
import java.util.ArrayList;
import java.util.Collection;
import java.util.Comparator;
import java.util.HashSet;
import java.util.List;
import java.util.Set;

/** Materialized views that are made of a plan's own parts: the part itself, one that holds more, and near misses. */
public final class RandomViews {
    private static final Set<Kind> MATCHABLE = Set.of(
            Kind.SELECTION, Kind.PROJECTION, Kind.THETA_JOIN, Kind.AGGREGATION, Kind.DISTINCT, Kind.LEFT_OUTER_JOIN);

    /** What would give a view no meaning outside the plan, or more than one. */
    private static final KindSet UNFIT = KindSet.of(
            Kind.PARAMETER,
            Kind.WITH_REFERENCE,
            Kind.LIMIT,
            Kind.SAMPLE,
            Kind.WINDOW,
            Kind.DISTINCT_ON,
            Kind.LIMIT_WITH_TIES,
            Kind.LOCK);

    private static final int LARGEST = 120;

    private final Dice dice;

    private RandomViews(long seed) {
        dice = new Dice(seed);
    }

    /** Up to three, with no rows yet, for a plan that is bound against these symbols. */
    public static List<Table> of(RelNode plan, SymbolTable symbols, long seed) {
        RandomViews maker = new RandomViews(seed);
        List<RelNode> parts =
                Trees.operators(plan).stream().filter(RandomViews::isFit).toList();
        List<RelNode> groupings =
                parts.stream().filter(AggregationNode.class::isInstance).toList();
        List<Table> views = new ArrayList<>();
        for (int count = parts.isEmpty() ? 0 : maker.dice.between(1, 3); count > 0; count--) {
            RelNode part = maker.dice.pick(!groupings.isEmpty() && maker.dice.chance(70) ? groupings : parts);
            RelNode query = Binder.bind(
                            part instanceof AggregationNode grouping ? maker.groups(grouping) : maker.rows(part),
                            symbols)
                    .plan();
            List<TableColumn> columns = new ArrayList<>();
            query.heading()
                    .forEach(
                            column -> columns.add(new TableColumn(Name.of("c" + columns.size()), column.type(), true)));
            if (!columns.isEmpty()
                    && !Lists.any(columns, column -> column.type().kind() == TypeKind.NULL)) {
                views.add(new Table(RelationName.of("stored" + count), columns, NONE).materializing(query));
            }
        }
        return views;
    }

    private static boolean isFit(RelNode part) {
        if (!MATCHABLE.contains(part.kind())
                || !part.contains(Kind.RELATION)
                || part.containsAny(UNFIT)
                || part.isVolatile()
                || part.size() > LARGEST) {
            return false;
        }
        Set<Column> defined = new HashSet<>();
        Trees.operators(part).forEach(node -> defined.addAll(node.declaredColumns()));
        return Lists.all(
                Trees.nodes(part), node -> !(node instanceof AttributeOperand read) || defined.contains(read.column()));
    }

    private RelNode rows(RelNode part) {
        RelNode rows = loosened(part, new ArrayList<>());
        return dice.chance(20) ? ProjectionNode.keeping(dice.some(rows.heading(), 1, 5), rows) : rows;
    }

    /** The same aggregates, or their parts, of groups that are as fine or finer. Now and then an item is missing. */
    private RelNode groups(AggregationNode grouping) {
        List<Column> needed = new ArrayList<>();
        RelNode input = loosened(grouping.input(), needed);
        needed.addAll(dice.some(input.heading(), 0, 1));
        List<Operand> items = new ArrayList<>();
        for (Operand item : grouping.expressions()) {
            if (!(item instanceof AggregateCall call)) {
                items.addAll(dice.chance(50) ? List.of(item) : reads(item.freeColumns()));
            } else if (call.function() != Aggregates.GROUPING) {
                items.addAll(Rollup.splits(call) && dice.chance(85) ? Rollup.parts(call) : List.of(call));
            }
        }
        items.addAll(reads(needed));
        if (!items.isEmpty() && dice.chance(12)) {
            items.remove(dice.between(0, items.size() - 1));
        }
        items.add(Build.aggregate("COUNT"));
        List<Operand> distinct = items.stream().distinct().toList();
        return new AggregationNode(
                distinct, Lists.map(distinct, item -> Column.named(null, Name.of("item"))), List.of(), input, NONE);
    }

    /** A relation without some of its last conditions, whose columns are noted. Now and then it lacks rows instead. */
    private RelNode loosened(RelNode relation, List<Column> tested) {
        if (relation instanceof SelectionNode filter) {
            RelNode input = loosened(filter.input(), tested);
            List<Predicate> kept = new ArrayList<>();
            for (Predicate conjunct : Predicates.conjuncts(filter.predicate())) {
                if (dice.chance(50)) {
                    kept.add(conjunct);
                } else {
                    tested.addAll(conjunct.freeColumns());
                }
            }
            return kept.isEmpty() ? input : new SelectionNode(Predicates.and(kept), input, NONE);
        }
        if (relation.heading().isEmpty() || dice.chance(85)) {
            return relation;
        }
        Operand column = new AttributeOperand(dice.pick(relation.heading()), NONE);
        return dice.choose(
                weight(1, () -> new DistinctNode(relation, NONE)),
                weight(1, () -> new SelectionNode(new NullPredicate(column, true, NONE), relation, NONE)),
                weight(
                        column.type().isNumeric() ? 4 : 0,
                        () -> new SelectionNode(
                                Build.compare(
                                        column,
                                        dice.oneOf(ComparisonOperator.values()),
                                        Build.constant(dice.between(0, 2))),
                                relation,
                                NONE)));
    }

    private static List<Operand> reads(Collection<Column> columns) {
        return columns.stream()
                .sorted(Comparator.comparingInt(Column::id))
                .<Operand>map(column -> new AttributeOperand(column, NONE))
                .toList();
    }
}
