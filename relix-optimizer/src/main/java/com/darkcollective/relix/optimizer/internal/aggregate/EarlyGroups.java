package com.darkcollective.relix.optimizer.internal.aggregate;

import static com.darkcollective.relix.analysis.typing.Decomposition.read;

import com.darkcollective.relix.analysis.ColumnFactory;
import com.darkcollective.relix.analysis.NullRejection;
import com.darkcollective.relix.analysis.PropertyDeriver;
import com.darkcollective.relix.analysis.SchemaAnnotations;
import com.darkcollective.relix.analysis.columns.FreeColumns;
import com.darkcollective.relix.analysis.function.AggregateFunction;
import com.darkcollective.relix.analysis.typing.Rollup;
import com.darkcollective.relix.ast.Column;
import com.darkcollective.relix.ast.Kind;
import com.darkcollective.relix.ast.Operand;
import com.darkcollective.relix.ast.Predicate;
import com.darkcollective.relix.ast.Predicates;
import com.darkcollective.relix.ast.RelNode;
import com.darkcollective.relix.ast.Type;
import com.darkcollective.relix.ast.internal.Groupings;
import com.darkcollective.relix.ast.internal.Lists;
import com.darkcollective.relix.ast.operand.AggregateCall;
import com.darkcollective.relix.ast.operand.AttributeOperand;
import com.darkcollective.relix.ast.operand.CaseOperand;
import com.darkcollective.relix.ast.operand.LiteralOperand;
import com.darkcollective.relix.ast.relation.AggregationNode;
import com.darkcollective.relix.ast.relation.ProjectionNode;
import com.darkcollective.relix.optimizer.internal.precondition.EqualValues;
import com.darkcollective.relix.optimizer.internal.trace.Brief;
import com.darkcollective.relix.optimizer.internal.trace.Reason;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.function.Function;
import java.util.function.UnaryOperator;
import org.jspecify.annotations.Nullable;

/**
 * One way to group some members of a join before the others are joined (Yan and Larson's eager aggregation). They are grouped
 * by all that is still read of them, so the rows of a group have the same partners, and one row can stand for them all.
 */
final class EarlyGroups {
    private final AggregationNode node;
    private final ColumnFactory factory;
    private final PropertyDeriver properties;
    private final Joins all;
    private final Joins part;
    private final Set<Column> columns;
    private final boolean padded;

    /** Whether all of the γ goes below, as by AGG-002, or only its parts. */
    final boolean whole;

    private final Set<Operand> keys = new LinkedHashSet<>();
    private @Nullable Reason closed;
    private @Nullable AggregationNode groups;

    /** The rows that are grouped early. */
    final RelNode input;

    /** The members are one that is padded, or begin with one that is inner. */
    EarlyGroups(AggregationNode node, Joins all, List<Joins.Member> members, boolean whole, SchemaAnnotations schemas) {
        factory = schemas.columns();
        properties = schemas.properties();
        this.whole = whole;
        this.node = node;
        this.all = all;
        columns = Joins.columnsOf(members);
        padded = members.get(0).isPadded();
        part = padded ? new Joins(members, List.of()) : all.among(members);
        input = padded ? members.get(0).relation() : part.assemble(node.location());

        Joins rest = all.with(input, part);
        for (Predicate condition : Lists.concat(rest.conjuncts(), Lists.map(rest.members(), Joins.Member::condition))) {
            keep(condition, Lists.any(Predicates.conjuncts(condition), EqualValues::canDistinguish));
        }
        for (Operand key : Items.keys(node)) {
            if (isComputedEarly(key)) {
                keys.add(key);
            } else {
                keep(key, EqualValues.exposes(key));
            }
        }
        for (AggregateCall call : Items.calls(node)) {
            if (!whole) {
                List<Operand> choices = new ArrayList<>();
                (isSplit(call, choices) ? choices : List.of(call)).forEach(reader -> keep(reader, true));
            }
        }
    }

