package com.darkcollective.relix.analysis.function.builtin;

import static com.darkcollective.relix.analysis.function.builtin.Family.LEAKPROOF;
import static com.darkcollective.relix.analysis.function.builtin.Parameter.ADDITIVE;
import static com.darkcollective.relix.analysis.function.builtin.Parameter.ANY;
import static com.darkcollective.relix.analysis.function.builtin.Shape.takes;

import com.darkcollective.relix.analysis.coercion.CommonTypes;
import com.darkcollective.relix.analysis.function.AggregateFunction;
import com.darkcollective.relix.analysis.function.Signature;
import com.darkcollective.relix.analysis.function.Typing;
import com.darkcollective.relix.analysis.value.Intervals;
import com.darkcollective.relix.analysis.value.Numbers;
import com.darkcollective.relix.analysis.value.Values;
import com.darkcollective.relix.ast.Interval;
import com.darkcollective.relix.ast.Operand;
import com.darkcollective.relix.ast.Type;
import com.darkcollective.relix.ast.internal.Lists;
import com.darkcollective.relix.ast.internal.Overflow;
import com.darkcollective.relix.ast.operand.FunctionTraits;
import java.math.BigDecimal;
import java.util.Collections;
import java.util.Comparator;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** The aggregates. */
final class Aggregates {
    static final Family FAMILY = new Family()
            .aggregate(AggregateFunction.of(
                            "COUNT", takes(ANY).optional(1).returns(Type.BIGINT).is(LEAKPROOF))
                    .implementedBy(Aggregates::count))
            .fold(
                    "SUM",
                    takes(ADDITIVE).returns(Aggregates::sumType).failsIf(Aggregates::overflows),
                    (values, type) -> sum(values))
            .fold(
                    "AVG",
                    takes(ADDITIVE).returns(Aggregates::averageType).failsIf(Aggregates::overflows),
                    (values, type) -> average(values))
            .fold(
                    "REAL_SUM",
                    Typing.fixed(List.of(Type.REAL), Type.REAL, FunctionTraits.PURE.asFailing()),
                    (values, type) -> singlePrecisionSum(values))
            .fold("MIN", extreme(), (values, type) -> Collections.min(values, order(type)))
            .fold("MAX", extreme(), (values, type) -> Collections.max(values, order(type)))
            .aggregate(AggregateFunction.of("GROUPING", Aggregates::grouping));

    private Aggregates() {}

    /** The extreme of VARCHARs is a TEXT. */
    private static Shape extreme() {
        return takes(ANY)
                .returns(types -> types.get(0).equals(Type.VARCHAR) ? Type.STRING : types.get(0))
                .is(LEAKPROOF);
    }

    private static Object count(List<List<@Nullable Object>> rows, Type result) {
        return rows.stream().filter(row -> row.isEmpty() || row.get(0) != null).count();
    }

    static boolean overflows(List<Operand> arguments, Type sum) {
        return Overflow.inSum(arguments.get(0), sum);
    }

    private static Type sumType(List<Type> parameters) {
        Type type = parameters.get(0);
        return switch (type.kind()) {
            case SMALLINT, INTEGER -> Type.BIGINT;
            case BIGINT -> Type.NUMBER;
            case DECIMAL ->
                type.precision() == 0 || type.precision() > CommonTypes.MAX_PRECISION
                        ? Type.NUMBER
                        : Type.decimal(CommonTypes.MAX_PRECISION, type.scale());
            case REAL -> Type.DOUBLE;
            default -> type;
        };
    }

    private static Type averageType(List<Type> parameters) {
        return parameters.get(0).isExactNumeric() ? Type.NUMBER : sumType(parameters);
    }

    private static Object sum(List<Object> values) {
        Object sum = values.get(0);
        for (Object value : values.subList(1, values.size())) {
            if (value instanceof Interval interval) {
                sum = Intervals.add((Interval) sum, interval);
            } else if (value instanceof Double floating) {
                sum = (Double) sum + floating;
            } else {
                sum = Numbers.exact(sum).add(Numbers.exact(value));
            }
        }
        return sum;
    }

    private static Object singlePrecisionSum(List<Object> values) {
        float sum = 0;
        for (Object value : values) {
            sum += ((Double) value).floatValue();
        }
        return (double) sum;
    }

    private static Object average(List<Object> values) {
        Object sum = sum(values);
        if (sum instanceof Interval interval) {
            return Intervals.scale(interval, 1, values.size());
        }
        if (sum instanceof Double floating) {
            return floating / values.size();
        }
        return Numbers.divide(Numbers.exact(sum), BigDecimal.valueOf(values.size()));
    }

    private static Comparator<Object> order(Type type) {
        return (first, second) -> Values.compare(first, second, type);
    }

    /** Each argument takes one bit of an INTEGER. */
    private static @Nullable Signature grouping(List<Operand> keys) {
        return keys.isEmpty() || keys.size() >= Integer.SIZE
                ? null
                : new Signature(Lists.map(keys, Operand::type), Type.INTEGER, LEAKPROOF);
    }
}
