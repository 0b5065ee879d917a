package com.darkcollective.relix.analysis;

import com.darkcollective.relix.ast.source.RelixException;
import com.darkcollective.relix.ast.source.SourceLocation;

/** A name is unknown or ambiguous, types do not fit, or definitions form a cycle. */
public final class BindingException extends RelixException {
    private static final long serialVersionUID = 1L;

    public BindingException(String problem, SourceLocation location) {
        super(problem, location);
    }
}
