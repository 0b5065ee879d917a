package com.darkcollective.relix.optimizer.internal.cleanup;

import static com.darkcollective.relix.optimizer.OptimizationCode.LIM_009;

import com.darkcollective.relix.analysis.columns.Substitution;
import com.darkcollective.relix.ast.Kind;
import com.darkcollective.relix.ast.Operand;
import com.darkcollective.relix.ast.RelNode;
import com.darkcollective.relix.ast.SortKey;
import com.darkcollective.relix.ast.internal.Lists;
import com.darkcollective.relix.ast.internal.Projections;
import com.darkcollective.relix.ast.operand.AttributeOperand;
import com.darkcollective.relix.ast.operand.LiteralOperand;
import com.darkcollective.relix.ast.relation.LimitNode;
import com.darkcollective.relix.ast.relation.SortNode;
import com.darkcollective.relix.ast.relation.UnaryNode;
import com.darkcollective.relix.optimizer.internal.driver.LocalRule;
import com.darkcollective.relix.optimizer.internal.driver.Site;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Two limits are one. So are two top-Ns, if the inner order is the outer, or only breaks more of its ties. */
public final class StackedLimits extends LocalRule<StackedLimits.Stack> {
    /** {@code between} has the projections and renamings, innermost first. */
    protected record Stack(LimitNode outer, Deque<UnaryNode> between, LimitNode inner) {}

    /** Each merge builds them again. A deeper stack waits until LIM-001 has brought its limits together. */
    private static final int MOST_BETWEEN = 4;

    public StackedLimits() {
        super(LIM_009, Kind.LIMIT);
    }

    @Override
    protected @Nullable Stack match(RelNode node, Site site) {
        LimitNode outer = (LimitNode) node;
        if (!outer.input().contains(Kind.LIMIT)) {
            return null;
        }
        List<SortKey> keys = orderOf(outer);
        RelNode rows = outer.input() instanceof SortNode sort ? sort.input() : outer.input();
        Deque<UnaryNode> between = new ArrayDeque<>();
        for (; Projections.isProjection(rows); rows = ((UnaryNode) rows).input()) {
            if (between.size() == MOST_BETWEEN || Lists.any(keys, key -> !(key.value() instanceof AttributeOperand))) {
                return null;
            }
            Substitution definitions = Substitution.of(rows.declaredColumns(), rows.expressions());
            keys = Lists.map(keys, key -> new SortKey(definitions.in(key.value()), key.order()));
            between.push((UnaryNode) rows);
        }
        return rows instanceof LimitNode inner && startsWith(orderOf(inner), keys) && addUp(outer, inner)
                ? new Stack(outer, between, inner)
                : null;
    }

    private static List<SortKey> orderOf(LimitNode limit) {
        return limit.input() instanceof SortNode sort ? sort.keys() : List.of();
    }

    private static boolean startsWith(List<SortKey> order, List<SortKey> keys) {
        return order.size() >= keys.size()
                && order.subList(0, keys.size()).equals(keys)
                && !Lists.any(keys, key -> key.value().isVolatile());
    }

    private static boolean addUp(LimitNode outer, LimitNode inner) {
        return repeats(outer, inner)
                || (isConstant(outer) && isConstant(inner) && skipped(outer) + skipped(inner) >= 0);
    }

    private static boolean repeats(LimitNode outer, LimitNode inner) {
        return outer.constantOffset().orElse(1) == 0
                && !outer.count().isVolatile()
                && outer.count().equals(inner.count());
    }

    private static boolean isConstant(LimitNode limit) {
        return limit.offset() instanceof LiteralOperand
                && limit.count() instanceof LiteralOperand
                && skipped(limit) >= 0
                && limit.constantCount().orElse(0) >= 0;
    }

    private static long skipped(LimitNode limit) {
        return limit.constantOffset().orElse(0);
    }

    @Override
    protected RelNode rewrite(Stack stack, Site site) {
        RelNode result = repeats(stack.outer, stack.inner) ? stack.inner : merged(stack.outer, stack.inner);
        for (UnaryNode step : stack.between) {
            result = step.withInput(result);
        }
        return result;
    }

    private static RelNode merged(LimitNode outer, LimitNode inner) {
        Operand count = outer.count();
        if (inner.constantCount().isPresent()) {
            long left = Math.max(0, inner.constantCount().getAsLong() - skipped(outer));
            count = LiteralOperand.of(Math.min(left, outer.constantCount().orElse(left)));
        }
        return new LimitNode(
                LiteralOperand.of(skipped(outer) + skipped(inner)), count, inner.input(), outer.location());
    }

    @Override
    protected String fired(Stack stack, RelNode result) {
        return "merged two limits";
    }
}
