package com.darkcollective.relix.ast.internal;

import com.darkcollective.relix.ast.RelNode;
import java.lang.invoke.MethodHandles;
import java.lang.invoke.VarHandle;
import java.util.Map;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/**
 * What the root of a whole plan remembers of how it was made. A rewrite makes another root, which remembers nothing.
 *
 * @param symbols the symbol table against which binding this very plan would change nothing, or null if that is unknown
 * @param columns more than the id of any column in the plan
 * @param sizes by position, the casts that give columns of the result a size which the plan does not hold, and change no value
 * @param original the plan that was optimized into this one, which relies on its tables even where it no longer reads them
 */
public record Binding(
        @Nullable Object symbols,
        int columns,
        Map<Integer, NativeFunction> sizes,
        @Nullable RelNode original) {
    public Binding(@Nullable Object symbols, int columns, @Nullable RelNode original) {
        this(symbols, columns, Map.of(), original);
    }

    /** A field with no accessor, so that only relix's own modules can say that a plan needs no binding. */
    private static final VarHandle FIELD = field();

    public static @Nullable Binding of(RelNode plan) {
        return (Object) FIELD.get(plan) instanceof Binding binding ? binding : null;
    }

    public static @Nullable RelNode originalOf(RelNode plan) {
        Binding binding = of(plan);
        return binding == null ? null : binding.original;
    }

    /** Threads may race to do this. Each binding that a plan is given is true of it, and to lose one only costs time. */
    public void attachTo(RelNode plan) {
        if (of(plan) == null) {
            FIELD.set(plan, (Object) this);
        }
    }

    /** Adds sizes to the binding of a plan that no other thread has yet seen. */
    public static void addSizes(RelNode plan, Map<Integer, NativeFunction> sizes) {
        Binding binding = Objects.requireNonNull(of(plan));
        FIELD.set(plan, (Object) new Binding(binding.symbols, binding.columns, sizes, binding.original));
    }

    private static VarHandle field() {
        try {
            return MethodHandles.privateLookupIn(RelNode.class, MethodHandles.lookup())
                    .findVarHandle(RelNode.class, "scope", Object.class);
        } catch (ReflectiveOperationException e) {
            throw new LinkageError("RelNode has no field for its binding", e);
        }
    }
}
