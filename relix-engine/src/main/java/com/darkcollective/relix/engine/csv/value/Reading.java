package com.darkcollective.relix.engine.csv.value;

import com.darkcollective.relix.ast.Type;
import com.darkcollective.relix.ast.TypeKind;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** A column's type, and how a trimmed cell becomes a value of it. The function gives null if the cell does not fit. */
public record Reading(Type type, Function<String, @Nullable Object> value) {
    public static final Reading TEXT = new Reading(Type.STRING, text -> text);

    public boolean isText() {
        return type.kind() == TypeKind.STRING;
    }
}
