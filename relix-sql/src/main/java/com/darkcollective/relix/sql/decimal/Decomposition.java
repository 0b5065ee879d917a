package com.darkcollective.relix.sql.decimal;

import com.darkcollective.relix.ast.Column;
import com.darkcollective.relix.ast.Name;
import com.darkcollective.relix.ast.Operand;
import com.darkcollective.relix.ast.RelNode;
import com.darkcollective.relix.ast.Type;
import com.darkcollective.relix.ast.internal.Lists;
import com.darkcollective.relix.ast.operand.AggregateCall;
import com.darkcollective.relix.ast.operand.ArithmeticOperand;
import com.darkcollective.relix.ast.operand.ArithmeticOperator;
import com.darkcollective.relix.ast.operand.AttributeOperand;
import com.darkcollective.relix.ast.operand.FunctionCall;
import com.darkcollective.relix.ast.operand.FunctionTraits;
import com.darkcollective.relix.ast.operand.LiteralOperand;
import com.darkcollective.relix.ast.operand.WindowCall;
import com.darkcollective.relix.ast.operand.ZeroDivisor;
import com.darkcollective.relix.ast.relation.ComputingNode;
import com.darkcollective.relix.ast.relation.ProjectionNode;
import com.darkcollective.relix.ast.source.SourceLocation;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.BiFunction;

/** Restates the aggregates of a γ or an ω as expressions over simpler ones, which a π above it then computes. */
public final class Decomposition {
    private static final Set<String> SPREADS = Set.of("var_pop", "var_samp", "stddev_pop", "stddev_samp");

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
                ? new WindowCall(call, window.partitionBy(), window.orderBy(), window.frame(), window.location())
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
        return call.type().equals(Type.NUMBER) && call.name().folded().equals("avg");
    }

    /** AVG of exact numbers, as their sum over their count. */
    public static Operand average(AggregateCall call) {
        Type argument = call.arguments().get(0).type();
        Type total = argument.isInteger() && !argument.equals(Type.BIGINT) ? Type.BIGINT : Type.NUMBER;
        return new ArithmeticOperand(
                ArithmeticOperator.DIVIDE,
                like(call, "SUM", total, call.arguments()),
                like(call, "COUNT", Type.BIGINT, call.arguments()),
                ZeroDivisor.NULL,
                Type.NUMBER,
                call.location());
    }

    /** Whether this is a variance or a standard deviation of exact numbers. */
    static boolean isSpread(AggregateCall call) {
        return call.type().equals(Type.DOUBLE)
                && SPREADS.contains(call.name().folded())
                && call.arguments().get(0).type().isExactNumeric();
    }

    /** A variance is (n Σx² - (Σx)²) / n², or over n (n - 1) for a sample. Only that division is in floating point. */
    static Operand spread(AggregateCall call) {
        String function = call.name().folded();
        Operand x = Representations.cast(call.arguments().get(0), Type.NUMBER);
        Operand sum = like(call, "SUM", Type.NUMBER, List.of(x));
        Operand squares = like(call, "SUM", Type.NUMBER, List.of(binary(x, ArithmeticOperator.MULTIPLY, x)));
        Operand count = like(call, "COUNT", Type.BIGINT, call.arguments());
        Operand deviations = binary(
                binary(squares, ArithmeticOperator.MULTIPLY, count),
                ArithmeticOperator.SUBTRACT,
                binary(sum, ArithmeticOperator.MULTIPLY, sum));
        Operand n = Representations.cast(count, Type.DOUBLE);
        Operand freedom = function.endsWith("pop") ? n : binary(n, ArithmeticOperator.SUBTRACT, LiteralOperand.of(1.0));
        Operand variance = binary(
                Representations.cast(deviations, Type.DOUBLE),
                ArithmeticOperator.DIVIDE,
                binary(n, ArithmeticOperator.MULTIPLY, freedom));
        return function.startsWith("var")
                ? variance
                : new FunctionCall(
                        Name.of("Sqrt"), List.of(variance), FunctionTraits.PURE, Type.DOUBLE, call.location());
    }

    private static Operand binary(Operand left, ArithmeticOperator operator, Operand right) {
        return new ArithmeticOperand(operator, left, right, ZeroDivisor.NULL, left.type(), left.location());
    }

    /** Another aggregate over the rows of this one, in any order. */
    public static AggregateCall like(AggregateCall call, String name, Type type, List<Operand> arguments) {
        return new AggregateCall(
                Name.of(name),
                arguments,
                call.isDistinct(),
                List.of(),
                call.filter(),
                call.traits(),
                type,
                call.location());
    }

    static Operand callOf(Operand item) {
        return item instanceof WindowCall window ? window.function() : item;
    }

    static Operand read(Column column) {
        return new AttributeOperand(column, SourceLocation.NONE);
    }
}
