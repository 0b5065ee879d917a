package com.darkcollective.relix.engine;

import com.darkcollective.relix.ast.source.RelixException;
import com.darkcollective.relix.ast.source.SourceLocation;

/** A source could not be read, or an engine failed. The message names it, and holds no password. */
public final class SourceException extends RelixException {
    private static final long serialVersionUID = 1L;

    public SourceException(String problem) {
        super(problem, SourceLocation.NONE);
    }
}
