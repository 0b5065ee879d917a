package com.darkcollective.relix.optimizer.internal.aggregate;

import com.darkcollective.relix.analysis.ColumnFactory;
import com.darkcollective.relix.analysis.PropertyDeriver;
import com.darkcollective.relix.analysis.columns.FreeColumns;
import com.darkcollective.relix.analysis.columns.Substitution;
import com.darkcollective.relix.analysis.typing.Decomposition;
import com.darkcollective.relix.ast.Column;
import com.darkcollective.relix.ast.Kind;
import com.darkcollective.relix.ast.KindSet;
import com.darkcollective.relix.ast.Name;
import com.darkcollective.relix.ast.Operand;
import com.darkcollective.relix.ast.RelNode;
import com.darkcollective.relix.ast.internal.ColumnSet;
import com.darkcollective.relix.ast.internal.Groupings;
import com.darkcollective.relix.ast.internal.Lists;
import com.darkcollective.relix.ast.internal.Projections;
import com.darkcollective.relix.ast.operand.AggregateCall;
import com.darkcollective.relix.ast.operand.AttributeOperand;
import com.darkcollective.relix.ast.operand.FunctionProperty;
import com.darkcollective.relix.ast.relation.AggregationNode;
import com.darkcollective.relix.ast.relation.UnaryNode;
import java.util.ArrayList;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Set;
import java.util.function.Function;

/** The keys and the calls of a γ. */
final class Items {
    /** The most nodes that an item may have once the expressions beneath it are put in. */
    private static final int LARGEST = 200;

    private Items() {}

    static List<Operand> keys(AggregationNode node) {
        return Lists.filter(node.expressions(), item -> item.kind() != Kind.AGGREGATE_CALL);
    }

    /** The calls that read rows, as GROUPING does not. */
    static List<AggregateCall> calls(AggregationNode node) {
        List<AggregateCall> calls = new ArrayList<>();
        for (Operand item : node.expressions()) {
            if (item instanceof AggregateCall call && !Groupings.isGrouping(call)) {
                calls.add(call);
            }
        }
        return calls;
    }

    /** Whether the columns among some keys tell each row of a relation from the others. */
    static boolean identifyRows(List<Operand> keys, RelNode relation, PropertyDeriver properties) {
        return properties.isKey(relation, ColumnSet.among(keys));
    }

    /** Whether its own expressions may be copied, and evaluated any number of times. */
    static boolean areCopyable(RelNode node) {
        return !Lists.any(node.expressions(), item -> item.isVolatile() || item.containsAny(KindSet.SUBQUERIES));
    }

    /** The same γ, with the π and ρ beneath it merged into its items as far as they can be. */
    static AggregationNode absorbingProjections(AggregationNode node) {
        AggregationNode merged = node;
        while (Projections.isProjection(merged.input()) && areCopyable(merged.input())) {
            UnaryNode below = (UnaryNode) merged.input();
            List<Operand> items =
                    Lists.map(merged.expressions(), Substitution.of(below.declaredColumns(), below.expressions())::in);
            AggregationNode next = over(below.input(), items, merged);
            // SQL names the keys of grouping sets by their expressions, so those must stay apart.
            if (Lists.any(items, item -> item.size() > LARGEST)
                    || (!node.groupingSets().isEmpty()
                            && Set.copyOf(keys(next)).size() < keys(next).size())) {
                break;
            }
            merged = next;
        }
        return merged;
    }

    /** A γ with the heading and the grouping sets of another. */
    static AggregationNode over(RelNode input, List<Operand> items, AggregationNode model) {
        return new AggregationNode(items, model.declaredColumns(), model.groupingSets(), input, model.location());
    }

    /** A γ with each call that reads rows restated as an expression over others. */
    static RelNode restated(AggregationNode node, Function<AggregateCall, Operand> restate, ColumnFactory columns) {
        IdentityHashMap<AggregateCall, Operand> computed = new IdentityHashMap<>();
        RelNode inPlace = node.mapExpressions(item -> {
            if (item instanceof AggregateCall call && !Groupings.isGrouping(call)) {
                Operand value = restate.apply(call);
                if (value instanceof AggregateCall) {
                    return value;
                }
                computed.put(call, value);
            }
            return item;
        });
        return Decomposition.of(
                (AggregationNode) inPlace,
                (column, call) -> computed.getOrDefault(call, call),
                (name, type) -> columns.create(null, name, type));
    }

    /** A new column, for an item of an earlier γ. */
    static Column columnFor(Operand item, ColumnFactory columns) {
        Name name = item instanceof AttributeOperand plain
                ? plain.column().name()
                : Name.of(
                        item instanceof AggregateCall call
                                ? "partial_" + call.name().folded()
                                : "group_key");
        return columns.create(null, name, item.type());
    }

    /** Roughly how many groups some keys make, or as many as there are rows if their values have not been counted. */
    static double groups(RelNode input, List<Operand> keys, PropertyDeriver properties) {
        return areCounted(input, keys, properties)
                ? properties.expectedDistinct(input, keys)
                : properties.expectedRows(input);
    }

    /** Whether the statistics tell how many values each column of some keys has. */
    static boolean areCounted(RelNode input, List<Operand> keys, PropertyDeriver properties) {
        return Lists.all(
                keys, key -> FreeColumns.of(key).stream().allMatch(column -> properties.isMeasured(input, column)));
    }

    /** Whether the rows of a γ may be grouped at another place and in another order. */
    static boolean canMove(AggregationNode node) {
        return !node.expressions().isEmpty()
                && node.freeColumns().isEmpty()
                && areCopyable(node)
                && Lists.all(calls(node), call -> call.has(FunctionProperty.IGNORES_ORDER));
    }
}
