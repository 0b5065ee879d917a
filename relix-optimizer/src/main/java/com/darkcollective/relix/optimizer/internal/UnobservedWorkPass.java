package com.darkcollective.relix.optimizer.internal;

import static com.darkcollective.relix.ast.internal.InputFact.IGNORES_DUPLICATES;
import static com.darkcollective.relix.ast.internal.InputFact.KEEPS_ORDER;
import static com.darkcollective.relix.ast.internal.InputFact.READS_ORDER;
import static com.darkcollective.relix.ast.internal.InputFact.ROW_WISE;
import static com.darkcollective.relix.optimizer.OptimizationCode.DIST_002;
import static com.darkcollective.relix.optimizer.OptimizationCode.SORT_001;

import com.darkcollective.relix.analysis.SchemaAnnotations;
import com.darkcollective.relix.ast.Kind;
import com.darkcollective.relix.ast.KindSet;
import com.darkcollective.relix.ast.Operand;
import com.darkcollective.relix.ast.RelNode;
import com.darkcollective.relix.ast.Subquery;
import com.darkcollective.relix.ast.internal.Lists;
import com.darkcollective.relix.ast.internal.RelOperator;
import com.darkcollective.relix.ast.internal.Subqueries;
import com.darkcollective.relix.ast.operand.AggregateCall;
import com.darkcollective.relix.ast.operand.FunctionProperty;
import com.darkcollective.relix.ast.operand.ScalarSubquery;
import com.darkcollective.relix.ast.relation.AggregationNode;
import com.darkcollective.relix.ast.relation.DistinctNode;
import com.darkcollective.relix.ast.relation.JoinNode;
import com.darkcollective.relix.ast.relation.SortNode;
import com.darkcollective.relix.optimizer.internal.precondition.EqualValues;
import com.darkcollective.relix.optimizer.internal.trace.Trace;

/**
 * DIST-002 drops a δ, and SORT-001 a τ, that nothing above can observe. One descent carries what can be.
 *
 * <ul>
 *   <li>Duplicates are not observed under δ or a set operation, on the right of ⋉ and ▷, or in EXISTS, ANY and ALL. That
 *       holds further down only past expressions that are not volatile and cannot distinguish equal values.
 *   <li>Order is observed at the top, under λ, and by the functions that take their rows as they come.
 * </ul>
 */
final class UnobservedWorkPass {
    static final KindSet WORK = KindSet.of(Kind.DISTINCT, Kind.SORT);

    private UnobservedWorkPass() {}

    static RelNode apply(RelNode plan, String phase, SchemaAnnotations schemas, OptimizationContext context) {
        return rewrite(plan, true, true, context.trace(phase));
    }

    private static RelNode rewrite(RelNode original, boolean duplicates, boolean order, Trace trace) {
        if (!original.containsAny(WORK)) {
            return original;
        }
        if (original instanceof DistinctNode distinct && !duplicates && trace.isOn(DIST_002)) {
            trace.fired(DIST_002, distinct, () -> "dropped a δ: nothing above it counts duplicates");
            return rewrite(distinct.input(), false, order, trace);
        }
        if (original instanceof SortNode sort && !order && trace.isOn(SORT_001)) {
            trace.fired(SORT_001, sort, () -> "dropped a τ: nothing above it keeps its order");
            return rewrite(sort.input(), duplicates, false, trace);
        }
        RelNode node = Subqueries.standIn(original)
                ? original.mapExpressions(expression -> inSubqueries(expression, trace))
                : original;
        return node.mapChildren(input ->
                rewrite(input, observesDuplicates(node, input, duplicates), observesOrder(node, input, order), trace));
    }

    private static Operand inSubqueries(Operand expression, Trace trace) {
        if (!expression.containsAny(KindSet.SUBQUERIES)) {
            return expression;
        }
        Operand rewritten = expression.mapOperands(part -> inSubqueries(part, trace));
        return rewritten instanceof Subquery subquery
                ? subquery.withRelation(rewrite(subquery.relation(), rewritten instanceof ScalarSubquery, false, trace))
                : rewritten;
    }

    /** Whether duplicates in an input of the node can be observed, given whether those in its output can. */
    private static boolean observesDuplicates(RelNode node, RelNode input, boolean above) {
        boolean counted =
                !RelOperator.on(node, input, IGNORES_DUPLICATES) && (above || !RelOperator.on(node, input, ROW_WISE));
        return counted
                || sparesAFailure(node, input)
                || Lists.any(
                        node.expressions(), expression -> expression.isVolatile() || EqualValues.exposes(expression));
    }

    /** An engine leaves out an outer join to distinct rows that nothing reads, and with it what would fail there. */
    private static boolean sparesAFailure(RelNode node, RelNode input) {
        return input.mayFail()
                && node instanceof JoinNode join
                && (input == join.left() ? join.padsLeft() : join.padsRight());
    }

    private static boolean observesOrder(RelNode node, RelNode input, boolean above) {
        if (node instanceof AggregationNode) {
            return Lists.any(
                    node.expressions(),
                    item -> item instanceof AggregateCall call && !call.has(FunctionProperty.IGNORES_ORDER));
        }
        return RelOperator.on(node, input, READS_ORDER) || (above && RelOperator.on(node, input, KEEPS_ORDER));
    }
}
