package com.darkcollective.relix.sql.write;

import com.darkcollective.relix.analysis.columns.FreeColumns;
import com.darkcollective.relix.ast.Column;
import com.darkcollective.relix.ast.KindSet;
import com.darkcollective.relix.ast.Operand;
import com.darkcollective.relix.ast.RelNode;
import com.darkcollective.relix.ast.SortKey;
import com.darkcollective.relix.ast.SortOrder;
import com.darkcollective.relix.ast.Type;
import com.darkcollective.relix.ast.internal.Groupings;
import com.darkcollective.relix.ast.internal.Lists;
import com.darkcollective.relix.ast.operand.AggregateCall;
import com.darkcollective.relix.ast.operand.WindowCall;
import com.darkcollective.relix.ast.relation.AggregationNode;
import com.darkcollective.relix.ast.relation.WindowNode;
import com.darkcollective.relix.sql.lower.InputOrder;
import com.darkcollective.relix.sql.lower.Terms;
import com.darkcollective.relix.sql.text.Fragment;
import com.darkcollective.relix.sql.text.Precedence;
import com.darkcollective.relix.sql.text.Source;
import java.util.Arrays;
import java.util.HashSet;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Objects;
import java.util.Set;
import java.util.function.Function;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** Writes γ and ω. */
final class GroupingWriter {

    private final QueryWriter writer;
    private final Bindings bindings;

    /** The relation of the scalar subquery that was last begun. */
    @Nullable
    RelNode scalar;

    GroupingWriter(QueryWriter writer) {
        this.writer = writer;
        this.bindings = writer.bindings;
    }

    Block aggregate(AggregationNode original) {
        boolean isScalar = original == scalar;
        Block block = writer.block(original.input());
        if (!Lists.any(original.expressions(), InputOrder::isObservedBy)) {
            block.unordered();
        }
        if (block.isPast(Block.Stage.ROWS)
                || !bindings.canFold(block, original.expressions(), false)
                || hasUnrepeatableKey(block)) {
            block = bindings.wrap(block, original.input().heading());
        }
        AggregationNode node = (AggregationNode) InputOrder.restate(original, sortKeys(block))
                .mapExpressions(item -> InputOrder.without(this::isConstant, item));
        block.order = List.of();
        List<Integer> keys = Terms.keys(node);
        List<Fragment> items = Lists.map(node.expressions(), writer.expressions::write);
        if (!standsAsWritten(node, keys, items)) {
            block = precompute(node, block, keys, items);
        }
        for (int i = 0; i < items.size(); i++) {
            if (node.expressions().get(i) instanceof AggregateCall call && Groupings.isGrouping(call)) {
                items.set(
                        i,
                        writer.dialect
                                .calls()
                                .grouping(Lists.map(call.keys(), bit -> items.get(bit.get(0))))
                                .with(Fragment.Trait.AGGREGATE));
            }
        }
        block.groupBy = groupBy(node, keys, items);
        List<Fragment> values = Lists.map(keys, items::get);
        keys.forEach(key -> items.set(key, writer.dialect.groupedBy(items.get(key), values)));
        block.global = block.groupBy == null;
        if (block.global && !isScalar && writer.guards.isUnnested(original)) {
            // Under another operator, DuckDB may give no row for no input, unless the rows are counted.
            block.having = Fragment.of(Precedence.COMPARISON, "COUNT(*) >= 0");
        }
        block.stage = Block.Stage.GROUPED;
        block.computes = true;
        block.alias = null;
        bindings.bind(node.declaredColumns(), Lists.map(items, GroupingWriter::settled));
        return block;
    }

    private boolean isConstant(Operand value) {
        return !value.isVolatile()
                && !value.containsAny(KindSet.SUBQUERIES)
                && FreeColumns.of(value).stream().map(bindings::of).allMatch(writer.expressions::isConstant);
    }

    /** No engine moves an aggregate or a window function to other rows, so it is safe to read. */
    private static Fragment settled(Fragment value) {
        return value.readsSeveralRows() ? value.without(Fragment.Trait.MAY_FAIL) : value;
    }

    /** Whether some key of the block's order cannot be written once for each function. */
    private static boolean hasUnrepeatableKey(Block block) {
        return Lists.any(block.order, key -> !key.value().canBeRepeated());
    }

    /** The block's order, over columns that stand for its keys as they are written, collation included. */
    private List<SortKey> sortKeys(Block block) {
        return Lists.map(block.order, key -> {
            Column column = writer.lowering.fresh("sort_key", Type.BIGINT);
            bindings.bind(List.of(column), List.of(key.value()));
            SortOrder order = Arrays.stream(SortOrder.values())
                    .filter(each -> writer.dialect.sortKey(key.value(), each).equals(key))
                    .findFirst()
                    .orElse(SortOrder.ASCENDING_NULLS_LAST); // A row number, which is never NULL, has no suffix.
            return new SortKey(Terms.read(column), order);
        });
    }

