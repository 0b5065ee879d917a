package com.darkcollective.relix.ast.source;

/** A text is not in the language, or uses a part of it that relix does not read. */
public final class SyntaxException extends RelixException {
    private static final long serialVersionUID = 1L;

    public SyntaxException(String problem, SourceLocation location) {
        super(problem, location);
    }
}
