package com.darkcollective.relix.sql.translate.query;

import com.darkcollective.relix.analysis.BindingException;
import com.darkcollective.relix.analysis.columns.FreeColumns;
import com.darkcollective.relix.ast.Column;
import com.darkcollective.relix.ast.Name;
import com.darkcollective.relix.ast.Operand;
import com.darkcollective.relix.ast.Predicate;
import com.darkcollective.relix.ast.RelNode;
import com.darkcollective.relix.ast.SortKey;
import com.darkcollective.relix.ast.SortOrder;
import com.darkcollective.relix.ast.internal.Lists;
import com.darkcollective.relix.ast.operand.AttributeOperand;
import com.darkcollective.relix.ast.relation.DistinctNode;
import com.darkcollective.relix.ast.relation.DistinctOnNode;
import com.darkcollective.relix.ast.relation.ProjectionNode;
import com.darkcollective.relix.ast.relation.RelationNode;
import com.darkcollective.relix.ast.relation.SelectionNode;
import com.darkcollective.relix.ast.relation.SortNode;
import com.darkcollective.relix.ast.source.SourceLocation;
import com.darkcollective.relix.sql.semantics.Convention;
import com.darkcollective.relix.sql.syntax.Expr;
import com.darkcollective.relix.sql.syntax.GroupBy;
import com.darkcollective.relix.sql.syntax.OrderKey;
import com.darkcollective.relix.sql.syntax.QueryExpr;
import com.darkcollective.relix.sql.translate.scope.FromScope;
import com.darkcollective.relix.sql.translate.scope.NamedColumns;
import com.darkcollective.relix.sql.translate.scope.Translation;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.UnaryOperator;
import org.jspecify.annotations.Nullable;

/** Turns a SELECT into τ δ π σ ω σ γ σ over its FROM clause, leaving out each operator that has nothing to do. */
final class SelectTranslator {
    private static final Name SORT_KEY = Name.of("sort_key");

    private final Translation translation;
    private final QueryExpr.Select select;
    private final List<OrderKey> orderBy;
    private final LockingClauses locks;
    private final SourceLocation location;
    private final FromScope scope;
    private final ExprTranslator expressions;
    private final VolatileAggregates volatiles;

    // What is evaluated above the operator last added, in terms of its columns.
    private List<Output> outputs = List.of();
    private List<SortKey> keys = List.of();
    private @Nullable Operand qualify;

    /** How many of the keys are those of ORDER BY. The rest are those of DISTINCT ON, which are found alike. */
    private int sortKeys;

    SelectTranslator(
            Translation translation,
            @Nullable FromScope outer,
            QueryExpr.Select select,
            List<OrderKey> orderBy,
            LockingClauses locks) {
        this.locks = locks;
        this.translation = translation;
        this.select = select;
        this.orderBy = orderBy;
        this.location = translation.source.at(select.at());
        this.scope = new FromScope(translation, outer);
        this.expressions = new ExprTranslator(translation, scope);
        this.volatiles = new VolatileAggregates(translation.semantics);
    }

    RelNode plan() {
        FromTranslator tables =
                new FromTranslator(translation, scope, expressions, locks, new NamedColumns(select, orderBy));
        FromPart from = tables.product(select.from(), location);
        expressions.enter(select);
        RelNode plan =
                select.where() == null ? from.plan() : InputFilters.filter(where(select.where(), tables), from.plan());

        scope.aggregates.checked(plan);

        List<Output> listed = SelectList.of(select, from, translation, scope, expressions);
        outputs = listed;
        OutputNames names = new OutputNames(translation, outputs);
        keys = names.sortKeys(orderBy, expressions::operand);
        sortKeys = keys.size();
        for (Expr key : select.distinctOn()) {
            Operand output = names.find(key);
            keys.add(new SortKey(output == null ? expressions.operand(key) : output, SortOrder.ASCENDING_NULLS_LAST));
        }
        locks.refuseIf(select.distinct() || !select.distinctOn().isEmpty(), "DISTINCT");
        qualify = select.qualify() == null ? null : expressions.operand(select.qualify());
        noteVolatiles();
        List<Operand> groupingKeys = groupingKeys();
        // A GROUP BY ALL that finds no key is no GROUP BY at all.
        boolean asksForGroups = select.groupBy().all() ? !groupingKeys.isEmpty() : select.groupBy() != GroupBy.NONE;
        if (asksForGroups || select.having() != null || expressions.sawAggregate()) {
            locks.refuseIf(true, "GROUP BY or an aggregate");
            plan = select.groupBy().sets().size() < 2 ? plan : withKeysApart(plan, groupingKeys);
            plan = grouped(plan, groupingKeys, tables.scans());
        }
        if (expressions.sawWindow()) {
            plan = translation.callsSets ? setsInWindowKeys(plan) : plan;
            locks.refuseIf(true, "a window function");
            WindowTranslator windows = new WindowTranslator(translation);
            lift(windows::lift, windows::lift);
            plan = windows.over(plan, location);
        }
        plan = qualify == null ? plan : filter(qualify, plan);
        plan = translation.callsSets ? withSets(plan) : sorted(plan);
        if (!translation.sizes.isEmpty()) {
            translation.sizes.handOn(Lists.map(listed, Output::value), plan.heading());
        }
        return scope.aggregates.checked(plan);
    }

