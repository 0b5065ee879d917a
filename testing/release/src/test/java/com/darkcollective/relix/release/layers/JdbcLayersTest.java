package com.darkcollective.relix.release.layers;

import org.junit.jupiter.api.Test;

/** Keeps the driver's two kinds of connection apart. */
class JdbcLayersTest {
    private static final ModuleLayers JDBC = new ModuleLayers("jdbc");

    @Test
    void aPackageUsesOnlyThoseBeneathIt() {
        JDBC.checkUses("""
                internal
                catalog
                rewrite            catalog
                wrapper            rewrite
                federation.config
                federation         internal federation.config
                """);
    }
}
