package com.darkcollective.relix.ast;

/** Whether a set operation keeps duplicates. */
public enum MaterializationMode {
    /** No row comes out twice. NULL equals NULL. */
    SET,
    /** Multiplicities are part of the answer. */
    BAG
}
