package com.darkcollective.relix.analysis.function.builtin;

import static com.darkcollective.relix.analysis.function.builtin.Family.LEAKPROOF;
import static com.darkcollective.relix.analysis.function.builtin.Parameter.NUMERIC;
import static com.darkcollective.relix.analysis.function.builtin.Parameter.TEXT;
import static com.darkcollective.relix.analysis.function.builtin.Shape.takes;

import com.darkcollective.relix.analysis.function.AggregateFunction;
import com.darkcollective.relix.analysis.function.Typing;
import com.darkcollective.relix.ast.Type;
import java.util.Arrays;
import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** The aggregates beyond the standard five. */
final class Statistics {
    private static final Typing SPREAD = takes(NUMERIC).returns(Type.DOUBLE).failsIf(Aggregates::overflows);
    private static final Typing LOGICAL = Typing.fixed(List.of(Type.BOOLEAN), Type.BOOLEAN, LEAKPROOF);

    static final Family FAMILY = new Family()
            .fold("VAR_POP", SPREAD, (values, type) -> squaredDeviations(values) / values.size())
            .fold(
                    "VAR_SAMP",
                    SPREAD,
                    (values, type) -> values.size() < 2 ? null : squaredDeviations(values) / (values.size() - 1))
            .fold("STDDEV_POP", SPREAD, (values, type) -> Math.sqrt(squaredDeviations(values) / values.size()))
            .fold(
                    "STDDEV_SAMP",
                    SPREAD,
                    (values, type) ->
                            values.size() < 2 ? null : Math.sqrt(squaredDeviations(values) / (values.size() - 1)))
            .fold("BOOL_AND", LOGICAL, (values, type) -> !values.contains(false))
            .fold("BOOL_OR", LOGICAL, (values, type) -> values.contains(true))
            .aggregate(AggregateFunction.of("STRING_AGG", takes(TEXT, TEXT)).implementedBy(Statistics::joined));

    private Statistics() {}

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
}
