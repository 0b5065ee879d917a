package com.darkcollective.relix.sql.write;

import com.darkcollective.relix.ast.Column;
import com.darkcollective.relix.ast.Kind;
import com.darkcollective.relix.ast.KindSet;
import com.darkcollective.relix.ast.Operand;
import com.darkcollective.relix.ast.RelNode;
import com.darkcollective.relix.ast.SortKey;
import com.darkcollective.relix.ast.SortOrder;
import com.darkcollective.relix.ast.Trees;
import com.darkcollective.relix.ast.Type;
import com.darkcollective.relix.ast.internal.Lists;
import com.darkcollective.relix.ast.operand.AttributeOperand;
import com.darkcollective.relix.ast.relation.DistinctNode;
import com.darkcollective.relix.ast.relation.DistinctOnNode;
import com.darkcollective.relix.ast.relation.RelationNode;
import com.darkcollective.relix.sql.lower.Terms;
import com.darkcollective.relix.sql.text.Fragment;
import com.darkcollective.relix.sql.text.Query;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/** Writes δ and DISTINCT ON. */
final class DistinctWriter {
    private static final KindSet NAMED = KindSet.of(Kind.WITH_REFERENCE, Kind.VIEW, Kind.RELATION_FUNCTION_CALL);
    private static final KindSet PADDING =
            KindSet.of(Kind.LEFT_OUTER_JOIN, Kind.RIGHT_OUTER_JOIN, Kind.FULL_OUTER_JOIN, Kind.LATERAL_JOIN);
    private static final KindSet COUNTING = KindSet.of(Kind.LIMIT, Kind.LIMIT_WITH_TIES, Kind.WINDOW, Kind.DISTINCT_ON);

    private final QueryWriter writer;
    private final Bindings bindings;

    DistinctWriter(QueryWriter writer) {
        this.writer = writer;
        this.bindings = writer.bindings;
    }

    Block distinct(DistinctNode node) {
        Block block = writer.block(node.input());
        List<Column> heading = node.heading();
        if (block.stage == Block.Stage.LIMITED
                || (block.stage != Block.Stage.ROWS && writer.dialect.computesWhileGrouping())) {
            block = bindings.wrap(block, heading);
        }
        if (heading.isEmpty()) {
            block.order = List.of();
        }
        List<Fragment> compared = writer.expressions.examined(heading);
        block.computes |= !compared.equals(bindings.of(heading));
        bindings.bind(heading, compared);
        if (!new HashSet<>(compared).containsAll(Lists.map(block.order, Query.Order::value))) {
            return distinctInOrder(bindings.wrap(block, heading), heading);
        }
        if (!writer.dialect.keepsJoinsUnderDistinct() && !heading.isEmpty() && mayCountJoinedRows(node.input())) {
            return distinctAsGroups(bindings.wrap(block, heading), heading);
        }
        block.distinct = true;
        block.stage = Block.Stage.DISTINCT;
        return block;
    }

    /** SELECT DISTINCT can sort only by what it selects, so number the rows and keep each one's first place. */
    private Block distinctInOrder(Block block, List<Column> heading) {
        Column place = writer.lowering.fresh("place", Type.BIGINT);
        bindings.bind(
                List.of(place),
                List.of(Fragment.atom("ROW_NUMBER() OVER (ORDER BY ", ExpressionWriter.keys(block.order), ")")));
        Block grouped = bindings.wrapUnordered(block, Lists.concat(heading, List.of(place)));
        grouped.groupBy = Fragment.list(bindings.of(heading));
        grouped.order = List.of(new Query.Order(Fragment.call("MIN", bindings.of(place)), ""));
        grouped.stage = Block.Stage.GROUPED;
        return grouped;
    }

    /** Whether it can matter how often an outer join repeats a row. A name may stand for any query. */
    private static boolean mayCountJoinedRows(RelNode input) {
        return input.containsAny(NAMED)
                || (input.containsAny(PADDING) && (input.containsAny(COUNTING) || input.isVolatile()))
                || Lists.any(
                        Trees.operators(input),
                        each -> each instanceof RelationNode scan
                                && scan.table().definition() != null);
    }

    private Block distinctAsGroups(Block block, List<Column> heading) {
        block.groupBy = Fragment.list(bindings.of(heading));
        block.stage = Block.Stage.GROUPED;
        return block;
    }

    Block distinctOn(DistinctOnNode node) {
        Block block = writer.block(node.input());
        if (block.isPast(Block.Stage.WINDOWED)
                || (!block.order.isEmpty() && block.computes)
                || !Lists.all(node.expressions(), value -> isMatchable(value, node))) {
            // SQL writes a key twice, matches the two by their text, and reads a constant as a position.
            List<Column> values = Lists.map(
                    node.expressions(),
                    value -> value instanceof AttributeOperand read
                                    && !node.freeColumns().contains(read.column())
                            ? read.column()
                            : writer.lowering.fresh("sort_key", value.type()));
            List<Column> heading = node.heading();
            for (int i = 0; i < values.size(); i++) {
                if (!heading.contains(values.get(i))) {
                    block = bindings.wrap(block, heading);
                    bindings.bind(
                            List.of(values.get(i)),
                            List.of(writer.expressions.write(node.expressions().get(i))));
                    heading = Lists.concat(heading, List.of(values.get(i)));
                }
            }
            return choose(
                    (DistinctOnNode) node.with(Lists.map(values, Terms::read), List.of()),
                    bindings.wrap(block, heading));
        }
        return choose(node, block);
    }

    private boolean isMatchable(Operand key, DistinctOnNode node) {
        if (!(key instanceof AttributeOperand read)) {
            return false;
        }
        Fragment value = bindings.of(read.column());
        return bindings.isPlain(value)
                || (!writer.expressions.isConstant(value)
                        && !value.has(Fragment.Trait.VOLATILE)
                        && !value.has(Fragment.Trait.SUBQUERY)
                        && !node.contains(Kind.PARAMETER));
    }

    private Block choose(DistinctOnNode node, Block block) {
        Map<Fragment, Query.Order> keys = new LinkedHashMap<>();
        for (Operand key : node.keys()) {
            Query.Order ascending = writer.expressions.order(new SortKey(key, SortOrder.ASCENDING_NULLS_LAST));
            keys.put(ascending.value(), ascending);
        }
        List<Query.Order> order = Lists.concat(Lists.map(node.order(), writer.expressions::order), block.order);
        Map<Fragment, Query.Order> choice = new LinkedHashMap<>();
        order.stream()
                .filter(key -> keys.containsKey(key.value()))
                .forEach(key -> choice.putIfAbsent(key.value(), key));
        keys.forEach(choice::putIfAbsent);
        order.forEach(key -> choice.putIfAbsent(key.value(), key));
        block.distinctOn = List.copyOf(keys.keySet());
        block.choice = choice.size() > keys.size() ? List.copyOf(choice.values()) : List.of();
        block.order = List.of();
        block.stage = Block.Stage.LIMITED;
        return block;
    }
}
