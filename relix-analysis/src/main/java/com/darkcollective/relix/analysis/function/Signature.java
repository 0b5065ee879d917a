package com.darkcollective.relix.analysis.function;

import com.darkcollective.relix.ast.Type;
import com.darkcollective.relix.ast.internal.FixedList;
import com.darkcollective.relix.ast.operand.FunctionTraits;
import java.util.List;

/** How a function takes some arguments: the type to cast each to, the type of the result, and what the call promises. */
public final class Signature {
    private final List<Type> parameters;
    private final Type result;
    private final FunctionTraits traits;

    public Signature(List<Type> parameters, Type result, FunctionTraits traits) {
        this.parameters = FixedList.copyOf(parameters);
        this.result = result;
        this.traits = traits;
    }

    /** The type to which each argument is cast. */
    public List<Type> parameters() {
        return parameters;
    }

    public Type result() {
        return result;
    }

    public FunctionTraits traits() {
        return traits;
    }
}
