package com.darkcollective.relix.sql;

import com.darkcollective.relix.ast.source.RelixException;
import com.darkcollective.relix.ast.source.SourceLocation;

/** A dialect has no way to say what a plan means. The message says what, and why. */
public final class UnsupportedSqlException extends RelixException {
    private static final long serialVersionUID = 1L;

    public UnsupportedSqlException(String problem, SourceLocation location) {
        super(problem, location);
    }
}
