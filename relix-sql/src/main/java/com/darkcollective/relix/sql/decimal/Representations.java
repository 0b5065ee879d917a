package com.darkcollective.relix.sql.decimal;

import com.darkcollective.relix.ast.AstNode;
import com.darkcollective.relix.ast.Operand;
import com.darkcollective.relix.ast.Type;
import com.darkcollective.relix.ast.TypeKind;
import com.darkcollective.relix.ast.internal.Lists;
import com.darkcollective.relix.ast.operand.AttributeOperand;
import com.darkcollective.relix.ast.operand.CastOperand;
import com.darkcollective.relix.ast.operand.LiteralOperand;
import com.darkcollective.relix.ast.operand.ScalarSubquery;
import java.math.BigDecimal;
import java.util.IdentityHashMap;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Chooses how a decimal is held, and converts it. The type of a lowered value says which was chosen:
 *
 * <ul>
 *   <li>a DECIMAL(p,s): fixed point of that very scale, in 128 bits if p is over 18;
 *   <li>NUMBER: fixed point whose scale only the engine knows, as of a parameter;
 *   <li>STRING: its text;
 *   <li>DOUBLE: an approximation.
 * </ul>
 */
final class Representations {
    static final int MOST_DIGITS = 38;

    /** The engine computes in 64 bits, and overflows there, unless an operand has more digits than this. */
    static final int NARROW_DIGITS = 18;

    /** The places that a quotient is given in fixed point. PostgreSQL gives as many to one between 0.0001 and 1. */
    static final int QUOTIENT_SCALE = 20;

    /** What a scale that only the engine knows is taken to fit, where one must be named. */
    static final Type ROOMY = Type.decimal(MOST_DIGITS, 18);

    private final DecimalTarget target;

    /** The values and columns of which it is settled whether they may show zeros that the query's would not. */
    private final IdentityHashMap<Object, Boolean> padded = new IdentityHashMap<>();

    private boolean usesText;

    Representations(DecimalTarget target) {
        this.target = target;
    }

    static boolean isFixed(Type type) {
        return type.isInteger() || (type.precision() > 0 && type.precision() <= MOST_DIGITS && !type.isText());
    }

    boolean hasFunctions() {
        return target instanceof DecimalTarget.Extended;
    }

    private boolean neverOverflows() {
        return target instanceof DecimalTarget.Extended extended && extended.neverOverflows();
    }

    boolean approximates() {
        return target instanceof DecimalTarget.Plain plain && plain.approximates();
    }

    boolean usesText() {
        return usesText;
    }

    /** How to hold what fixed point cannot. */
    Type beyondFixedPoint(String what, AstNode node) {
        if (target instanceof DecimalTarget.Plain plain) {
            plain.refusal().approximate(what, "its decimals have one scale, and at most 38 digits", node);
            return Type.DOUBLE;
        }
        usesText = true;
        return Type.STRING;
    }

    /** How to hold a value of so many digits on each side of its point. */
    Type holding(int integerDigits, int scale, AstNode node) {
        int digits = Math.max(1, integerDigits + scale);
        // With few digits left before the point, an overflow would be the rule.
        boolean cramped = scale > MOST_DIGITS - (hasFunctions() ? 10 : 4);
        return digits > MOST_DIGITS && (cramped || neverOverflows())
                ? beyondFixedPoint("a decimal of " + digits + " digits", node)
                : Type.decimal(Math.min(digits, MOST_DIGITS), scale);
    }

    /** The representation that values must take because one of them has it, or null if all are of known scales. */
    static @Nullable Type inherited(List<Type> types) {
        for (Type loose : List.of(Type.STRING, Type.DOUBLE, Type.NUMBER)) {
            if (types.contains(loose)) {
                return loose;
            }
        }
        return null;
    }

