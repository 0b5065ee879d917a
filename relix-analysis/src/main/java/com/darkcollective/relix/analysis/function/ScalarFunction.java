package com.darkcollective.relix.analysis.function;

import com.darkcollective.relix.ast.Name;
import com.darkcollective.relix.ast.Type;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** A function from values to a value. */
public final class ScalarFunction {
    /**
     * Computes a call. A strict function is never given a NULL. A number is returned as an Integer, a Long, a BigDecimal or a
     * Double, and the caller fits it to the result's type. An overflow is an {@link ArithmeticException}, and any other
     * failure an {@link IllegalArgumentException}.
     */
    @FunctionalInterface
    public interface Implementation {
        @Nullable
        Object apply(List<@Nullable Object> arguments, Type result);
    }

    private final Name name;
    private final Typing typing;
    private final @Nullable Implementation implementation;

    private ScalarFunction(Name name, Typing typing, @Nullable Implementation implementation) {
        this.name = name;
        this.typing = typing;
        this.implementation = implementation;
    }

    /** Declares a function. That is enough to optimize calls of it. */
    public static ScalarFunction of(String name, Typing typing) {
        return new ScalarFunction(Name.of(name), typing, null);
    }

    /** This function, with a way for relix to compute it. */
    public ScalarFunction implementedBy(Implementation body) {
        return new ScalarFunction(name, typing, body);
    }

    public Name name() {
        return name;
    }

    public Typing typing() {
        return typing;
    }

    public @Nullable Implementation implementation() {
        return implementation;
    }
}
