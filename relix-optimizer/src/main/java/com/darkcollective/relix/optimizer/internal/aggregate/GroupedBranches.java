package com.darkcollective.relix.optimizer.internal.aggregate;

import static com.darkcollective.relix.analysis.typing.Decomposition.read;

import com.darkcollective.relix.analysis.ColumnFactory;
import com.darkcollective.relix.analysis.columns.Substitution;
import com.darkcollective.relix.analysis.typing.Rollup;
import com.darkcollective.relix.ast.Column;
import com.darkcollective.relix.ast.Operand;
import com.darkcollective.relix.ast.RelNode;
import com.darkcollective.relix.ast.internal.Lists;
import com.darkcollective.relix.ast.operand.AggregateCall;
import com.darkcollective.relix.ast.relation.AggregationNode;
import com.darkcollective.relix.ast.relation.UnionAllNode;
import com.darkcollective.relix.optimizer.internal.trace.Brief;
import com.darkcollective.relix.optimizer.internal.trace.Reason;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** AGG-003: each branch of a ⊎ computes the parts of a γ, which is left to roll them up. */
final class GroupedBranches {
    private final AggregationNode node;
    private final ColumnFactory factory;
    private final Map<Operand, Column> items = new LinkedHashMap<>();
    private final List<AggregationNode> grouped = new ArrayList<>();
    private final RelNode union;

    /** The γ is over a ⊎, and has passed the {@link #gate}. */
    GroupedBranches(AggregationNode node, ColumnFactory factory) {
        this.node = node;
        this.factory = factory;
        List<Operand> parts = new ArrayList<>(Items.keys(node));
        Items.calls(node).forEach(call -> parts.addAll(Rollup.parts(call)));
        List<Operand> once = List.copyOf(new LinkedHashSet<>(parts));
        union = group(node.input(), once);
        for (int i = 0; i < once.size(); i++) {
            items.put(once.get(i), union.declaredColumns().get(i));
        }
    }

    static @Nullable Reason gate(AggregationNode node) {
        for (AggregateCall call : Items.calls(node)) {
            if (!Rollup.splits(call)) {
                return () -> Brief.of(call) + " cannot be computed exactly from parts";
            }
        }
        return null;
    }

    private RelNode group(RelNode input, List<Operand> values) {
        List<Column> columns = Lists.map(values, value -> Items.columnFor(value, factory));
        if (input instanceof UnionAllNode both) {
            List<RelNode> sides = Lists.map(
                    both.children(),
                    side -> group(
                            side,
                            Lists.map(values, Substitution.byPosition(both.declaredColumns(), side.heading())::in)));
            return new UnionAllNode(sides.get(0), sides.get(1), columns, both.location());
        }
        AggregationNode branch =
                Items.absorbingProjections(new AggregationNode(values, columns, List.of(), input, node.location()));
        grouped.add(branch);
        return branch;
    }

    /** The γ of each branch. */
    List<AggregationNode> grouped() {
        return grouped;
    }

    RelNode rewrite() {
        Function<Operand, Operand> partial = item -> read(Objects.requireNonNull(items.get(item)));
        List<Operand> above =
                Lists.map(node.expressions(), item -> item instanceof AggregateCall ? item : partial.apply(item));
        return Items.restated(
                Items.over(union, above, node),
                call -> Rollup.of(call, partial::apply, node.givesARowForNoInput()),
                factory);
    }
}
