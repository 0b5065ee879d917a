package com.darkcollective.relix.ast.notation.print;

import com.darkcollective.relix.ast.Name;
import com.darkcollective.relix.ast.Type;
import com.darkcollective.relix.ast.internal.Quoting;
import com.darkcollective.relix.ast.internal.literal.LiteralText;
import com.darkcollective.relix.ast.notation.syntax.Words;
import com.darkcollective.relix.ast.operand.LiteralOperand;
import com.darkcollective.relix.ast.operand.ParameterOperand;
import java.math.BigDecimal;
import java.util.Locale;

/** Spells constants so that they are read back with the same value and the same type. */
final class ConstantText {
    private ConstantText() {}

    static String literal(LiteralOperand literal) {
        Type type = literal.type();
        Object value = literal.value();
        if (value == null) {
            return typed("NULL", type, false);
        }
        String text = LiteralText.format(type, value);
        if (!hasPlainSpelling(value) || !LiteralOperand.of(value).type().equals(type)) {
            return type + " " + Quoting.quote(text, '\'');
        }
        return value instanceof String ? Quoting.quote(text, '\'') : text.toUpperCase(Locale.ROOT);
    }

    static String parameter(ParameterOperand parameter) {
        return typed(
                "$" + (parameter.name() == null ? parameter.number() : Words.column(Name.of(parameter.name()))),
                parameter.type(),
                parameter.isInferred());
    }

    /** What follows the value in a cast. */
    static String target(Type type, boolean implicit) {
        return " AS " + type + (implicit ? " IMPLICIT)" : ")");
    }

    private static String typed(String untyped, Type type, boolean implicit) {
        return type == Type.NULL || type == Type.UNRESOLVED ? untyped : "CAST(" + untyped + target(type, implicit);
    }

    /** A decimal with no fraction would be read as an integer, unless it is too large for one. */
    private static boolean hasPlainSpelling(Object value) {
        if (value instanceof BigDecimal decimal) {
            return decimal.scale() > 0 || decimal.toBigInteger().bitLength() >= Long.SIZE;
        }
        return value instanceof Long || value instanceof String || value instanceof Boolean;
    }
}
