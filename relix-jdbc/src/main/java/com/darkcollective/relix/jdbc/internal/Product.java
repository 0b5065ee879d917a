package com.darkcollective.relix.jdbc.internal;

/** How the driver names itself. */
public final class Product {
    public static final String NAME = "relix";
    public static final int MAJOR_VERSION = 0;
    public static final int MINOR_VERSION = 2;
    public static final String VERSION = MAJOR_VERSION + "." + MINOR_VERSION + ".0";

    private Product() {}
}
