package com.darkcollective.relix.ast.predicate;

/** The three truth values. */
public enum Truth {
    TRUE,
    FALSE,
    UNKNOWN
}
