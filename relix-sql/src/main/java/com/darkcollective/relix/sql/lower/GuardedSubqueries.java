package com.darkcollective.relix.sql.lower;

import com.darkcollective.relix.analysis.columns.Substitution;
import com.darkcollective.relix.ast.Column;
import com.darkcollective.relix.ast.KindSet;
import com.darkcollective.relix.ast.Operand;
import com.darkcollective.relix.ast.Predicate;
import com.darkcollective.relix.ast.RelNode;
import com.darkcollective.relix.ast.Subquery;
import com.darkcollective.relix.ast.internal.Lists;
import com.darkcollective.relix.ast.internal.Parts;
import com.darkcollective.relix.ast.operand.AggregateCall;
import com.darkcollective.relix.ast.operand.ScalarSubquery;
import com.darkcollective.relix.ast.operand.WindowCall;
import com.darkcollective.relix.ast.relation.BarrierNode;
import com.darkcollective.relix.ast.relation.LimitNode;
import com.darkcollective.relix.ast.relation.RecursionNode;
import com.darkcollective.relix.ast.relation.SelectionNode;
import com.darkcollective.relix.ast.relation.ValuesNode;
import com.darkcollective.relix.ast.relation.WithNode;
import com.darkcollective.relix.sql.dialect.Dialect;
import java.util.Set;
import java.util.function.Supplier;

/** Moves into a subquery the condition under which it is needed, for an engine that evaluates it for every row. */
final class GuardedSubqueries {
    private GuardedSubqueries() {}

    /** The subquery's relation, with no rows to fail on where it is not needed. */
    static RelNode only(
            Supplier<Predicate> needed, Subquery subquery, Dialect dialect, Lowering lowering, RowFailures failures) {
        RelNode relation = subquery.relation();
        if (dialect.fence() == null) {
            // With no fence for a correlated query, its filters are given NULL for the outer row's values instead.
            Set<Column> outer = relation.freeColumns();
            Substitution nulled = read -> outer.contains(read.column()) ? Guards.when(needed.get(), read) : read;
            return Parts.rewrite(
                    relation,
                    node -> node instanceof SelectionNode
                            ? node.mapExpressions(
                                    test -> failures.onSomeRow(test) && !test.containsAny(KindSet.SUBQUERIES)
                                            ? nulled.in(test)
                                            : test)
                            : node);
        }
        RelNode gated = gated(relation, needed, lowering);
        return subquery instanceof ScalarSubquery && failures.mayHaveTwoRows(subquery) ? gate(gated, needed) : gated;
    }

    /** Whether {@link #only} would keep some failure from happening. */
    static boolean hasAGate(Subquery subquery, RowFailures failures) {
        return failsOnARow(subquery.relation())
                || (subquery instanceof ScalarSubquery && failures.mayHaveTwoRows(subquery));
    }

    private static boolean failsOnARow(RelNode relation) {
        return relation.mayFail()
                && (Lists.any(relation.expressions(), expression -> failsOnARow(expression))
                        || Lists.any(Parts.inputs(relation), input -> failsOnARow(input)));
    }

    private static RelNode gated(RelNode relation, Supplier<Predicate> needed, Lowering lowering) {
        if (!relation.mayFail() || relation instanceof RecursionNode) {
            return relation;
        }
        RelNode node = lowering.expand(relation);
        if (node instanceof WithNode with) {
            return with.withInputs(with.definition(), gated(with.body(), needed, lowering));
        }
        RelNode below = node.mapChildren(input -> gated(input, needed, lowering));
        if (node instanceof LimitNode || !Lists.any(node.expressions(), GuardedSubqueries::failsOnARow)) {
            return below;
        }
        return below instanceof ValuesNode values && values.rowCount() == 1
                ? gated(Terms.asProjection(values), needed, lowering)
                : below.mapChildren(input -> gate(input, needed));
    }

    /** An aggregate's own overflow is not one row's. */
    private static boolean failsOnARow(Operand expression) {
        return (expression instanceof AggregateCall || expression instanceof WindowCall)
                ? Lists.any(expression.operands(), GuardedSubqueries::failsOnARow)
                : expression.mayFail();
    }

    private static RelNode gate(RelNode input, Supplier<Predicate> needed) {
        return new BarrierNode(Terms.filter(needed.get(), input), input.location());
    }
}
