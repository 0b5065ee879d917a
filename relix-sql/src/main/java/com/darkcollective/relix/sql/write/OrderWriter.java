package com.darkcollective.relix.sql.write;

import com.darkcollective.relix.ast.Operand;
import com.darkcollective.relix.ast.RelNode;
import com.darkcollective.relix.ast.SortKey;
import com.darkcollective.relix.ast.internal.Lists;
import com.darkcollective.relix.ast.operand.AttributeOperand;
import com.darkcollective.relix.ast.operand.LiteralOperand;
import com.darkcollective.relix.ast.relation.LimitNode;
import com.darkcollective.relix.ast.relation.LimitWithTiesNode;
import com.darkcollective.relix.ast.relation.SortNode;
import com.darkcollective.relix.sql.Capability;
import com.darkcollective.relix.sql.dialect.Dialect;
import com.darkcollective.relix.sql.text.Fragment;
import com.darkcollective.relix.sql.text.Query;
import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** Writes ORDER BY, and the limits that depend on it. */
final class OrderWriter {
    private final QueryWriter writer;
    private final Dialect dialect;
    private final Bindings bindings;
    private final ExpressionWriter expressions;

    OrderWriter(QueryWriter writer) {
        this.writer = writer;
        this.dialect = writer.dialect;
        this.bindings = writer.bindings;
        this.expressions = writer.expressions;
    }

    Block sort(SortNode node) {
        Block block = writer.block(node.input()).unordered();
        List<Operand> computed = node.keys().stream()
                .filter(key -> !(key.value() instanceof AttributeOperand)
                        || dialect.needsCollation(key.value().type())
                        || dialect.placesNullsByATest(
                                expressions.plainest(key, node.input()).order()))
                .map(SortKey::value)
                .toList();
        if (!block.distinctOn.isEmpty()
                && block.limit == null
                && Lists.all(node.expressions(), AttributeOperand.class::isInstance)) {
            List<Query.Order> order = Lists.map(node.keys(), expressions::order);
            if (block.distinctOn.containsAll(Lists.map(order, Query.Order::value))) {
                block.order = order;
                return block;
            }
        }
        boolean grouped = block.stage != Block.Stage.ROWS && computed.stream().anyMatch(writer::correlates);
        if (block.stage == Block.Stage.LIMITED
                || grouped
                || (block.distinct && !computed.isEmpty())
                || !bindings.canFold(block, computed, true)) {
            block = bindings.wrapUnordered(block, node.heading());
        }
        // A constant orders nothing, and SQL would read it as a position.
        block.order = node.keys().stream()
                .map(key -> expressions.order(expressions.plainest(key, node.input())))
                .filter(key -> !expressions.isConstant(key.value()))
                .toList();
        return block;
    }

    Block limit(LimitNode node) {
        RelNode input = node.input();
        Fragment limit = dialect.limit(node, expressions::write);
        // DuckDB 1.5 takes the range of a join's keys down through a limit, which then picks other rows. It numbers
        // the rows of a correlated one instead.
        boolean exposed = limit != null
                && writer.isUnderJoin()
                && writer.guards.unnests()
                && dialect.can(Capability.MATERIALIZED)
                && !bindings.readsOuterRow(node)
                && !writer.withs.mayReadWorkingTable(node);
        return exposed
                ? writer.withs.materialized(node, () -> writer.underJoin(false, () -> limit(input, limit)))
                : limit(input, limit);
    }

    private Block limit(RelNode input, @Nullable Fragment limit) {
        Block block = writer.block(input);
        if (limit == null) {
            // It limits nothing, but no filter passes it.
            return writer.survey.mayFail() && writer.canFence(input)
                    ? writer.fences.around(block, input.heading())
                    : block;
        }
        if (block.limit != null) {
            block = bindings.wrap(block, input.heading());
        }
        block.limit = limit;
        block.stage = Block.Stage.LIMITED;
        return block;
    }

    Block withTies(LimitWithTiesNode node) {
        RelNode input = node.input();
        Block block = writer.block(
                LimitWithTiesNode.isSorted(input, node.order())
                        ? input
                        : new SortNode(node.order(), input, node.location()));
        if (block.order.isEmpty()) {
            // Every row ties with every other, but SQL asks for a key.
            block = block.distinct ? bindings.wrapUnordered(block, input.heading()) : block;
            block.order = List.of(new Query.Order(Fragment.atom("CAST(NULL AS INTEGER)"), ""));
        }
        boolean skips = !(node.offset() instanceof LiteralOperand offset && Objects.equals(offset.value(), 0L));
        Fragment count = expressions.write(node.count());
        block.limit = Fragment.atom(
                skips ? Fragment.atom("OFFSET ", expressions.write(node.offset()), " ") : Fragment.atom(),
                "FETCH FIRST ",
                node.count() instanceof LiteralOperand ? count : Fragment.atom("(", count, ")"),
                " ROWS WITH TIES");
        block.stage = Block.Stage.LIMITED;
        return block;
    }
}
