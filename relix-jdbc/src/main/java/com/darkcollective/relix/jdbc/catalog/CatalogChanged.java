package com.darkcollective.relix.jdbc.catalog;

/** The catalog, or the session, changed while it was being read. */
public final class CatalogChanged extends RuntimeException {
    private static final long serialVersionUID = 1;

    CatalogChanged() {
        super(null, null, false, false);
    }
}
