package com.darkcollective.relix.ast.operand;

import com.darkcollective.relix.ast.Kind;
import com.darkcollective.relix.ast.Operand;
import com.darkcollective.relix.ast.Type;
import com.darkcollective.relix.ast.TypeKind;
import com.darkcollective.relix.ast.internal.FixedList;
import com.darkcollective.relix.ast.source.SourceLocation;
import java.math.BigDecimal;
import java.math.BigInteger;
import java.time.OffsetDateTime;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** A constant. Its value is null, or of the {@link TypeKind#valueClass()} of its type. */
public final class LiteralOperand extends Operand {
    private static final List<Type> NATURAL_TYPES =
            List.of(Type.STRING, Type.DOUBLE, Type.DATE, Type.TIME, Type.TIMESTAMP, Type.TIMESTAMPTZ, Type.INTERVAL);

    private final @Nullable Object value;

    public LiteralOperand(@Nullable Object value, Type type, SourceLocation location) {
        super(Kind.LITERAL, type, PURE, FixedList.of(), null, location);
        if (value != null && !type.kind().valueClass().isInstance(value)) {
            throw new IllegalArgumentException("a " + value.getClass().getName() + " is no value of type " + type);
        }
        this.value = value;
    }

    /** A constant of the type that its Java value suggests. */
    public static LiteralOperand of(@Nullable Object value) {
        return of(value, SourceLocation.NONE);
    }

    /** A constant of the type that its Java value suggests: an integer is INTEGER if it fits, and a decimal has its own digits. */
    public static LiteralOperand of(@Nullable Object value, SourceLocation location) {
        if (value instanceof Long || value instanceof Integer || value instanceof Short || value instanceof Byte) {
            long whole = ((Number) value).longValue();
            return new LiteralOperand(whole, whole == (int) whole ? Type.INTEGER : Type.BIGINT, location);
        }
        if (value instanceof BigInteger whole) {
            return of(new BigDecimal(whole), location);
        }
        if (value instanceof Float single) {
            return new LiteralOperand(single.doubleValue(), Type.REAL, location);
        }
        if (value instanceof OffsetDateTime time) {
            return of(time.toInstant(), location);
        }
        if (value instanceof BigDecimal decimal) {
            BigDecimal plain = decimal.scale() < 0 ? decimal.setScale(0) : decimal;
            int precision = Math.max(plain.precision(), plain.scale());
            return new LiteralOperand(
                    plain, precision > 38 ? Type.NUMBER : Type.decimal(precision, plain.scale()), location);
        }
        if (value == null || value instanceof Boolean) {
            return new LiteralOperand(value, value == null ? Type.NULL : Type.BOOLEAN, location);
        }
        for (Type type : NATURAL_TYPES) {
            if (type.kind().valueClass().isInstance(value)) {
                return new LiteralOperand(value, type, location);
            }
        }
        throw new IllegalArgumentException("no type holds a " + value.getClass().getName());
    }

    public @Nullable Object value() {
        return value;
    }

    public boolean isNull() {
        return value == null;
    }

    @Override
    public Operand withOperands(List<Operand> operands) {
        return this;
    }

    @Override
    protected Object attributes() {
        return value == null ? Kind.LITERAL : value;
    }
}
