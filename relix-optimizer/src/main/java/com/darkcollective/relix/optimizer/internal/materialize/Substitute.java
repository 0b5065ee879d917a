package com.darkcollective.relix.optimizer.internal.materialize;

import com.darkcollective.relix.analysis.Binder;
import com.darkcollective.relix.analysis.function.builtin.Aggregates;
import com.darkcollective.relix.analysis.typing.Decomposition;
import com.darkcollective.relix.analysis.typing.Rollup;
import com.darkcollective.relix.ast.Column;
import com.darkcollective.relix.ast.Kind;
import com.darkcollective.relix.ast.Operand;
import com.darkcollective.relix.ast.Predicate;
import com.darkcollective.relix.ast.Predicates;
import com.darkcollective.relix.ast.RelNode;
import com.darkcollective.relix.ast.RelationName;
import com.darkcollective.relix.ast.internal.Lists;
import com.darkcollective.relix.ast.operand.AggregateCall;
import com.darkcollective.relix.ast.operand.CaseOperand;
import com.darkcollective.relix.ast.operand.LiteralOperand;
import com.darkcollective.relix.ast.relation.AggregationNode;
import com.darkcollective.relix.ast.relation.ConditionalJoinNode;
import com.darkcollective.relix.ast.relation.ProductNode;
import com.darkcollective.relix.ast.relation.ProjectionNode;
import com.darkcollective.relix.ast.relation.RelationNode;
import com.darkcollective.relix.ast.relation.SelectionNode;
import com.darkcollective.relix.ast.script.TableColumn;
import com.darkcollective.relix.ast.source.SourceLocation;
import com.darkcollective.relix.optimizer.internal.driver.RuleScope;
import com.darkcollective.relix.optimizer.internal.precondition.EqualValues;
import com.darkcollective.relix.optimizer.internal.trace.Brief;
import com.darkcollective.relix.optimizer.internal.trace.Reason;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Objects;
import java.util.Set;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** The plan that answers a block from a view that holds its rows: a scan, further joins, a filter, and perhaps a roll-up. */
final class Substitute {
    final MaterializedView view;

    /** The query's inputs that the view stands for, and those that are joined to it. */
    final List<Block.Input> replaced;

    final List<Block.Input> joined = new ArrayList<>();

    /** The query's conjuncts that the view's do not imply, over the view's columns. */
    final List<Predicate> compensation = new ArrayList<>();

    private final Block block;
    private final Demand demand;
    private final RuleScope scope;
    private @Nullable RelationNode scan;
    private @Nullable RelNode plan;
    private @Nullable Reason lack;
    private boolean rollsUp;

    /** @param block the view's, in terms of the query's columns */
    Substitute(MaterializedView view, Block block, List<Block.Input> replaced, Demand demand, RuleScope scope) {
        this.view = view;
        this.block = block;
        this.replaced = replaced;
        this.demand = demand;
        this.scope = scope;
    }

    RelationNode scan() {
        return Objects.requireNonNull(scan);
    }

    RelNode plan() {
        return Objects.requireNonNull(plan);
    }

    boolean rollsUp() {
        return rollsUp;
    }

    /** Makes the {@link #plan}, or says what the view lacks for it. */
    @Nullable
    Reason build() {
        AggregationNode groups = demand.groups;
        if (view.grouped && groups == null) {
            return () -> "it holds groups, and the query needs their rows";
        }
        SourceLocation at = demand.root.location();
        RelationName name = view.table.name();
        // The binder knows whether the view has a row filter of its own.
        if (!(Binder.bind(new RelationNode(name, null, at), scope.symbols()).plan() instanceof RelationNode bound)
                || !bound.table().name().equals(name)
                || !Lists.map(bound.table().columns(), TableColumn::name)
                        .equals(Lists.map(view.table.columns(), TableColumn::name))) {
            return () -> "it has a row filter, or its name stands for another relation";
        }
        scan = new RelationNode(
                name, null, bound.table(), Lists.map(bound.declaredColumns(), scope.columns()::copy), false, at);
        Set<Column> gone = new HashSet<>();
        for (Block.Input input : demand.block.inputs()) {
            if (Lists.any(replaced, other -> other == input)) {
                gone.addAll(input.node().declaredColumns());
            } else {
                joined.add(input);
            }
        }
        Facts facts = new Facts(block.conjuncts(), demand.notNull);
        StoredValues stored = new StoredValues(block, facts, scan, gone);
        RelNode rows = rows(facts, stored);
        plan = groups == null
                ? new ProjectionNode(
                        Lists.map(demand.block.values(), value -> restated(value, stored)), demand.heading, rows, at)
                : grouped(groups, rows, stored);
        Operand missing = stored.missing;
        return missing != null ? () -> "it does not keep " + Brief.of(missing) + ", as the query reads it" : lack;
    }