    private RelNode setsInWindowKeys(RelNode input) {
        SetReturningCalls sets = new SetReturningCalls(translation);
        outputs.forEach(output -> sets.liftWindowKeys(output.value()));
        keys.forEach(key -> sets.liftWindowKeys(key.value()));
        lift(sets::reuse, sets::reuse);
        return sets.over(input, location);
    }

    private RelNode withSets(RelNode input) {
        List<Output> listed = outputs;
        boolean selected = Lists.any(listed, output -> SetReturningCalls.standsIn(output.value()));
        locks.refuseIf(selected, "a set-returning function");
        SetReturningCalls sets = new SetReturningCalls(translation);
        if (!selected || !sortsBeforeSets()) {
            lift(sets::lift, key -> sets.lift(sets.reuse(key)));
            return sorted(sets.over(input, location));
        }
        outputs =
                Lists.map(input.heading(), column -> new Output(new AttributeOperand(column, location), column.name()));
        List<Output> lifted = Lists.map(listed, sets::lift);
        RelNode sorted = sorted(input);
        // The keys stay in sight, for WITH TIES.
        return project(
                lifted, sets.over(sorted instanceof ProjectionNode keyless ? keyless.input() : sorted, location));
    }

    /** PostgreSQL runs set-returning calls after ORDER BY and DISTINCT ON, unless a key needs them. */
    private boolean sortsBeforeSets() {
        List<Operand> values = Lists.map(outputs, Output::value);
        return sortKeys > 0
                && !select.distinct()
                && !Lists.any(
                        keys,
                        key -> SetReturningCalls.standsIn(key.value())
                                || (key.value().isVolatile() && values.contains(key.value())));
    }

    private Predicate where(Expr written, FromTranslator tables) {
        Predicate condition = expressions.condition(written, "WHERE");
        return translation.semantics.has(Convention.CHEAPEST_CONJUNCT_FIRST)
                ? ConjunctOrder.cheapestFirst(condition, tables.scans())
                : condition;
    }

    /** A key of ORDER BY that repeats an output is that output, and is not evaluated again. */
    private void noteVolatiles() {
        outputs.forEach(output -> volatiles.note(output.value()));
        for (SortKey key : keys) {
            if (key.value().isVolatile() && outputs.stream().map(Output::value).noneMatch(key.value()::equals)) {
                volatiles.note(key.value());
            }
        }
        if (qualify != null) {
            volatiles.note(qualify);
        }
    }

    /** A set-returning call in a key runs before the grouping. */
    private RelNode grouped(RelNode rows, List<Operand> writtenKeys, List<RelationNode> scans) {
        RelNode input = rows;
        List<Operand> groupingKeys = writtenKeys;
        if (translation.callsSets) {
            SetReturningCalls sets = new SetReturningCalls(translation);
            groupingKeys = Lists.map(writtenKeys, sets::lift);
            lift(sets::reuse, sets::reuse);
            input = sets.over(rows, location);
        }
        if (select.groupBy().sets().size() > 1 && translation.semantics.has(Convention.CONFUSES_ALIKE_KEYS)) {
            RepeatedKeys repeated = new RepeatedKeys(groupingKeys, outputs, translation.columns);
            groupingKeys = Lists.map(groupingKeys, repeated::copyOf);
            outputs = Lists.map(outputs, output -> new Output(repeated.copyOf(output.value()), output.name()));
            keys = Lists.map(keys, key -> new SortKey(repeated.copyOf(key.value()), key.order()));
            input = repeated.over(input);
        }
        GroupTranslator groups = new GroupTranslator(translation, expressions, groupingKeys, select.groupBy(), scans);
        Operand written = select.having() == null ? null : expressions.having(select.having(), groups::isKey);
        if (written != null) {
            volatiles.note(written);
        }
        lift(groups::lift, groups::lift);
        Operand having = written == null ? null : groups.lift(written);
        RelNode plan = groups.over(input, location);
        return having == null ? plan : filter(having, plan);
    }

    /** Two outputs that grouping sets name are two keys, even if they have one value. So the later reads a copy. */
    private RelNode withKeysApart(RelNode input, List<Operand> groupingKeys) {
        Map<Operand, Operand> firsts = new HashMap<>();
        List<Operand> values = new ArrayList<>();
        List<Column> copies = new ArrayList<>();
        for (int i = 0; i < groupingKeys.size(); i++) {
            Operand key = groupingKeys.get(i);
            if (Lists.any(outputs, output -> output.value() == key)
                    && firsts.computeIfAbsent(key, first -> first) != key) {
                Column copy = translation.columns.create(null, Output.nameFor(key), key.type());
                Operand read = new AttributeOperand(copy, key.location());
                UnaryOperator<Operand> copied = value -> value == key ? read : value;
                groupingKeys.replaceAll(copied);
                lift(output -> new Output(copied.apply(output.value()), output.name()), copied);
                values.add(key);
                copies.add(copy);
            }
        }
        return copies.isEmpty() ? input : Ranges.extended(input, values, copies);
    }

