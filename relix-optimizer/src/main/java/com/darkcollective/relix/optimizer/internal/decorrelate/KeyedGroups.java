package com.darkcollective.relix.optimizer.internal.decorrelate;

import com.darkcollective.relix.ast.Column;
import com.darkcollective.relix.ast.Kind;
import com.darkcollective.relix.ast.Operand;
import com.darkcollective.relix.ast.RelNode;
import com.darkcollective.relix.ast.internal.Lists;
import com.darkcollective.relix.ast.internal.Projections;
import com.darkcollective.relix.ast.operand.AggregateCall;
import com.darkcollective.relix.ast.operand.LiteralOperand;
import com.darkcollective.relix.ast.relation.AggregationNode;
import com.darkcollective.relix.ast.relation.ComputingNode;
import com.darkcollective.relix.ast.relation.ProjectionNode;
import com.darkcollective.relix.ast.relation.UnaryNode;
import com.darkcollective.relix.optimizer.internal.decorrelate.DependentJoin.Keyed;
import com.darkcollective.relix.optimizer.internal.trace.Brief;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.IntStream;

/** A γ for each key. A total has a row even for a key that has no rows, which an outer join supplies. */
final class KeyedGroups {
    private final DependentJoin dependent;
    private final Unnester unnester;

    KeyedGroups(DependentJoin dependent, Unnester unnester) {
        this.dependent = dependent;
        this.unnester = unnester;
    }

    static boolean hasOneRow(RelNode relation) {
        return relation instanceof AggregationNode grouping
                ? grouping.isGlobal()
                : Projections.isProjection(relation) && hasOneRow(((UnaryNode) relation).input());
    }

    /** {@code rows OUTER LATERAL relation}, where {@code keys} are the outer row's values in those rows. */
    RelNode attach(RelNode rows, List<Column> keys, RelNode relation) {
        if (!hasOneRow(relation)) {
            return dependent.join(Kind.LEFT_OUTER_JOIN, rows, keys, dependent.push(relation), List.of());
        }
        ComputingNode node = (ComputingNode) relation;
        Stuck.unlessOpen(unnester.scope.budget().grow(rows.heading().size()));
        if (!(node instanceof AggregationNode)) {
            RelNode input = attach(rows, keys, node.input());
            return Terms.handingOn(rows.heading(), (ComputingNode) dependent.rekeyed(node, keys), input);
        }
        // A missing group stands for no rows.
        List<Column> found = new ArrayList<>();
        List<Operand> values = new ArrayList<>();
        for (int i = 0; i < node.expressions().size(); i++) {
            AggregateCall call = (AggregateCall) node.expressions().get(i);
            LiteralOperand ofNoRows = Terms.ofMissingGroup(call);
            if (ofNoRows == null) {
                throw new Stuck(() -> "the value of " + Brief.of(call) + " for no rows is not known");
            }
            Column column = node.declaredColumns().get(i);
            found.add(ofNoRows.isNull() ? column : unnester.scope.columns().copy(column));
            Operand value = Terms.read(found.get(i));
            values.add(
                    ofNoRows.isNull()
                            ? value
                            : Terms.coalesce(
                                    value, new LiteralOperand(ofNoRows.value(), call.type(), call.location())));
        }
        Keyed groups = grouped((AggregationNode) node.with(node.expressions(), found));
        RelNode joined = dependent.join(Kind.LEFT_OUTER_JOIN, rows, keys, groups, List.of());
        return Terms.handingOn(
                rows.heading(), new ProjectionNode(values, node.declaredColumns(), joined, node.location()), joined);
    }

    Keyed aggregation(AggregationNode node) {
        if (node.isGlobal()) {
            Keyed keys = dependent.domain();
            return keys.over(attach(keys.relation(), keys.keys(), node));
        }
        if (node.givesARowForNoInput()) {
            throw new Stuck(() -> "its empty grouping set would give no row for an outer row that has none");
        }
        return grouped(node);
    }

    /** The groups that have rows. */
    Keyed grouped(AggregationNode node) {
        for (Operand item : node.expressions()) {
            if (!Consumers.ignoresOrder(item)
                    && (((AggregateCall) item).orderBy().isEmpty() || unnester.isSorted(node.input()))) {
                throw new Stuck(DependentJoin.READS_ORDER);
            }
        }
        Keyed input = dependent.push(node.input());
        AggregationNode own = (AggregationNode) dependent.rekeyed(node, input.keys());
        if (node.groupingSets().isEmpty()) {
            return input.over(Terms.handingOn(input.keys(), own, input.relation()));
        }
        // A column that stands for a key may be one that a set omits, so each key is made a column of its own.
        List<Column> apart = dependent.fresh(input.keys());
        List<Column> keys = dependent.fresh(input.keys());
        RelNode rows = Terms.handingOn(
                input.relation().heading(),
                new ProjectionNode(Terms.read(input.keys()), apart, input.relation(), node.location()),
                input.relation());
        int width = node.expressions().size();
        List<Integer> added =
                IntStream.range(width, width + keys.size()).boxed().toList();
        return new Keyed(
                new AggregationNode(
                        Lists.concat(own.expressions(), Terms.read(apart)),
                        Lists.concat(own.declaredColumns(), keys),
                        Lists.map(node.groupingSets(), set -> Lists.concat(set, added)),
                        rows,
                        node.location()),
                keys);
    }
}
