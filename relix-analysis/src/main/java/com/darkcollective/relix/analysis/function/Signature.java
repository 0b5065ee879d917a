package com.darkcollective.relix.analysis.function;

import com.darkcollective.relix.ast.Type;
import com.darkcollective.relix.ast.operand.FunctionTraits;
import java.util.List;

/** How a function takes some arguments: the type to cast each to, the type of the result, and what the call promises. */
public record Signature(List<Type> parameters, Type result, FunctionTraits traits) {
    public Signature {
        parameters = List.copyOf(parameters);
    }
}