    /** Groups by the columns that an expression above reads. */
    private void keep(Operand reader, boolean maySeeSpelling) {
        for (Column column : FreeColumns.of(reader)) {
            Type type = column.type();
            if (columns.contains(column)) {
                keys.add(read(column));
                if (maySeeSpelling && type.hasDistinguishableEquals()) {
                    closed = () -> Brief.of(reader) + " can distinguish values that are equal, such as 1.0 and 1.00";
                } else if (type.isOpaque() && !type.comparesAsItsText()) {
                    closed = () -> "values of " + type + " may have no equality to group by";
                }
            }
        }
    }

    private boolean isComputedEarly(Operand key) {
        return key.contains(Kind.ATTRIBUTE)
                && Joins.readsOnly(key, columns)
                && (key instanceof AttributeOperand || !(padded || key.mayFail()));
    }

    /** It will see rows that the joins drop. Of a padded row it will see nothing, which must be all that it saw. */
    private boolean canGoBelow(AggregateCall call) {
        return !call.mayFail()
                && Joins.readsOnly(call, columns)
                && (!padded
                        || (call.arguments().size() == 1
                                && (Rollup.isAdditive(call) || Rollup.isExtreme(call))
                                && Lists.any(
                                        NullRejection.nullingSets(
                                                call.arguments().get(0)),
                                        columns::containsAll)));
    }

    private boolean isSplit(AggregateCall call) {
        return isSplit(call, new ArrayList<>());
    }

    /** Whether a call is computed from early parts. It notes the conditions that choose among them. */
    private boolean isSplit(AggregateCall call, List<Operand> choices) {
        return Rollup.splits(call)
                && (canGoBelow(call)
                        || (!padded
                                && !call.mayFail()
                                && (Rollup.isAdditive(call) || Rollup.isExtreme(call))
                                && Lists.all(Rollup.parts(call), each -> canBeChosen(each, choices))));
    }

    private boolean canBeChosen(AggregateCall call, List<Operand> choices) {
        List<AggregateCall> early = new ArrayList<>();
        chosen(call, choices, each -> {
            early.add(each);
            return each;
        });
        return Lists.all(early, this::canGoBelow);
    }

    /**
     * A part, as a row of the join has it. A FILTER or a CASE that reads the other members treats all the rows of an early
     * group alike, so it can choose among their totals: {@code SUM(CASE WHEN p THEN x END)} has the part {@code CASE WHEN p
     * THEN SUM(x) END}.
     */
    private Operand chosen(AggregateCall call, List<Operand> choices, Function<AggregateCall, Operand> partial) {
        Operand nothing = new LiteralOperand(null, call.type(), call.location());
        Operand filter = call.filter();
        if (filter != null && !Joins.readsOnly(filter, columns)) {
            choices.add(filter);
            AggregateCall ofAll = new AggregateCall(
                    AggregateFunction.calledBy(call),
                    call.arguments(),
                    false,
                    List.of(),
                    null,
                    call.traits(),
                    call.type(),
                    call.location());
            return new CaseOperand(
                    List.of(Predicates.of(filter), chosen(ofAll, choices, partial), nothing),
                    call.type(),
                    call.location());
        }
        Operand factored = Joins.readsOnly(call, columns) ? null : Rollup.factored(call, this::isWeight, partial);
        if (factored != null) {
            return factored;
        }
        if (Joins.readsOnly(call, columns) || !(call.arguments().get(0) instanceof CaseOperand choice)) {
            return partial.apply(call);
        }
        UnaryOperator<Operand> total = value -> value instanceof LiteralOperand literal && literal.isNull()
                ? nothing
                : chosen(
                        call.overSameRows(
                                AggregateFunction.calledBy(call),
                                call.type(),
                                List.of(Rollup.as(choice.type(), value))),
                        choices,
                        partial);
        List<Operand> arms = new ArrayList<>();
        for (int i = 0; i < choice.branches(); i++) {
            choices.add(choice.condition(i));
            arms.add(choice.condition(i));
            arms.add(total.apply(choice.result(i)));
        }
        arms.add(total.apply(choice.otherwise()));
        return new CaseOperand(arms, call.type(), call.location());
    }

