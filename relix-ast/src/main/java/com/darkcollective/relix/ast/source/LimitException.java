package com.darkcollective.relix.ast.source;

/** An input is too long, too deep or too large. The message names the limit. */
public final class LimitException extends RelixException {
    private static final long serialVersionUID = 1L;

    public LimitException(String problem, SourceLocation location) {
        super(problem, location);
    }
}