    /** What may fail comes last and in its order, so it meets no row that it did not. */
    private RelNode rows(Facts facts, StoredValues stored) {
        SourceLocation at = demand.root.location();
        RelNode rows = scan();
        for (Block.Input input : joined) {
            rows = input.isInner() ? new ProductNode(rows, input.node(), at) : rows;
        }
        for (Block.Input input : joined) {
            if (!input.isInner()) {
                rows = ConditionalJoinNode.of(
                        Kind.LEFT_OUTER_JOIN,
                        rows,
                        Predicates.of(restated(Predicates.and(input.lookup()), stored)),
                        input.node(),
                        at);
            }
        }
        List<Predicate> guarded = new ArrayList<>();
        for (Predicate conjunct : demand.block.conjuncts()) {
            if (!facts.imply(conjunct)) {
                (Block.isPlain(conjunct) ? compensation : guarded).add(Predicates.of(restated(conjunct, stored)));
            }
        }
        compensation.addAll(guarded);
        return compensation.isEmpty() ? rows : new SelectionNode(Predicates.and(compensation), rows, at);
    }

    /** A group keeps one spelling of its key, where its rows may have had several. */
    private Operand restated(Operand expression, StoredValues stored) {
        Operand restated = stored.restated(expression);
        if (view.grouped
                && Lists.any(
                        scan().declaredColumns(),
                        key -> key.type().hasDistinguishableEquals()
                                && restated.freeColumns().contains(key))
                && EqualValues.exposes(restated)) {
            lacks(() -> Brief.of(expression) + " can distinguish values that it has put in one group");
        }
        return restated;
    }

    private void lacks(Reason what) {
        lack = Reason.either(lack, what);
    }

    private RelNode grouped(AggregationNode groups, RelNode rows, StoredValues stored) {
        boolean sameGroups = view.grouped
                && hasSameGroups(groups)
                && Lists.all(
                        demand.block.values(),
                        item -> !(item instanceof AggregateCall call)
                                || Rollup.splits(call)
                                || stored.holding(call) != null);
        rollsUp = view.grouped && !sameGroups;
        if (rollsUp && view.keys().isEmpty()) {
            lacks(() -> "it has one row, even where its tables have none");
        }
        List<Operand> items = new ArrayList<>();
        Set<Operand> keys = new HashSet<>();
        for (Operand item : demand.block.values()) {
            if (!(item instanceof AggregateCall call)) {
                Operand key = restated(item, stored);
                items.add(key);
                if (!groups.groupingSets().isEmpty() && (!keys.add(key) || !key.contains(Kind.ATTRIBUTE))) {
                    lacks(() -> "it would make the key " + Brief.of(item)
                            + " of a grouping set a constant, or another key");
                }
            } else if (view.grouped) {
                items.add(sameGroups ? ofOneGroup(call, stored) : call);
            } else {
                items.add(call.mapOperands(stored::restated));
            }
        }
        if (sameGroups) {
            return new ProjectionNode(items, demand.heading, rows, groups.location());
        }
        AggregationNode node =
                new AggregationNode(items, demand.heading, groups.groupingSets(), rows, groups.location());
        return rollsUp
                ? Decomposition.of(
                        node,
                        (column, call) -> rolledUp(call, groups.givesARowForNoInput(), stored),
                        (name, type) -> scope.columns().create(null, name, type))
                : node;
    }

    /** Whether each row of the view that passes the filter is one row of the answer. */
    private boolean hasSameGroups(AggregationNode groups) {
        if (!joined.isEmpty()
                || !groups.groupingSets().isEmpty()
                || groups.isGlobal() != view.keys().isEmpty()) {
            return false;
        }
        List<Operand> wanted = Lists.map(demand.block.values(), demand.facts::canonical);
        return groups.isGlobal()
                ? compensation.isEmpty()
                : Lists.all(
                        block.values()
                                .subList(
                                        view.table.columns().size(),
                                        block.values().size()),
                        key -> wanted.contains(demand.facts.canonical(key)) || demand.facts.fix(key));
    }