    /** A count that another member brings, as one that has been grouped early does. */
    private boolean isWeight(Operand value) {
        return value.type().equals(Type.BIGINT)
                && Collections.disjoint(FreeColumns.of(value), columns)
                && properties.isNotNull(node.input(), value);
    }

    private static boolean ignoresDuplicates(AggregateCall call) {
        return call.isDistinct() || Rollup.isExtreme(call);
    }

    List<Operand> keys() {
        return List.copyOf(keys);
    }

    /** The members that are joined later. */
    List<Joins.Member> others() {
        return all.members().stream().filter(member -> !part.has(member)).toList();
    }

    @Nullable
    Reason gate() {
        for (AggregateCall call : Items.calls(node)) {
            if (whole ? !canGoBelow(call) : !(isSplit(call) || ignoresDuplicates(call) || Rollup.isAdditive(call))) {
                return () -> Brief.of(call) + " cannot be computed exactly from parts";
            }
        }
        if (keys.isEmpty()) {
            return () -> "with nothing to group by, an empty input would gain a row";
        }
        return closed == null && whole && !staysOneRow() ? () -> "a group may have several rows of the join" : closed;
    }

    RelNode rewrite() {
        return whole ? wholly() : partly();
    }

    /** AGG-001: each call is rolled up from its parts, or else counts each row for as many as it stands for. */
    private RelNode partly() {
        Map<Operand, Column> items = keyColumns();
        Function<AggregateCall, Operand> partial =
                call -> read(items.computeIfAbsent(call, absent -> Items.columnFor(call, factory)));
        boolean mayBeEmpty = node.givesARowForNoInput();
        Map<AggregateCall, Operand> totals = new HashMap<>();
        for (AggregateCall call : Items.calls(node)) {
            if (isSplit(call)) {
                totals.put(
                        call,
                        Rollup.of(
                                call,
                                each -> chosen(each, new ArrayList<>(), partial),
                                padded || mayBeEmpty || !canGoBelow(call)));
            } else if (!ignoresDuplicates(call)) {
                Operand count = partial.apply(Rollup.countOfRows(call.location()));
                totals.put(call, Rollup.weighted(call, padded ? Rollup.orElse(count, 1L) : count, mayBeEmpty));
            }
        }
        return Items.restated(
                Items.over(joined(items), Lists.map(node.expressions(), item -> above(item, items)), node),
                call -> totals.getOrDefault(call, call),
                factory);
    }

    /** AGG-002: nothing is left to group above. */
    private RelNode wholly() {
        Map<Operand, Column> items = keyColumns();
        List<Operand> values = Lists.map(
                node.expressions(),
                item -> item instanceof AggregateCall
                        ? read(items.computeIfAbsent(item, call -> Items.columnFor(call, factory)))
                        : above(item, items));
        return new ProjectionNode(values, node.declaredColumns(), joined(items), node.location());
    }

    /** Whether each group of the γ is one row, once the early groups are joined. */
    private boolean staysOneRow() {
        if (padded
                || node.isGlobal()
                || !node.groupingSets().isEmpty()
                || Lists.any(node.expressions(), Groupings::isGrouping)) {
            return false;
        }
        Map<Operand, Column> items = keyColumns();
        return Items.identifyRows(Lists.map(Items.keys(node), key -> above(key, items)), joined(items), properties);
    }

    private Map<Operand, Column> keyColumns() {
        Map<Operand, Column> items = new LinkedHashMap<>();
        for (Operand key : keys) {
            items.put(key, key instanceof AttributeOperand plain ? plain.column() : Items.columnFor(key, factory));
        }
        return items;
    }

    private Operand above(Operand item, Map<Operand, Column> items) {
        return keys.contains(item) ? read(Objects.requireNonNull(items.get(item))) : item;
    }

    /** The early γ of the last {@link #rewrite}. */
    AggregationNode groups() {
        return Objects.requireNonNull(groups);
    }

    private RelNode joined(Map<Operand, Column> items) {
        groups = new AggregationNode(
                List.copyOf(items.keySet()), List.copyOf(items.values()), List.of(), input, node.location());
        return all.with(groups, part).assemble(node.location());
    }
}
