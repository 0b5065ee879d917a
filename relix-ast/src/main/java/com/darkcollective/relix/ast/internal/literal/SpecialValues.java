package com.darkcollective.relix.ast.internal.literal;

import com.darkcollective.relix.ast.Type;
import com.darkcollective.relix.ast.TypeKind;
import java.time.Instant;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.time.LocalTime;
import java.util.Locale;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** The values of PostgreSQL's types that Java's classes lack. A table can hold what stands for one, but relix computes with none. */
public final class SpecialValues {
    private static final Map<Object, String> TEXTS = Map.of(
            LocalDate.MAX,
            "infinity",
            LocalDate.MIN,
            "-infinity",
            LocalDateTime.MAX,
            "infinity",
            LocalDateTime.MIN,
            "-infinity",
            Instant.MAX,
            "infinity",
            Instant.MIN,
            "-infinity",
            LocalTime.MAX,
            "24:00:00");

    private SpecialValues() {}

    /** What stands for the value that a text spells, or null if that is an ordinary one. */
    public static @Nullable Object parse(Type type, String text) {
        String word = text.strip().toLowerCase(Locale.ROOT);
        boolean negative = word.startsWith("-");
        boolean infinite = word.matches("-?infinity");
        return switch (type.kind()) {
            case DATE -> !infinite ? null : negative ? LocalDate.MIN : LocalDate.MAX;
            case TIMESTAMP -> !infinite ? null : negative ? LocalDateTime.MIN : LocalDateTime.MAX;
            case TIMESTAMPTZ -> !infinite ? null : negative ? Instant.MIN : Instant.MAX;
            case TIME -> word.matches("24:00(:00)?") ? LocalTime.MAX : null;
            case DECIMAL ->
                word.equals("nan") || (infinite && type.precision() == 0) ? LiteralText.parse(Type.DOUBLE, word) : null;
            default -> null;
        };
    }

    /** The text of the value for which this stands, or null if it is an ordinary one. */
    public static @Nullable String text(Type type, Object value) {
        if (value instanceof Double number && type.kind() == TypeKind.DECIMAL) {
            return Double.isFinite(number) ? null : number.toString();
        }
        return value instanceof java.time.temporal.Temporal ? TEXTS.get(value) : null;
    }
}