    private Operand ofOneGroup(AggregateCall call, StoredValues stored) {
        Operand whole = stored.holding(call);
        if (whole != null) {
            return Rollup.asResultOf(call, whole);
        }
        // The total of one row is that row's value, if the row is sure to be there.
        return unrolled(rolledUp(call, true, stored));
    }

    private Operand unrolled(Operand rolledUp) {
        if (!(rolledUp instanceof AggregateCall total)) {
            return rolledUp.mapOperands(this::unrolled);
        }
        if (Rollup.isAdditive(total) || Rollup.isExtreme(total)) {
            return Rollup.ofOneRow(total);
        }
        lacks(() -> "it does not keep " + Brief.of(total));
        return total;
    }

    private Operand rolledUp(AggregateCall call, boolean mayBeEmpty, StoredValues stored) {
        if (call.is(Aggregates.GROUPING)) {
            return call;
        }
        boolean splits = Rollup.splits(call);
        if (splits && Lists.all(Rollup.parts(call), part -> stored.holding(part) != null)) {
            return Rollup.of(call, part -> Objects.requireNonNull(stored.holding(part)), mayBeEmpty);
        }
        Operand earlier = stored.missing;
        stored.missing = null;
        // The one row of a view with no keys may stand for no rows at all.
        Operand found = view.keys().isEmpty() ? null : fromKeys(call, mayBeEmpty, stored);
        if (found == null || stored.missing != null) {
            lacks(() -> splits
                    ? "it does not keep " + String.join(" and ", Lists.map(Rollup.parts(call), Brief::of))
                    : Brief.of(call) + " cannot be rolled up from finer groups");
        }
        stored.missing = earlier;
        return found == null ? call : found;
    }

    /** An aggregate that the view does not keep, whose filter or whose values are the same throughout each of its groups. */
    private @Nullable Operand fromKeys(AggregateCall written, boolean mayBeEmpty, StoredValues stored) {
        AggregateCall call = withCaseAsFilter(written);
        Operand filter = call.filter();
        if (filter != null && Rollup.splits(call)) {
            Function<AggregateCall, @Nullable Operand> unfiltered =
                    part -> stored.holding(filtered(part, part.arguments(), null));
            if (Lists.all(Rollup.parts(call), part -> unfiltered.apply(part) != null)) {
                Operand test = Predicates.of(restated(filter, stored));
                return Rollup.of(
                        call,
                        part -> {
                            Operand value = Objects.requireNonNull(unfiltered.apply(part));
                            return new CaseOperand(
                                    List.of(test, value, new LiteralOperand(null, value.type(), value.location())),
                                    value.type(),
                                    value.location());
                        },
                        true);
            }
        }
        AggregateCall overKeys = (AggregateCall) written.mapOperands(operand -> restated(operand, stored));
        if (Rollup.isExtreme(written) || (written.isDistinct() && written.is(Aggregates.COUNT))) {
            return overKeys;
        }
        Operand rows = stored.holding(Rollup.countOfRows(written.location()));
        // A sum has the scale of its terms, of which a group keeps only one.
        return rows != null
                        && Rollup.isAdditive(written)
                        && !Lists.any(
                                scan().declaredColumns(),
                                key -> key.type().hasDistinguishableEquals()
                                        && overKeys.freeColumns().contains(key))
                ? Rollup.weighted(overKeys, rows, mayBeEmpty)
                : null;
    }

    /** An aggregate that splits skips NULLs, so one of {@code CASE WHEN p THEN x END} is one of x, filtered by p. */
    private static AggregateCall withCaseAsFilter(AggregateCall call) {
        return call.filter() == null
                        && call.arguments().size() == 1
                        && call.arguments().get(0) instanceof CaseOperand choice
                        && choice.branches() == 1
                        && choice.otherwise() instanceof LiteralOperand otherwise
                        && otherwise.isNull()
                        && Rollup.splits(call)
                ? filtered(call, List.of(choice.result(0)), choice.condition(0))
                : call;
    }

    private static AggregateCall filtered(AggregateCall call, List<Operand> arguments, @Nullable Operand filter) {
        return new AggregateCall(
                Objects.requireNonNull(call.function()),
                arguments,
                call.isDistinct(),
                List.of(),
                filter,
                call.traits(),
                call.type(),
                call.location());
    }
}