    /** One representation for values that are compared. */
    Type comparing(List<Type> types, AstNode node) {
        Type inherited = inherited(types);
        if (inherited != null && !inherited.equals(Type.NUMBER)) {
            return inherited;
        }
        int integerDigits = 0;
        int scale = 0;
        for (Type type : types) {
            if (isFixed(type)) {
                integerDigits = Math.max(integerDigits, type.integerDigits());
                scale = Math.max(scale, type.scale());
            }
        }
        if (inherited == null) {
            return holding(integerDigits, scale, node);
        }
        // The engine finds the common type itself, but drops places if that passes 38 digits.
        return integerDigits <= ROOMY.integerDigits() && scale < ROOMY.scale()
                ? Type.NUMBER
                : Type.decimal(MOST_DIGITS, Math.max(scale, ROOMY.scale()));
    }

    /** One representation for values that are alternatives, as the results of a CASE or the branches of a union are. */
    Type merging(List<Operand> values, AstNode node) {
        List<Type> types = values.stream()
                .filter(value -> !(value instanceof LiteralOperand literal && literal.isNull()))
                .map(Operand::type)
                .toList();
        boolean keepsScales = target instanceof DecimalTarget.Extended extended && extended.keepsScales();
        return keepsScales
                        && Lists.any(types, type -> type.scale() != types.get(0).scale())
                ? beyondFixedPoint("decimals of unlike scales", node)
                : comparing(types, node);
    }

    /** The value in a representation that holds it. A decimal of the right scale needs no cast. */
    Operand convert(Operand value, Type to) {
        Type from = value.type();
        if (from.equals(to) || to.equals(Type.NUMBER)) {
            return value;
        }
        if (value instanceof LiteralOperand literal && literal.isNull()) {
            return new LiteralOperand(null, to, value.location());
        }
        if (to.isText()) {
            return text(value);
        }
        if (!isFixed(to)) {
            return cast(value, to);
        }
        if (from.kind() == TypeKind.DECIMAL && isFixed(from) && from.scale() == to.scale()) {
            return value;
        }
        Operand converted = cast(value, to);
        if (value instanceof LiteralOperand literal && literal.value() instanceof Number number) {
            BigDecimal scaled = exact(number).setScale(to.scale());
            converted = scaled.precision() <= MOST_DIGITS ? LiteralOperand.of(scaled, value.location()) : converted;
        }
        return from.scale() == to.scale() && isFixed(from) ? converted : mark(converted, true);
    }

    static Operand text(Operand value) {
        Type from = value.type();
        if (value instanceof LiteralOperand literal && literal.value() instanceof Number number) {
            return LiteralOperand.of(exact(number).toPlainString(), value.location());
        }
        // With no digit before its point, 0.5 would be ".5".
        boolean bare = from.kind() == TypeKind.DECIMAL && from.integerDigits() == 0 && from.scale() < MOST_DIGITS;
        return cast(bare ? cast(value, Type.decimal(from.scale() + 1, from.scale())) : value, Type.STRING);
    }

    private static BigDecimal exact(Number number) {
        return number instanceof BigDecimal decimal ? decimal : BigDecimal.valueOf(number.longValue());
    }

    static Operand cast(Operand value, Type type) {
        return value.type().equals(type) ? value : new CastOperand(value, type, value.location());
    }

    /** The value as a decimal of at least so many digits. */
    static Operand widened(Operand value, int digits) {
        Type type = value.type();
        return type.kind() == TypeKind.DECIMAL && type.precision() >= digits
                ? value
                : cast(value, Type.decimal(Math.max(digits, type.integerDigits() + type.scale()), type.scale()));
    }

    <T> T mark(T valueOrColumn, boolean isPadded) {
        padded.put(valueOrColumn, isPadded);
        return valueOrColumn;
    }

    /** Whether a lowered value may show trailing zeros that the query's would not. */
    boolean isPadded(Operand value) {
        if (value.type().kind() != TypeKind.DECIMAL) {
            return false;
        }
        Object subject = value instanceof AttributeOperand attribute
                ? attribute.column()
                : value instanceof ScalarSubquery subquery
                        ? subquery.relation().heading().get(0)
                        : value;
        Boolean known = padded.get(subject);
        return known != null ? known : Lists.any(value.operands(), this::isPadded);
    }
}
