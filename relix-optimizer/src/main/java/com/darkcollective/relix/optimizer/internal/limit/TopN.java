package com.darkcollective.relix.optimizer.internal.limit;

import static com.darkcollective.relix.optimizer.OptimizationCode.LIM_007;
import static com.darkcollective.relix.optimizer.OptimizationCode.LIM_008;

import com.darkcollective.relix.analysis.Planner;
import com.darkcollective.relix.analysis.function.builtin.WindowFunctions;
import com.darkcollective.relix.analysis.property.RowNumbers;
import com.darkcollective.relix.ast.Column;
import com.darkcollective.relix.ast.Kind;
import com.darkcollective.relix.ast.KindSet;
import com.darkcollective.relix.ast.Operand;
import com.darkcollective.relix.ast.RelNode;
import com.darkcollective.relix.ast.SortKey;
import com.darkcollective.relix.ast.Trees;
import com.darkcollective.relix.ast.internal.Lists;
import com.darkcollective.relix.ast.operand.AggregateCall;
import com.darkcollective.relix.ast.operand.AttributeOperand;
import com.darkcollective.relix.ast.operand.LiteralOperand;
import com.darkcollective.relix.ast.operand.WindowCall;
import com.darkcollective.relix.ast.relation.ConditionalJoinNode;
import com.darkcollective.relix.ast.relation.DistinctOnNode;
import com.darkcollective.relix.ast.relation.LimitNode;
import com.darkcollective.relix.ast.relation.LimitWithTiesNode;
import com.darkcollective.relix.ast.relation.SelectionNode;
import com.darkcollective.relix.ast.relation.UnaryNode;
import com.darkcollective.relix.ast.relation.WindowNode;
import com.darkcollective.relix.ast.relation.WithNode;
import com.darkcollective.relix.optimizer.OptimizationCode;
import com.darkcollective.relix.optimizer.internal.driver.Probe;
import com.darkcollective.relix.optimizer.internal.driver.RuleScope;
import com.darkcollective.relix.optimizer.internal.trace.Brief;
import com.darkcollective.relix.optimizer.internal.trace.Reason;
import com.darkcollective.relix.optimizer.internal.traversal.BottomUpRewrite;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** Finds each top-N, whether it is written as a λ, a filter on ROW_NUMBER (LIM-007) or a δ ON (LIM-008), and sends it down. */
public final class TopN extends BottomUpRewrite {
    public static final KindSet FORMS = KindSet.of(Kind.LIMIT, Kind.LIMIT_WITH_TIES, Kind.WINDOW, Kind.DISTINCT_ON);

    private final RelNode plan;
    private final RuleScope scope;
    private final Supplier<ForeignKeys> finder;
    private @Nullable ForeignKeys foreignKeys;
    private @Nullable Set<String> sortedWiths;

    public TopN(RelNode plan, RuleScope scope, Supplier<ForeignKeys> finder) {
        super(FORMS);
        this.plan = plan;
        this.finder = finder;
        this.scope = scope;
    }

    public Probe probe() {
        return (node, outer) -> within(outer, () -> visit(node));
    }

    @Override
    protected RelNode visit(RelNode node) {
        if (node instanceof LimitNode || node instanceof LimitWithTiesNode) {
            return TopDescent.from((UnaryNode) node, this::referringColumns, scope, outer());
        }
        if (node instanceof SelectionNode filter && filter.input() instanceof WindowNode window) {
            return scope.trace().isOn(LIM_007) ? filter.withInput(numbered(filter, window)) : node;
        }
        if (node instanceof DistinctOnNode choice
                && scope.trace().isOn(LIM_008)
                && isOneGroup(choice.keys(), choice.input())) {
            return first(LIM_008, choice, Top.first(1, choice.order()), choice.input(), choice);
        }
        return node;
    }

    /** A rank depends only on the rows before it, so the later ones can go. */
    private RelNode numbered(SelectionNode filter, WindowNode window) {
        long last = Long.MAX_VALUE;
        for (int i = 0; i < window.expressions().size(); i++) {
            last = Math.min(last, RowNumbers.last(filter.predicate(), window, i));
        }
        List<SortKey> order = ((WindowCall) window.expressions().get(0)).orderBy();
        Top top = Top.first(last, order);
        if (last < 1 || last == Long.MAX_VALUE || top.isMetBy(window.input())) {
            return window;
        }
        for (Operand item : window.expressions()) {
            WindowCall call = (WindowCall) item;
            AggregateCall function = call.function();
            boolean ranks = function.is(WindowFunctions.ROW_NUMBER)
                    || function.is(WindowFunctions.RANK)
                    || function.is(WindowFunctions.DENSE_RANK);
            if (!ranks || !call.orderBy().equals(order) || !isOneGroup(call.partitionBy(), window.input())) {
                return window;
            }
        }
        return window.withInput(first(LIM_007, window, top, window.input(), window.input()));
    }

    private RelNode first(OptimizationCode code, RelNode form, Top top, RelNode input, RelNode otherwise) {
        Reason closed = !top.isRepeatable()
                ? () -> "its order is volatile, or costly to compute"
                : !top.order().isEmpty() && scope.properties().mayBeSorted(input, sortedWiths())
                        ? () -> "the order of its input would be lost"
                        : !outer().isEmpty() && !scope.target().has(Planner.Skill.LATERAL_LOOKUPS)
                                ? () -> "a limit in a correlated subquery is harder to unnest"
                                : top.savesLittle(input, scope);
        if (!scope.trace().admits(code, form, () -> Brief.of(form) + " was not read as a top-N", closed)) {
            return otherwise;
        }
        scope.trace().fired(code, form, () -> "read " + Brief.of(form) + " as a top " + top.count());
        return visit(top.of(input, form.location()));
    }

    /** Few limits meet an inner join, so the plan is searched for foreign keys only then. */
    private @Nullable List<Column> referringColumns(ConditionalJoinNode join, RelNode parent) {
        if (foreignKeys == null) {
            foreignKeys = finder.get();
        }
        return foreignKeys.referringColumns(join, parent);
    }

    private boolean isOneGroup(List<Operand> keys, RelNode input) {
        return Lists.all(
                keys,
                key -> key instanceof LiteralOperand
                        || (key instanceof AttributeOperand plain
                                && scope.properties().determines(input, Set.of(), plain.column())));
    }

    /** If one WITH query sorts, any may, by reading it. */
    private Set<String> sortedWiths() {
        if (sortedWiths == null) {
            sortedWiths = new HashSet<>();
            List<RelNode> nodes = plan.contains(Kind.WITH) ? Trees.operators(plan) : List.of();
            if (Lists.any(
                    nodes,
                    node -> node instanceof WithNode with && with.definition().contains(Kind.SORT))) {
                for (RelNode node : nodes) {
                    if (node instanceof WithNode with) {
                        sortedWiths.add(with.name().folded());
                    }
                }
            }
        }
        return sortedWiths;
    }
}
