package com.darkcollective.relix.cli.output;

import com.darkcollective.relix.ast.Type;
import com.darkcollective.relix.ast.internal.literal.LiteralText;

/** The text of a value in a table or a CSV file. */
final class ValueText {
    private ValueText() {}

    static String of(Type type, Object value) {
        return LiteralText.format(type, value);
    }

    static boolean isFiniteNumber(Object value) {
        return value instanceof Number && !(value instanceof Double real && !Double.isFinite(real));
    }
}
