package com.darkcollective.relix.analysis.function.builtin;

import static com.darkcollective.relix.analysis.function.builtin.Family.LEAKPROOF;
import static com.darkcollective.relix.analysis.function.builtin.Family.fold;
import static com.darkcollective.relix.analysis.function.builtin.Parameter.ADDITIVE;
import static com.darkcollective.relix.analysis.function.builtin.Parameter.ANY;
import static com.darkcollective.relix.analysis.function.builtin.Shape.takes;
import static com.darkcollective.relix.ast.operand.FunctionProperty.COUNTS;
import static com.darkcollective.relix.ast.operand.FunctionProperty.GIVES_THE_FIRST;
import static com.darkcollective.relix.ast.operand.FunctionProperty.IGNORES_ORDER;
import static com.darkcollective.relix.ast.operand.FunctionProperty.NEVER_NULL;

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
import com.darkcollective.relix.ast.operand.AggregateCall;
import com.darkcollective.relix.ast.operand.ArithmeticOperand;
import com.darkcollective.relix.ast.operand.ArithmeticOperator;
import com.darkcollective.relix.ast.operand.FunctionTraits;
import com.darkcollective.relix.ast.operand.ZeroDivisor;
import java.math.BigDecimal;
import java.util.Collections;
import java.util.Comparator;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** The aggregates. */
public final class Aggregates {
    public static final Family FAMILY = new Family();

    public static final AggregateFunction SUM = FAMILY.add(fold(
                    "SUM",
                    takes(ADDITIVE).returns(Aggregates::sumType).failsIf(Aggregates::overflows),
                    (values, type) -> sum(values))
            .with(IGNORES_ORDER)
            .rollsUp()
            .spelled("PostgreSQL,DuckDB,SQLite,Spark,MySQL SUM({*})"));

    public static final AggregateFunction COUNT = FAMILY.add(AggregateFunction.of(
                    "COUNT", takes(ANY).optional(1).returns(Type.BIGINT).is(LEAKPROOF))
            .implementedBy(Aggregates::count)
            .with(NEVER_NULL, COUNTS, IGNORES_ORDER)
            .readAs("count_star")
            .within(Type.decimal(12, 0))
            .onEmptyInput(0L)
            .rollsUpAs(SUM)
            .spelled("PostgreSQL,DuckDB,SQLite,Spark,MySQL COUNT({*})"));

    public static final AggregateFunction AVG = FAMILY.add(fold(
                    "AVG",
                    takes(ADDITIVE).returns(Aggregates::averageType).failsIf(Aggregates::overflows),
                    (values, type) -> average(values))
            .with(IGNORES_ORDER)
            .readAs("mean")
            .splitsAs(Aggregates::sumOverCount)
            .spelled("PostgreSQL,DuckDB,SQLite,Spark,MySQL AVG({*})"));

    public static final AggregateFunction REAL_SUM = FAMILY.add(fold(
                    "REAL_SUM",
                    Typing.fixed(List.of(Type.REAL), Type.REAL, FunctionTraits.PURE.asFailing()),
                    (values, type) -> singlePrecisionSum(values))
            .spelled("PostgreSQL,DuckDB,SQLite,Spark,MySQL SUM({*})"));

    public static final AggregateFunction MIN =
            FAMILY.add(fold("MIN", extreme(), (values, type) -> Collections.min(values, order(type)))
                    .with(GIVES_THE_FIRST, IGNORES_ORDER)
                    .rollsUp()
                    .cases(Cases.TYPE_OF_FIRST)
                    .spelled("""
                    PostgreSQL,DuckDB,SQLite,Spark,MySQL MIN({*})
                    PostgreSQL [BOOLEAN]                 BOOL_AND({*})
                    """));

    public static final AggregateFunction MAX =
            FAMILY.add(fold("MAX", extreme(), (values, type) -> Collections.max(values, order(type)))
                    .with(GIVES_THE_FIRST, IGNORES_ORDER)
                    .rollsUp()
                    .cases(Cases.TYPE_OF_FIRST)
                    .spelled("""
                    PostgreSQL,DuckDB,SQLite,Spark,MySQL MAX({*})
                    PostgreSQL [BOOLEAN]                 BOOL_OR({*})
                    """));

    public static final AggregateFunction GROUPING = FAMILY.add(AggregateFunction.of("GROUPING", Aggregates::grouping)
            .with(NEVER_NULL, IGNORES_ORDER)
            .spelled("PostgreSQL,DuckDB,SQLite,Spark GROUPING({*})"));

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

    private static Operand sumOverCount(AggregateCall call) {
        Type argument = call.arguments().get(0).type();
        Type total = argument.isInteger() && !argument.equals(Type.BIGINT) ? Type.BIGINT : Type.NUMBER;
        return new ArithmeticOperand(
                ArithmeticOperator.DIVIDE,
                call.overSameRows(SUM, total, call.arguments()),
                call.overSameRows(COUNT, Type.BIGINT, call.arguments()),
                ZeroDivisor.NULL,
                Type.NUMBER,
                call.location());
    }
}
