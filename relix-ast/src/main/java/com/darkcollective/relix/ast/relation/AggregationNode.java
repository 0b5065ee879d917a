package com.darkcollective.relix.ast.relation;

import com.darkcollective.relix.ast.Column;
import com.darkcollective.relix.ast.Kind;
import com.darkcollective.relix.ast.Operand;
import com.darkcollective.relix.ast.RelNode;
import com.darkcollective.relix.ast.internal.FixedList;
import com.darkcollective.relix.ast.internal.Lists;
import com.darkcollective.relix.ast.operand.AggregateCall;
import com.darkcollective.relix.ast.source.SourceLocation;
import java.util.List;

/** γ: one row for each group. An expression that is an {@link AggregateCall} is computed over the group, and every
 * other is a key. With no keys there is one row, even for no input. */
public final class AggregationNode extends ComputingNode {
    private final List<List<Integer>> groupingSets;

    public AggregationNode(
            List<Operand> expressions,
            List<Column> columns,
            List<List<Integer>> groupingSets,
            RelNode input,
            SourceLocation location) {
        super(Kind.AGGREGATION, PURE, input, expressions, columns, location);
        this.groupingSets =
                groupingSets.isEmpty() ? FixedList.of() : FixedList.copyOf(Lists.map(groupingSets, List::copyOf));
    }

    public boolean isKey(int position) {
        return expressions().get(position).kind() != Kind.AGGREGATE_CALL;
    }

    /** The positions of the keys in each grouping set; no sets at all for a plain γ. A key that a set omits is NULL in
     * its rows, so with grouping sets no key {@linkplain #passesThrough passes through}. */
    public List<List<Integer>> groupingSets() {
        return groupingSets;
    }

    /** Whether this has neither keys nor grouping sets, and so returns exactly one row. */
    public boolean isGlobal() {
        for (int i = 0; i < expressions().size(); i++) {
            if (isKey(i)) {
                return false;
            }
        }
        return groupingSets.isEmpty();
    }

    /** Whether this has no keys, or an empty grouping set. */
    public boolean givesARowForNoInput() {
        return isGlobal() || groupingSets.contains(FixedList.<Integer>of());
    }

    /** Whether the expression at a position is a key by which every output row was grouped. */
    public boolean isKeyOfEverySet(int position) {
        for (List<Integer> set : groupingSets) {
            if (!set.contains(position)) {
                return false;
            }
        }
        return isKey(position);
    }

    @Override
    RelNode over(RelNode input) {
        return new AggregationNode(expressions(), declaredColumns(), groupingSets, input, location());
    }

    @Override
    public RelNode with(List<Operand> expressions, List<Column> columns) {
        return new AggregationNode(expressions, columns, groupingSets, input(), location());
    }

    @Override
    protected Object attributes() {
        return groupingSets;
    }
}
