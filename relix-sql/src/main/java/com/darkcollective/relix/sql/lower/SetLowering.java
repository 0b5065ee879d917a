package com.darkcollective.relix.sql.lower;

import com.darkcollective.relix.analysis.columns.Substitution;
import com.darkcollective.relix.analysis.function.builtin.Aggregates;
import com.darkcollective.relix.ast.Column;
import com.darkcollective.relix.ast.Kind;
import com.darkcollective.relix.ast.Operand;
import com.darkcollective.relix.ast.RelNode;
import com.darkcollective.relix.ast.Type;
import com.darkcollective.relix.ast.internal.Groupings;
import com.darkcollective.relix.ast.internal.Lists;
import com.darkcollective.relix.ast.operand.AggregateCall;
import com.darkcollective.relix.ast.operand.AttributeOperand;
import com.darkcollective.relix.ast.operand.LiteralOperand;
import com.darkcollective.relix.ast.predicate.ComparisonOperator;
import com.darkcollective.relix.ast.relation.AggregationNode;
import com.darkcollective.relix.ast.relation.OuterUnionNode;
import com.darkcollective.relix.ast.relation.ProjectionNode;
import com.darkcollective.relix.ast.relation.SetOperationNode;
import com.darkcollective.relix.ast.relation.UnionAllNode;
import com.darkcollective.relix.ast.relation.UnionNode;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.stream.IntStream;

/** The set operations, and the grouping sets, that SQL or some dialect of it lacks. */
final class SetLowering {
    private final Lowering lowering;

    SetLowering(Lowering lowering) {
        this.lowering = lowering;
    }

    RelNode outerUnion(OuterUnionNode node) {
        List<Column> left = node.left().heading();
        List<Column> right = node.right().heading();
        List<Column> columns = node.declaredColumns();
        List<Operand> leftValues =
                Lists.concat(Terms.read(left), Lists.map(columns.subList(left.size(), columns.size()), Terms::nullOf));
        List<Operand> rightValues = Lists.map(columns, Terms::nullOf);
        int unmatched = left.size();
        for (Column column : right) {
            int partner = IntStream.range(0, left.size())
                    .filter(i -> left.get(i).name().matches(column.name()))
                    .findFirst()
                    .orElse(-1);
            rightValues.set(partner < 0 ? unmatched++ : partner, Terms.read(column));
        }
        return new UnionNode(
                Terms.project(leftValues, lowering.fresh(columns), node.left()),
                Terms.project(rightValues, lowering.fresh(columns), node.right()),
                columns,
                node.location());
    }

    /** The rows whose copies all come from one side. */
    RelNode symmetricDifference(SetOperationNode node) {
        Column side = lowering.fresh("side", Type.INTEGER);
        RelNode left = Terms.extend(node.left(), LiteralOperand.of(1), lowering.fresh(side));
        RelNode right = Terms.extend(node.right(), LiteralOperand.of(2), lowering.fresh(side));
        RelNode both =
                new UnionAllNode(left, right, Lists.concat(node.declaredColumns(), List.of(side)), node.location());
        Column first = lowering.fresh("first_side", Type.INTEGER);
        Column last = lowering.fresh("last_side", Type.INTEGER);
        List<Operand> extremes = List.of(
                Terms.aggregate(Aggregates.MIN, Type.INTEGER, Terms.read(side)),
                Terms.aggregate(Aggregates.MAX, Type.INTEGER, Terms.read(side)));
        RelNode grouped = new AggregationNode(
                Lists.concat(Terms.read(node.declaredColumns()), extremes),
                Lists.concat(node.declaredColumns(), List.of(first, last)),
                List.of(),
                both,
                node.location());
        return ProjectionNode.keeping(
                node.declaredColumns(), Terms.filter(Terms.compare(first, ComparisonOperator.EQUAL, last), grouped));
    }

    /** Numbering the copies of each row turns a bag into a set. */
    RelNode numbered(SetOperationNode node) {
        Kind kind = node.kind() == Kind.INTERSECTION_ALL ? Kind.INTERSECTION : Kind.DIFFERENCE;
        List<Column> columns = Lists.concat(node.declaredColumns(), List.of(lowering.fresh("copy", Type.BIGINT)));
        return ProjectionNode.keeping(
                node.declaredColumns(),
                SetOperationNode.of(kind, numbered(node.left()), numbered(node.right()), columns, node.location()));
    }

    private RelNode numbered(RelNode input) {
        return Terms.numbered(input, input.heading(), lowering.fresh("copy", Type.BIGINT));
    }

    /** One γ for each set, over an input in which the keys are computed once. */
    RelNode groupingSets(AggregationNode node) {
        RelNode input = node.input();
        List<Operand> items = new ArrayList<>(node.expressions());
        for (int i = 0; i < items.size(); i++) {
            if (node.isKey(i) && !(items.get(i) instanceof AttributeOperand)) {
                Column key = lowering.fresh(node.declaredColumns().get(i));
                input = Terms.extend(input, items.get(i), key);
                items.set(i, Terms.read(key));
            }
        }
        List<Column> heading = input.heading();
        List<List<Integer>> sets = node.groupingSets();
        return lowering.shared("grouped", input, read -> {
            RelNode all = null;
            for (int i = 0; i < sets.size(); i++) {
                RelNode rows = read.get();
                Substitution renewed = Substitution.byPosition(heading, rows.declaredColumns());
                RelNode branch = oneSet(
                        node,
                        sets.get(i),
                        rows,
                        Lists.map(items, item -> renewed.in(item)),
                        sets.size() == 1 ? node.declaredColumns() : lowering.fresh(node.declaredColumns()));
                all = all == null
                        ? branch
                        : new UnionAllNode(
                                all,
                                branch,
                                i == sets.size() - 1 ? node.declaredColumns() : lowering.fresh(node.declaredColumns()),
                                node.location());
            }
            return Objects.requireNonNull(all);
        });
    }

    /** The rows of one grouping set: omitted keys are NULL, and GROUPING is a constant. */
    RelNode oneSet(AggregationNode node, List<Integer> set, RelNode input, List<Operand> items, List<Column> outputs) {
        List<Operand> computed = new ArrayList<>();
        List<Column> computedColumns = new ArrayList<>();
        List<Operand> values = new ArrayList<>();
        for (int i = 0; i < items.size(); i++) {
            Column output = outputs.get(i);
            if (Groupings.isGrouping(items.get(i))) {
                long omitted = Groupings.valueIn((AggregateCall) items.get(i), set);
                values.add(new LiteralOperand(omitted, output.type(), node.location()));
            } else if (node.isKey(i) && !set.contains(i)) {
                values.add(Terms.nullOf(output));
            } else {
                computed.add(items.get(i));
                computedColumns.add(lowering.fresh(output));
                values.add(Terms.read(computedColumns.get(computed.size() - 1)));
            }
        }
        return Terms.project(
                values, outputs, new AggregationNode(computed, computedColumns, List.of(), input, node.location()));
    }
}
