package com.darkcollective.relix.engine;

import com.darkcollective.relix.ast.source.RelixException;
import com.darkcollective.relix.ast.source.SourceLocation;

/** A source could not be read, or an engine failed. The message names it, and holds no password. */
public final class SourceException extends RelixException {
    private static final long serialVersionUID = 1L;

    /** Why a query has no answer. */
    public enum Reason {
        /** A source or the embedded DuckDB failed. */
        FAULT,
        CANCELLED,
        /** It passed the time of its {@link Limits}, or the timeout of a source. */
        TIMED_OUT,
        /** It passed another of its {@link Limits}. */
        OVER_LIMIT,
        /** A table is no longer as the plan took it to be. The query can be read, optimized and planned again. */
        SCHEMA_CHANGED
    }

    private final Reason reason;

    public SourceException(String problem) {
        this(problem, Reason.FAULT);
    }

    public SourceException(String problem, Reason reason) {
        super(problem, SourceLocation.NONE);
        this.reason = reason;
    }

    public Reason reason() {
        return reason;
    }
}
