package com.darkcollective.relix.optimizer.internal.aggregate;

import com.darkcollective.relix.analysis.columns.Substitution;
import com.darkcollective.relix.analysis.function.AggregateFunction;
import com.darkcollective.relix.analysis.typing.Rollup;
import com.darkcollective.relix.ast.Kind;
import com.darkcollective.relix.ast.Operand;
import com.darkcollective.relix.ast.RelNode;
import com.darkcollective.relix.ast.internal.Projections;
import com.darkcollective.relix.ast.operand.AggregateCall;
import com.darkcollective.relix.ast.operand.AttributeOperand;
import com.darkcollective.relix.ast.operand.LiteralOperand;
import com.darkcollective.relix.ast.relation.AggregationNode;
import com.darkcollective.relix.optimizer.OptimizationCode;
import com.darkcollective.relix.optimizer.internal.driver.LocalRule;
import com.darkcollective.relix.optimizer.internal.driver.Site;
import java.util.ArrayList;
import java.util.IdentityHashMap;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * AGG-004: a γ that only rolls up the groups of another is one γ by the coarser keys. It keeps apart what was split on
 * purpose: grouping sets and DISTINCT calls are cheaper over few rows.
 */
public final class StackedGroupings extends LocalRule<StackedGroupings.Merged> {

    /** The γ over the lower one's input, and what each of its calls becomes. */
    record Merged(AggregationNode node, IdentityHashMap<AggregateCall, Operand> calls) {}

    public StackedGroupings() {
        super(OptimizationCode.AGG_004, Kind.AGGREGATION);
    }

    @Override
    protected @Nullable Merged match(RelNode node, Site site) {
        AggregationNode written = (AggregationNode) node;
        if (!(Projections.beneath(written.input()) instanceof AggregationNode lower)
                || lower.isGlobal()
                || !(written.groupingSets().isEmpty() && lower.groupingSets().isEmpty())
                || !(Items.areCopyable(node) && Items.areCopyable(lower))) {
            return null;
        }
        AggregationNode upper = Items.absorbingProjections(written);
        if (upper.input() != lower) {
            return null;
        }
        Substitution definitions = Substitution.of(lower.declaredColumns(), lower.expressions());
        List<Operand> items = new ArrayList<>();
        IdentityHashMap<AggregateCall, Operand> calls = new IdentityHashMap<>();
        for (Operand item : upper.expressions()) {
            Operand read = item instanceof AggregateCall call ? onlyArgument(call) : item;
            if (!(read instanceof AttributeOperand || read instanceof LiteralOperand)) {
                return null;
            }
            Operand source = definitions.in(read);
            if (item instanceof AggregateCall call
                    && source instanceof AggregateCall part
                    && rollsUp(call, part, upper)) {
                calls.put(call, Rollup.asResultOf(call, part));
                items.add(call);
            } else if (!(source instanceof AggregateCall)
                    && (!(item instanceof AggregateCall call) || Rollup.isExtreme(call))) {
                items.add(definitions.in(item));
            } else {
                return null;
            }
        }
        return new Merged(Items.over(lower.input(), items, upper), calls);
    }

    private static @Nullable Operand onlyArgument(AggregateCall call) {
        return call.operands().size() == 1 && call.filter() == null && !call.isDistinct()
                ? call.operands().get(0)
                : null;
    }

    /** Over no rows, the sum of the counts is NULL. */
    private static boolean rollsUp(AggregateCall total, AggregateCall part, AggregationNode upper) {
        LiteralOperand ofNoRows = AggregateFunction.calledBy(part).valueOnEmptyInput();
        return Rollup.splits(part)
                && AggregateFunction.calledBy(part).rollUp() == total.function()
                && (!upper.isGlobal() || (ofNoRows != null && ofNoRows.isNull()));
    }

    @Override
    protected RelNode rewrite(Merged merged, Site site) {
        return Items.restated(
                merged.node,
                call -> merged.calls.getOrDefault(call, call),
                site.scope().columns());
    }

    @Override
    protected String fired(Merged merged, RelNode result) {
        return "merged γ with the γ whose groups it rolls up";
    }
}
