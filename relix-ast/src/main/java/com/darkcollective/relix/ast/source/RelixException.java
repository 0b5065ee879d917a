package com.darkcollective.relix.ast.source;

import org.jspecify.annotations.Nullable;

/** A fault in a query, a declaration, a rule or a source. Every such error that relix raises is one of these. */
public class RelixException extends RuntimeException {
    private static final long serialVersionUID = 1L;

    private final String problem;
    private final transient @Nullable SourceLocation location;

    public RelixException(String problem, SourceLocation location) {
        super(location.isKnown() ? location + ": " + problem : problem);
        this.problem = problem;
        this.location = location;
    }

    /** What is wrong, without the place. */
    public String problem() {
        return problem;
    }

    public SourceLocation location() {
        return location == null ? SourceLocation.NONE : location;
    }
}
