package com.darkcollective.relix.analysis.typing;

import com.darkcollective.relix.analysis.function.builtin.Aggregates;
import com.darkcollective.relix.analysis.function.builtin.Statistics;
import com.darkcollective.relix.ast.Column;
import com.darkcollective.relix.ast.Name;
import com.darkcollective.relix.ast.Operand;
import com.darkcollective.relix.ast.RelNode;
import com.darkcollective.relix.ast.Type;
import com.darkcollective.relix.ast.internal.Lists;
import com.darkcollective.relix.ast.operand.AggregateCall;
import com.darkcollective.relix.ast.operand.AttributeOperand;
import com.darkcollective.relix.ast.operand.WindowCall;
import com.darkcollective.relix.ast.relation.ComputingNode;
import com.darkcollective.relix.ast.relation.ProjectionNode;
import com.darkcollective.relix.ast.source.SourceLocation;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.BiFunction;

/** Restates the aggregates of a γ or an ω as expressions over simpler ones, which a π above it then computes. */
public final class Decomposition {

    private final List<Operand> items;
    private final List<Column> columns;
    private final IdentityHashMap<AggregateCall, Column> extracted = new IdentityHashMap<>();
    private final BiFunction<Name, Type, Column> factory;

    private Decomposition(ComputingNode node, BiFunction<Name, Type, Column> factory) {
        this.items = new ArrayList<>(node.expressions());
        this.columns = new ArrayList<>(node.declaredColumns());
        this.factory = factory;
    }

    /**
     * The node with each aggregate replaced by what {@code split} gives for it, under the same heading. That is the
     * call itself, or an expression over other calls. The factory makes new columns.
     */
    public static RelNode of(
            ComputingNode node,
            BiFunction<Column, AggregateCall, Operand> split,
            BiFunction<Name, Type, Column> factory) {
        Decomposition parts = new Decomposition(node, factory);
        Map<Column, Operand> results = new HashMap<>();
        for (int i = 0; i < node.expressions().size(); i++) {
            Column column = node.declaredColumns().get(i);
            if (callOf(node.expressions().get(i)) instanceof AggregateCall call) {
                Operand result = split.apply(column, call);
                if (result != call) {
                    parts.extracted.clear(); // Each call must leave its place, even if another has the same parts.
                    results.put(column, parts.extract(result, node, i));
                }
            }
        }
        if (results.isEmpty()) {
            return node;
        }
        List<Column> heading = node.heading();
        return new ProjectionNode(
                Lists.map(heading, column -> results.getOrDefault(column, read(column))),
                heading,
                node.with(parts.items, parts.columns),
                node.location());
    }

    /** The first call takes the place of the one that it replaces, since grouping sets count positions. */
    private Operand extract(Operand value, ComputingNode node, int position) {
        if (!(value instanceof AggregateCall call)) {
            return value.mapOperands(part -> extract(part, node, position));
        }
        Operand replaced = node.expressions().get(position);
        Operand item = replaced instanceof WindowCall window
                ? new WindowCall(
                        call,
                        window.partitionBy(),
                        window.orderBy(),
                        window.frame(),
                        window.computedOffsets(),
                        window.location())
                : call;
        Column known = extracted.get(call);
        if (known != null) {
            return read(known);
        }
        Column column = factory.apply(Name.of(call.name().folded()), call.type());
        extracted.put(call, column);
        if (columns.get(position) == node.declaredColumns().get(position)) {
            items.set(position, item);
            columns.set(position, column);
        } else {
            items.add(item);
            columns.add(column);
        }
        return read(column);
    }

    public static boolean isExactAverage(AggregateCall call) {
        return call.type().equals(Type.NUMBER) && call.is(Aggregates.AVG);
    }

    /** Whether this is a variance or a standard deviation of exact numbers. */
    public static boolean isSpread(AggregateCall call) {
        return call.type().equals(Type.DOUBLE)
                && Statistics.isSpread(call)
                && call.arguments().get(0).type().isExactNumeric();
    }

    public static Operand callOf(Operand item) {
        return item instanceof WindowCall window ? window.function() : item;
    }

    public static Operand read(Column column) {
        return new AttributeOperand(column, SourceLocation.NONE);
    }
}
