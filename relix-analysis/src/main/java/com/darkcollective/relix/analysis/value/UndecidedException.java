package com.darkcollective.relix.analysis.value;

/** The evaluator cannot tell what a query gives. That says nothing of what an engine would do. */
public final class UndecidedException extends IllegalArgumentException {
    private static final long serialVersionUID = 1L;

    public UndecidedException(String reason) {
        super(reason);
    }
}
