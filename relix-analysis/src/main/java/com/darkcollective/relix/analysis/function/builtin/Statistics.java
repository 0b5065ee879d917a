package com.darkcollective.relix.analysis.function.builtin;

import static com.darkcollective.relix.analysis.function.builtin.Family.LEAKPROOF;
import static com.darkcollective.relix.analysis.function.builtin.Family.fold;
import static com.darkcollective.relix.analysis.function.builtin.Parameter.NUMERIC;
import static com.darkcollective.relix.analysis.function.builtin.Parameter.TEXT;
import static com.darkcollective.relix.analysis.function.builtin.Shape.takes;
import static com.darkcollective.relix.ast.operand.FunctionProperty.IGNORES_ORDER;

import com.darkcollective.relix.analysis.function.AggregateFunction;
import com.darkcollective.relix.analysis.function.Typing;
import com.darkcollective.relix.ast.Operand;
import com.darkcollective.relix.ast.Type;
import com.darkcollective.relix.ast.operand.AggregateCall;
import com.darkcollective.relix.ast.operand.ArithmeticOperand;
import com.darkcollective.relix.ast.operand.ArithmeticOperator;
import com.darkcollective.relix.ast.operand.CastOperand;
import com.darkcollective.relix.ast.operand.FunctionCall;
import com.darkcollective.relix.ast.operand.FunctionTraits;
import com.darkcollective.relix.ast.operand.LiteralOperand;
import com.darkcollective.relix.ast.operand.ZeroDivisor;
import java.util.Arrays;
import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** The aggregates beyond the standard five. */
public final class Statistics {
    private static final Typing SPREAD = takes(NUMERIC).returns(Type.DOUBLE).failsIf(Aggregates::overflows);
    private static final Typing LOGICAL = Typing.fixed(List.of(Type.BOOLEAN), Type.BOOLEAN, LEAKPROOF);

    public static final Family FAMILY = new Family();

    public static final AggregateFunction VAR_POP =
            FAMILY.add(fold("VAR_POP", SPREAD, (values, type) -> squaredDeviations(values) / values.size())
                    .with(IGNORES_ORDER)
                    .splitsAs(call -> variance(call, false))
                    .spelled("PostgreSQL,DuckDB,Spark,MySQL VAR_POP({*})"));

    public static final AggregateFunction VAR_SAMP = FAMILY.add(fold(
                    "VAR_SAMP",
                    SPREAD,
                    (values, type) -> values.size() < 2 ? null : squaredDeviations(values) / (values.size() - 1))
            .with(IGNORES_ORDER)
            .readAs("variance")
            .splitsAs(call -> variance(call, true))
            .spelled("PostgreSQL,DuckDB,Spark,MySQL VAR_SAMP({*})"));

    public static final AggregateFunction STDDEV_POP = FAMILY.add(
            fold("STDDEV_POP", SPREAD, (values, type) -> Math.sqrt(squaredDeviations(values) / values.size()))
                    .with(IGNORES_ORDER)
                    .splitsAs(call -> root(variance(call, false)))
                    .spelled("PostgreSQL,DuckDB,Spark,MySQL STDDEV_POP({*})"));

    public static final AggregateFunction STDDEV_SAMP = FAMILY.add(fold(
                    "STDDEV_SAMP",
                    SPREAD,
                    (values, type) ->
                            values.size() < 2 ? null : Math.sqrt(squaredDeviations(values) / (values.size() - 1)))
            .with(IGNORES_ORDER)
            .readAs("stddev")
            .splitsAs(call -> root(variance(call, true)))
            .spelled("PostgreSQL,DuckDB,Spark,MySQL STDDEV_SAMP({*})"));

    public static final AggregateFunction BOOL_AND =
            FAMILY.add(fold("BOOL_AND", LOGICAL, (values, type) -> !values.contains(false))
                    .with(IGNORES_ORDER)
                    .readAs("every")
                    .rollsUp()
                    .spelled("""
                    PostgreSQL,DuckDB,Spark BOOL_AND({*})
                    SQLite,MySQL            MIN({*})
                    """));

    public static final AggregateFunction BOOL_OR =
            FAMILY.add(fold("BOOL_OR", LOGICAL, (values, type) -> values.contains(true))
                    .with(IGNORES_ORDER)
                    .rollsUp()
                    .spelled("""
                    PostgreSQL,DuckDB,Spark BOOL_OR({*})
                    SQLite,MySQL            MAX({*})
                    """));

    public static final AggregateFunction STRING_AGG = FAMILY.add(AggregateFunction.of("STRING_AGG", takes(TEXT, TEXT))
            .implementedBy(Statistics::joined)
            .onEmptyInput(null)
            .spelled("PostgreSQL,DuckDB,SQLite,Spark STRING_AGG({*})"));

    private Statistics() {}

    /** Whether a call is of a variance or a standard deviation. */
    public static boolean isSpread(AggregateCall call) {
        return AggregateFunction.calledBy(call).typing() == SPREAD;
    }

    private static double squaredDeviations(List<Object> values) {
        double[] numbers = values.stream()
                .mapToDouble(value -> ((Number) value).doubleValue())
                .sorted()
                .toArray();
        double mean = Arrays.stream(numbers).sum() / numbers.length;
        return Arrays.stream(numbers)
                .map(number -> (number - mean) * (number - mean))
                .sum();
    }

    /** Each value but the first comes after its own row's separator. */
    private static @Nullable Object joined(List<List<@Nullable Object>> rows, Type result) {
        StringBuilder text = null;
        for (List<@Nullable Object> row : rows) {
            if (row.get(0) != null) {
                text = text == null ? new StringBuilder() : text.append(Objects.requireNonNullElse(row.get(1), ""));
                text.append(row.get(0));
            }
        }
        return text == null ? null : text.toString();
    }

    /** A variance is (n Σx² - (Σx)²) / n², or over n (n - 1) for a sample. Only that division is in floating point. */
    private static Operand variance(AggregateCall call, boolean sample) {
        Operand x = cast(call.arguments().get(0), Type.NUMBER);
        Operand sum = call.overSameRows(Aggregates.SUM, Type.NUMBER, List.of(x));
        Operand squares =
                call.overSameRows(Aggregates.SUM, Type.NUMBER, List.of(binary(x, ArithmeticOperator.MULTIPLY, x)));
        Operand count = call.overSameRows(Aggregates.COUNT, Type.BIGINT, call.arguments());
        Operand deviations = binary(
                binary(squares, ArithmeticOperator.MULTIPLY, count),
                ArithmeticOperator.SUBTRACT,
                binary(sum, ArithmeticOperator.MULTIPLY, sum));
        Operand n = cast(count, Type.DOUBLE);
        Operand freedom = sample ? binary(n, ArithmeticOperator.SUBTRACT, LiteralOperand.of(1.0)) : n;
        return binary(
                cast(deviations, Type.DOUBLE),
                ArithmeticOperator.DIVIDE,
                binary(n, ArithmeticOperator.MULTIPLY, freedom));
    }

    private static Operand root(Operand variance) {
        return new FunctionCall(
                RealFunctions.SQRT, List.of(variance), FunctionTraits.PURE, Type.DOUBLE, variance.location());
    }

    private static Operand cast(Operand value, Type type) {
        return value.type().equals(type) ? value : new CastOperand(value, type, value.location());
    }

    private static Operand binary(Operand left, ArithmeticOperator operator, Operand right) {
        return new ArithmeticOperand(operator, left, right, ZeroDivisor.NULL, left.type(), left.location());
    }
}
