package com.darkcollective.relix.sql.translate.declare;

import com.darkcollective.relix.ast.Kind;
import com.darkcollective.relix.ast.Operand;
import com.darkcollective.relix.ast.Type;
import com.darkcollective.relix.ast.internal.Lists;
import com.darkcollective.relix.ast.internal.NativeFunction;
import com.darkcollective.relix.ast.internal.literal.LiteralText;
import com.darkcollective.relix.ast.internal.literal.SpecialValues;
import com.darkcollective.relix.ast.operand.CastOperand;
import com.darkcollective.relix.ast.operand.LiteralOperand;
import com.darkcollective.relix.ast.source.SyntaxException;
import com.darkcollective.relix.sql.translate.scope.Translation;
import java.time.Instant;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.time.ZoneId;
import java.time.ZoneOffset;
import java.util.List;
import java.util.Locale;
import org.jspecify.annotations.Nullable;

/** The values that an INSERT gives. */
final class InsertedValues {
    private InsertedValues() {}

    static @Nullable Object value(Operand cell, Type type, Translation translation) {
        Operand bare = cell;
        while (bare.type().equals(type) && isCast(bare)) {
            bare = bare.operands().get(0);
        }
        Object special = bare instanceof LiteralOperand literal && literal.value() instanceof String text
                ? SpecialValues.parse(type, text)
                : null;
        if (special != null) {
            return special;
        }
        Object value = translation
                .constant(inZone(translation.cast(cell, type), translation), "a value")
                .value();
        try {
            return value instanceof String text ? canonical(text, type) : value;
        } catch (IllegalArgumentException malformed) {
            throw new SyntaxException(
                    LiteralText.excerpt(String.valueOf(value)) + " is not a valid " + type.name(), cell.location());
        }
    }

    /** A database keeps such a value, and not its spelling. */
    private static String canonical(String text, Type type) {
        if (!type.equals(Type.UUID)) {
            return type.equals(Type.JSONB) ? JsonbText.of(text) : text;
        }
        String digits = text.replaceAll("[-{}]", "").toLowerCase(Locale.ROOT);
        if (!digits.matches("\\p{XDigit}{32}")) {
            throw new IllegalArgumentException();
        }
        return digits.replaceFirst("(.{8})(.{4})(.{4})(.{4})", "$1-$2-$3-$4-");
    }

    private static boolean isCast(Operand value) {
        NativeFunction function = NativeFunction.calledBy(value);
        return value.kind() == Kind.CAST || (function != null && function.syntax() == NativeFunction.Syntax.CAST);
    }

    /** Constants are evaluated in UTC, so what converts between instants and local times is done here. */
    private static Operand inZone(Operand given, Translation translation) {
        ZoneId zone = translation.symbols.timeZone();
        if (zone.normalized().equals(ZoneOffset.UTC)) {
            return given;
        }
        Operand value = given.mapOperands(part -> inZone(part, translation));
        if (value.operands().isEmpty()
                || (!isInstant(value) && !Lists.any(value.operands(), InsertedValues::isInstant))) {
            return value;
        }
        if (value instanceof CastOperand cast && !cast.type().isText()) {
            Object from = translation.constant(cast.value(), "a value").value();
            if (from instanceof Instant instant && !isInstant(cast)) {
                return cast.withOperands(
                        List.of(LiteralOperand.of(LocalDateTime.ofInstant(instant, zone), cast.location())));
            }
            if ((from instanceof LocalDate day ? day.atStartOfDay() : from) instanceof LocalDateTime local) {
                // PostgreSQL takes the later of two readings of a clock that goes back.
                return LiteralOperand.of(
                        local.atZone(zone).withLaterOffsetAtOverlap().toInstant(), cast.location());
            }
            if (!(from instanceof String text && LiteralText.lacksZone(text))) {
                return cast;
            }
        }
        throw new SyntaxException(
                "in the time zone " + zone + ", an INSERT that computes with an instant is not supported",
                value.location());
    }

    private static boolean isInstant(Operand value) {
        return value.type().equals(Type.TIMESTAMPTZ);
    }
}
