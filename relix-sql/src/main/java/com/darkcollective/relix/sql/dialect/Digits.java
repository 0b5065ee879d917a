package com.darkcollective.relix.sql.dialect;

import com.darkcollective.relix.ast.Type;
import com.darkcollective.relix.ast.operand.ArithmeticOperator;
import java.math.BigDecimal;

/**
 * The most digits that an exact number can have before its point and after it. This often knows more than a type does:
 * a constant has its own digits, and a NUMBER has those of what it was computed from.
 */
record Digits(int whole, int scale) {
    /** More than any engine's decimal holds. */
    private static final int MANY = 1_000;

    /** Those of a quotient, or of a stored NUMBER. */
    static final Digits UNBOUNDED = new Digits(MANY, MANY);

    Digits {
        whole = Math.min(whole, MANY);
        scale = Math.min(scale, MANY);
    }

    static Digits of(Type type) {
        return type.isExactNumeric() && !type.equals(Type.NUMBER)
                ? new Digits(type.integerDigits(), type.scale())
                : UNBOUNDED;
    }

    static Digits of(BigDecimal value) {
        return new Digits(Math.max(0, value.precision() - value.scale()), Math.max(0, value.scale()));
    }

    int precision() {
        return whole + scale;
    }

    /** Enough for either number. */
    Digits or(Digits other) {
        return new Digits(Math.max(whole, other.whole), Math.max(scale, other.scale));
    }

    Digits wider(int digits) {
        return new Digits(whole + digits, scale);
    }

    Digits after(ArithmeticOperator operator, Digits right) {
        return switch (operator) {
            case ADD, SUBTRACT -> or(right).wider(1);
            case MULTIPLY -> new Digits(whole + right.whole, scale + right.scale);
            case QUOTIENT -> new Digits(whole + right.scale, 0);
            case REMAINDER -> new Digits(Math.min(whole, right.whole), Math.max(scale, right.scale));
            case DIVIDE -> UNBOUNDED;
        };
    }
}
