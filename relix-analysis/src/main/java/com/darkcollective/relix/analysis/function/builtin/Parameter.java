package com.darkcollective.relix.analysis.function.builtin;

import com.darkcollective.relix.ast.Type;
import com.darkcollective.relix.ast.TypeKind;
import org.jspecify.annotations.Nullable;

/** What a function takes at one position. An argument keeps its own type where it can, so a literal stays a literal. */
enum Parameter {
    ANY,
    NUMERIC,
    INTEGER,
    TEXT,
    /** A number or an interval. */
    ADDITIVE;

    /** The type in which an argument is taken, or null if it does not fit. */
    @Nullable
    Type take(Type given) {
        boolean untyped = given.kind() == TypeKind.NULL;
        return switch (this) {
            case ANY -> given;
            case NUMERIC -> untyped ? Type.NUMBER : given.isNumeric() ? given : null;
            case INTEGER -> untyped ? Type.INTEGER : given.isInteger() ? given : null;
            case TEXT -> given.kind() == TypeKind.STRING ? given : untyped || given.isText() ? Type.STRING : null;
            case ADDITIVE -> given.kind() == TypeKind.INTERVAL ? given : NUMERIC.take(given);
        };
    }
}