    /** In GROUP BY, a column of FROM hides the name of an output. */
    private List<Operand> groupingKeys() {
        if (select.groupBy().all()) {
            return outputs.stream()
                    .map(Output::value)
                    .filter(value -> AggregatePlacement.findAggregate(value) == null
                            && FreeColumns.of(value).stream().anyMatch(expressions::isLocal))
                    .toList();
        }
        OutputNames names = new OutputNames(translation, outputs);
        return Lists.map(select.groupBy().keys(), item -> {
            Operand output =
                    item instanceof Expr.Reference name && scope.findLocal(name) != null ? null : names.find(item);
            return AggregatePlacement.perRow(output == null ? expressions.operand(item) : output, "GROUP BY");
        });
    }

    private void lift(UnaryOperator<Output> liftOutput, UnaryOperator<Operand> lift) {
        outputs = Lists.map(outputs, liftOutput);
        keys = Lists.map(keys, key -> new SortKey(lift.apply(key.value()), key.order()));
        qualify = qualify == null ? null : lift.apply(qualify);
    }

    /** A key that is not selected is computed with the outputs, and dropped after the sort. */
    private RelNode sorted(RelNode input) {
        List<Output> computed = new ArrayList<>(outputs);
        List<Operand> values = Lists.map(outputs, Output::value);
        int[] positions = new int[keys.size()];
        Map<Operand, Integer> firstPositions = new HashMap<>();
        for (int i = 0; i < values.size() && !keys.isEmpty(); i++) {
            firstPositions.putIfAbsent(values.get(i), i);
        }
        for (int i = 0; i < positions.length; i++) {
            Operand key = keys.get(i).value();
            positions[i] = firstPositions.computeIfAbsent(key, unselected -> values.size());
            if (positions[i] == values.size()) {
                values.add(key);
                computed.add(new Output(
                        key,
                        key instanceof AttributeOperand attribute
                                ? attribute.column().name()
                                : SORT_KEY));
            }
        }
        if (select.distinct() && computed.size() > outputs.size()) {
            throw new BindingException(
                    "with SELECT DISTINCT, a key of ORDER BY must be in the select list",
                    values.get(outputs.size()).location());
        }
        RelNode plan = project(computed, input);
        plan = select.distinct() ? new DistinctNode(plan, location) : plan;
        if (keys.isEmpty()) {
            return locks.over(plan);
        }
        List<Column> heading = plan.heading();
        List<SortKey> byColumn = new ArrayList<>(positions.length);
        for (int i = 0; i < positions.length; i++) {
            SortKey key = keys.get(i);
            byColumn.add(new SortKey(
                    new AttributeOperand(heading.get(positions[i]), key.value().location()), key.order()));
        }
        List<SortKey> order = byColumn.subList(0, sortKeys);
        if (sortKeys < keys.size()) {
            List<Operand> distinctOn = byColumn.stream()
                    .skip(sortKeys)
                    .map(SortKey::value)
                    .distinct()
                    .toList();
            plan = new DistinctOnNode(distinctOn, order, plan, location);
            order = deciding(order, distinctOn);
        }
        plan = locks.over(
                order.isEmpty()
                        ? plan
                        : new SortNode(order, plan, keys.get(0).value().location()));
        return computed.size() == outputs.size()
                ? plan
                : ProjectionNode.keeping(heading.subList(0, outputs.size()), plan);
    }

    /** After a DISTINCT ON, its keys leave no tie for a later sort key to break. */
    private List<SortKey> deciding(List<SortKey> order, List<Operand> distinctOn) {
        Set<Operand> unseen = new HashSet<>(distinctOn);
        int count = 0;
        for (; count < order.size() && !unseen.isEmpty(); count++) {
            Operand key = order.get(count).value();
            if (!unseen.remove(key)
                    && !distinctOn.contains(key)
                    && translation.semantics.has(Convention.NATIVE_FORMS)) {
                throw new BindingException("ORDER BY must start with the keys of DISTINCT ON", key.location());
            }
        }
        return order.subList(0, count);
    }

    private RelNode filter(Operand condition, RelNode input) {
        return new SelectionNode(translation.coercions.condition(condition), input, condition.location());
    }

    private RelNode project(List<Output> items, RelNode input) {
        List<Column> columns = new ArrayList<>(items.size());
        Set<Column> handedOn = new HashSet<>();
        for (Output item : items) {
            if (item.value() instanceof AttributeOperand attribute
                    && expressions.isLocal(attribute.column())
                    && attribute.column().name().equals(item.name())
                    && handedOn.add(attribute.column())) {
                columns.add(attribute.column());
            } else {
                columns.add(translation.columns.create(
                        null, item.name(), item.value().type()));
            }
        }
        boolean changesNothing = handedOn.size() == columns.size() && columns.equals(input.heading());
        return changesNothing ? input : new ProjectionNode(Lists.map(items, Output::value), columns, input, location);
    }
}