    /**
     * SQL writes a key twice and matches the two by their text, reads a constant key as a position, and gives an
     * aggregate of outer columns alone to the outer query.
     */
    private boolean standsAsWritten(AggregationNode node, List<Integer> keys, List<Fragment> items) {
        Set<Fragment> seen = new HashSet<>();
        for (int key : keys) {
            Fragment value = items.get(key);
            boolean matchable = value.level() == bindings.level
                    && !value.has(Fragment.Trait.VOLATILE)
                    && !value.has(Fragment.Trait.SUBQUERY)
                    && !value.has(Fragment.Trait.PARAMETER);
            if (node.groupingSets().isEmpty()
                    ? !matchable
                    : !(bindings.isPlain(value) && seen.add(Source.origin(value)))) {
                return false;
            }
        }
        return bindings.level == 0
                || node.expressions().stream()
                        .flatMap(item -> FreeColumns.of(item).stream())
                        .allMatch(column -> bindings.of(column).level() == bindings.level);
    }

    /** Computes the keys, and whatever the aggregates read, in a derived table, and rewrites {@code items} over that. */
    private Block precompute(AggregationNode node, Block block, List<Integer> keys, List<Fragment> items) {
        Set<Column> read = new LinkedHashSet<>();
        node.expressions().stream()
                .filter(AggregateCall.class::isInstance)
                .forEach(call -> FreeColumns.forEach(call, read::add));
        List<Column> arguments = List.copyOf(read);
        List<Fragment> before = bindings.of(arguments);
        List<Column> keyColumns = Lists.map(
                keys, key -> writer.lowering.fresh(node.declaredColumns().get(key)));
        bindings.bind(keyColumns, Lists.map(keys, items::get));
        Block outer = bindings.wrapUnordered(block, Lists.concat(keyColumns, arguments));
        // PostgreSQL would merge this table into the query, and then mistake one of two like keys for the other.
        if (!node.groupingSets().isEmpty()
                && Set.copyOf(Lists.map(keys, key -> Source.origin(items.get(key))))
                                .size()
                        < keys.size()
                && writer.dialect.fence() != null) {
            writer.fences.fence((Source) Objects.requireNonNull(outer.from));
        }
        for (int i = 0; i < items.size(); i++) {
            items.set(
                    i,
                    node.isKey(i)
                            ? bindings.of(keyColumns.get(keys.indexOf(i)))
                            : writer.expressions.write(node.expressions().get(i)));
        }
        bindings.bind(arguments, before); // Some are outer columns, which the rest of the plan still reads.
        return outer;
    }

    private static @Nullable Fragment groupBy(AggregationNode node, List<Integer> keys, List<Fragment> items) {
        List<List<Integer>> sets = node.groupingSets();
        if (sets.isEmpty()) {
            return keys.isEmpty() ? null : Fragment.list(Lists.map(keys, items::get));
        }
        Function<List<Integer>, Fragment> listed =
                set -> Fragment.atom("(", Fragment.list(Lists.map(set, items::get)), ")");
        List<Integer> longest = sets.get(0);
        boolean rollup = !longest.isEmpty()
                && sets.size() == longest.size() + 1
                && IntStream.range(0, sets.size())
                        .allMatch(i -> sets.get(i).equals(longest.subList(0, longest.size() - i)));
        return rollup
                ? Fragment.atom("ROLLUP ", listed.apply(longest))
                : Fragment.atom("GROUPING SETS (", Fragment.list(Lists.map(sets, listed)), ")");
    }

    Block window(WindowNode node) {
        Block block = writer.block(node.input());
        boolean readsAWindow = block.stage == Block.Stage.WINDOWED
                && node.expressions().stream()
                        .flatMap(call -> FreeColumns.of(call).stream())
                        .anyMatch(column -> bindings.of(column).has(Fragment.Trait.WINDOW));
        // PostgreSQL allows no aggregate in the FILTER of a window function.
        boolean filtersByAnAggregate = node.expressions().stream()
                .map(call -> ((WindowCall) call).function().filter())
                .filter(Objects::nonNull)
                .flatMap(filter -> FreeColumns.of(filter).stream())
                .anyMatch(column -> bindings.of(column).has(Fragment.Trait.AGGREGATE));
        // In a lateral, DuckDB allows no outer column in a window function, so a derived table hands them on.
        List<Column> outer = outerColumns(node);
        List<Fragment> before = bindings.of(outer);
        boolean readsOutside = !outer.isEmpty() || (block.computes && bindings.readsOuterRow(node.input()));
        if (block.isPast(Block.Stage.WINDOWED)
                || block.global
                || block.from == null
                || readsAWindow
                || filtersByAnAggregate
                || readsOutside
                || (!block.order.isEmpty() && (block.stage != Block.Stage.ROWS || hasUnrepeatableKey(block)))
                || !bindings.canFold(block, node.expressions(), true)) {
            block = bindings.wrap(block, Lists.concat(node.input().heading(), outer));
        }
        List<Operand> calls = Lists.map(
                InputOrder.restate(node, sortKeys(block)).expressions(),
                call -> writer.expressions.plainest((WindowCall) call, node.input()));
        bindings.bind(node.declaredColumns(), Lists.map(calls, call -> settled(writer.expressions.write(call))));
        if (Lists.any(node.expressions(), call -> InputOrder.sorts((WindowCall) call))) {
            block.order = List.of();
        }
        bindings.bind(outer, before);
        block.stage = Block.Stage.WINDOWED;
        block.computes = true;
        return block;
    }

    private List<Column> outerColumns(WindowNode node) {
        if (bindings.level == 0) {
            return List.of();
        }
        Set<Column> read = new LinkedHashSet<>();
        node.expressions().forEach(call -> FreeColumns.forEach(call, read::add));
        node.input().heading().forEach(read::remove);
        return List.copyOf(read);
    }
}
