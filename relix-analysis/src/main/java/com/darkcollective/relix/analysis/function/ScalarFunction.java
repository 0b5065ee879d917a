package com.darkcollective.relix.analysis.function;

import com.darkcollective.relix.ast.Name;
import com.darkcollective.relix.ast.Type;
import com.darkcollective.relix.ast.operand.FunctionCall;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** A function from values to a value. */
public final class ScalarFunction extends FunctionDefinition<ScalarFunction> {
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

    private @Nullable Implementation implementation;

    private ScalarFunction(Name name, Typing typing) {
        super(name, typing);
    }

    private ScalarFunction(ScalarFunction original) {
        super(original);
        implementation = original.implementation;
    }

    @Override
    ScalarFunction copy() {
        return new ScalarFunction(this);
    }

    /** Declares a function. That is enough to optimize calls of it. */
    public static ScalarFunction of(String name, Typing typing) {
        return new ScalarFunction(Name.of(name), typing);
    }

    /** The definition that a bound call holds. */
    public static ScalarFunction calledBy(FunctionCall call) {
        return (ScalarFunction) FunctionDefinition.calledBy(call);
    }

    /** This function, with a way for relix to compute it. */
    public ScalarFunction implementedBy(Implementation body) {
        ScalarFunction copy = copy();
        copy.implementation = body;
        return copy;
    }

    /** Null if it has none, or is native. */
    public @Nullable Implementation implementation() {
        return engine() == null ? implementation : null;
    }
}
