package com.darkcollective.relix.ast.operand;

import com.darkcollective.relix.ast.Name;

/** The function that binding found for a call. Its identity is that of the object. */
public interface ResolvedFunction {
    Name name();

    boolean has(FunctionProperty property);
}
