package com.darkcollective.relix.analysis.function;

import com.darkcollective.relix.ast.Name;
import com.darkcollective.relix.ast.Type;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** A function from a group of rows to a value. */
public final class AggregateFunction {
    /** Computes a call from the arguments of every row of a group, NULLs included. It returns and fails as a scalar function does. */
    @FunctionalInterface
    public interface Implementation {
        @Nullable
        Object apply(List<List<@Nullable Object>> rows, Type result);
    }

    private final Name name;
    private final Typing typing;
    private final boolean needsWindow;
    private final @Nullable Implementation implementation;

    private AggregateFunction(Name name, Typing typing, boolean needsWindow, @Nullable Implementation implementation) {
        this.name = name;
        this.typing = typing;
        this.needsWindow = needsWindow;
        this.implementation = implementation;
    }

    /** Declares an aggregate. That is enough to optimize calls of it. */
    public static AggregateFunction of(String name, Typing typing) {
        return new AggregateFunction(Name.of(name), typing, false, null);
    }

    /** Declares a function, such as RANK, that has a meaning only over a window. */
    public static AggregateFunction overWindow(String name, Typing typing) {
        return new AggregateFunction(Name.of(name), typing, true, null);
    }

    /** This function, with a way for relix to compute it. */
    public AggregateFunction implementedBy(Implementation body) {
        return new AggregateFunction(name, typing, needsWindow, body);
    }

    public Name name() {
        return name;
    }

    public Typing typing() {
        return typing;
    }

    public boolean needsWindow() {
        return needsWindow;
    }

    public @Nullable Implementation implementation() {
        return implementation;
    }
}
