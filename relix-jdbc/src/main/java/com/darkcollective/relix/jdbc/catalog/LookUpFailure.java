package com.darkcollective.relix.jdbc.catalog;

import java.sql.SQLException;

/** Carries the driver's exception through the binder. */
public final class LookUpFailure extends RuntimeException {
    private static final long serialVersionUID = 1;

    private final SQLException fault;

    LookUpFailure(SQLException fault) {
        super(fault);
        this.fault = fault;
    }

    public SQLException fault() {
        return fault;
    }
}
