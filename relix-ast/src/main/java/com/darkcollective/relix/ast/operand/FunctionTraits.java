package com.darkcollective.relix.ast.operand;

import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** What a function promises, which decides how its calls may be moved. */
public final class FunctionTraits {
    /** Promises nothing: volatile, and able to fail. */
    public static final FunctionTraits UNKNOWN = new FunctionTraits(true, true, false, false);

    /** The same arguments give the same value, and never an error, not even an overflow. */
    public static final FunctionTraits PURE = new FunctionTraits(false, false, false, false);

    private final boolean isVolatile;
    private final boolean mayFail;
    private final boolean strict;
    private final boolean leakproof;

    private FunctionTraits(boolean isVolatile, boolean mayFail, boolean strict, boolean leakproof) {
        this.isVolatile = isVolatile;
        this.mayFail = mayFail;
        this.strict = strict;
        this.leakproof = leakproof;
    }

    /** Two calls with the same arguments can differ. */
    public FunctionTraits asVolatile() {
        return new FunctionTraits(true, mayFail, strict, leakproof);
    }

    /** Some arguments raise an error, or overflow. */
    public FunctionTraits asFailing() {
        return new FunctionTraits(isVolatile, true, strict, false);
    }

    /** A NULL in any argument gives NULL. */
    public FunctionTraits asStrict() {
        return new FunctionTraits(isVolatile, mayFail, true, leakproof);
    }

    /** No error, overflow included, and no side effect can reveal an argument. */
    public FunctionTraits asLeakproof() {
        return new FunctionTraits(isVolatile, false, strict, true);
    }

    public boolean isVolatile() {
        return isVolatile;
    }

    public boolean mayFail() {
        return mayFail;
    }

    public boolean isStrict() {
        return strict;
    }

    public boolean isLeakproof() {
        return leakproof;
    }

    @Override
    public boolean equals(@Nullable Object other) {
        return other instanceof FunctionTraits traits
                && isVolatile == traits.isVolatile
                && mayFail == traits.mayFail
                && strict == traits.strict
                && leakproof == traits.leakproof;
    }

    @Override
    public int hashCode() {
        return Objects.hash(isVolatile, mayFail, strict, leakproof);
    }
}
