package com.darkcollective.relix.analysis.check.database;

import com.darkcollective.relix.analysis.coercion.CommonTypes;
import com.darkcollective.relix.analysis.value.Numbers;
import com.darkcollective.relix.ast.Interval;
import com.darkcollective.relix.ast.Type;
import com.darkcollective.relix.ast.internal.Lists;
import com.darkcollective.relix.ast.internal.literal.LiteralText;
import com.darkcollective.relix.ast.operand.LiteralOperand;
import java.math.BigDecimal;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.time.LocalTime;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.UUID;
import java.util.stream.Stream;

/** A few values of each type, chosen to collide: zeros, values that are equal but not alike, and text that spells numbers. */
public final class Samples {
    private static final List<Object> NUMBERS = List.of(
            0L,
            0L,
            1L,
            1L,
            1L,
            2L,
            2L,
            3L,
            5L,
            -1L,
            new BigDecimal("1.0"),
            new BigDecimal("1.00"),
            new BigDecimal("1.5"));
    private static final List<Object> SPECIAL = List.of(-0.0, 0.5, Double.NaN, Double.POSITIVE_INFINITY);
    private static final List<Object> TEXTS = List.of("", "a", "a", "A", "ab", "b", " a", "0", "1", "1", "2", "1.0");
    private static final List<Object> DATES = List.of(
            LocalDate.of(2024, 1, 31), LocalDate.of(2024, 2, 28), LocalDate.of(2024, 2, 29), LocalDate.of(2024, 3, 1));

    private Samples() {}

    public static List<Object> of(Type type) {
        List<Object> seeds = switch (type.kind()) {
            case BOOLEAN -> List.of(true, false);
            case SMALLINT, INTEGER, BIGINT, DECIMAL -> NUMBERS;
            case REAL, DOUBLE -> Lists.concat(NUMBERS, SPECIAL);
            case STRING, CHAR -> TEXTS;

            case DATE, TIMESTAMP, TIMESTAMPTZ -> DATES;
            case TIME -> List.of(LocalTime.MIDNIGHT, LocalTime.NOON, LocalTime.of(23, 59, 59));
            case INTERVAL ->
                List.of(new Interval(0, 0, 0), new Interval(0, 1, 0), new Interval(0, 30, 0), new Interval(1, 0, 0));
            default ->
                type.isOpaque()
                        ? Stream.of(1, 2, 3)
                                .flatMap(number -> numbered(number, type).stream())
                                .toList()
                        : List.of();
        };
        return converted(seeds, type);
    }

    /** Values that tell one function from another that is nearly the same. */
    static List<Object> awkward(Type type) {
        return converted(
                switch (type.kind()) {
                    case DECIMAL, REAL, DOUBLE ->
                        Stream.of("0.25", "1.04", "-1.5")
                                .<Object>map(BigDecimal::new)
                                .toList();
                    case STRING -> List.of("a ", "the quick brown fox");
                    case DATE -> List.of(LocalDate.of(2023, 2, 28));
                    case TIMESTAMP, TIMESTAMPTZ ->
                        List.of(
                                LocalDate.of(2023, 2, 28),
                                LocalDateTime.of(2024, 1, 31, 12, 30),
                                LocalDateTime.of(2024, 2, 28, 23, 59, 59, 500_000_000));
                    default -> List.of();
                },
                type);
    }

    /** Text that the database will take as a value of its own type, where its structure says how. */
    private static Optional<Object> opaque(int number, Type type) {
        return switch (type.kind()) {
            case UUID -> Optional.of(new UUID(0, number).toString());
            case ARRAY -> Optional.of("{" + number + "}");
            case ENUM ->
                type.labels().stream()
                        .skip(number - 1)
                        .<Object>map(label -> label)
                        .findFirst();
            case DOMAIN -> numbered(number, type.base()).map(value -> LiteralText.format(type.base(), value));
            default -> Optional.of((type.equals(Type.named("inet")) ? "10.0.0." : "") + number);
        };
    }

    /** A plain value of a type, another for each number from 1, if the type has so many. */
    public static Optional<Object> numbered(int number, Type type) {
        return switch (type.kind()) {
            case STRING, CHAR -> convert(number <= 26 ? Character.toString('a' + number - 1) : "z" + number, type);
            case DATE, TIMESTAMP, TIMESTAMPTZ ->
                convert(LocalDate.of(2023, 12, 31).plusDays(number), type);
            case BOOLEAN -> Optional.of(number % 2 == 1);
            case TIME -> Optional.of(LocalTime.NOON.plusMinutes(number - 1));
            case INTERVAL -> Optional.of(new Interval(0, number, 0));
            default ->
                type.isOpaque()
                        ? opaque(number, type)
                        : type.isNumeric() ? convert((long) number, type) : Optional.empty();
        };
    }

    /** Those of the values that a type can hold, as values of it. */
    static List<Object> converted(List<Object> values, Type type) {
        List<Object> converted = new ArrayList<>();
        for (Object value : values) {
            convert(value, type).ifPresent(converted::add);
        }
        return converted;
    }

    static Optional<Object> convert(Object value, Type type) {
        try {
            if (value instanceof Number && type.isNumeric()) {
                return Optional.of(Numbers.fit(value, type));
            }
            if (value instanceof Number != type.isNumeric()) {
                return Optional.empty();
            }
            Type own = LiteralOperand.of(value).type();
            boolean related = type.kind().valueClass().isInstance(value) || CommonTypes.of(own, type) != null;
            return related ? Optional.of(LiteralText.parse(type, LiteralText.format(own, value))) : Optional.empty();
        } catch (ArithmeticException | IllegalArgumentException doesNotFit) {
            return Optional.empty();
        }
    }
}
