package com.darkcollective.relix.release.layers;

import com.darkcollective.relix.sql.Capability;
import com.darkcollective.relix.sql.Construct;
import com.darkcollective.relix.sql.DialectProfile;
import com.darkcollective.relix.sql.SqlDialect;
import com.darkcollective.relix.sql.UnsupportedSqlException;
import org.junit.jupiter.api.Test;

/** Holds the packages of relix-sql in their layers. The reader and the writer share only {@code semantics}. */
class SqlLayersTest {
    private static final ModuleLayers SQL = new ModuleLayers(
            "sql",
            SqlDialect.class,
            DialectProfile.class,
            Capability.class,
            Construct.class,
            UnsupportedSqlException.class);

    @Test
    void aPackageUsesOnlyThoseBeneathIt() {
        SQL.checkUses("""
                catalog
                semantics
                syntax
                parse              semantics syntax
                translate.scope    catalog semantics syntax
                translate.scalar   catalog semantics syntax translate.scope
                translate.query    catalog semantics syntax translate.scope translate.scalar
                translate.declare  catalog semantics syntax translate.scope translate.scalar translate.query
                text
                decimal
                dialect            catalog semantics text decimal
                lower              dialect decimal
                write              catalog text decimal dialect lower
                """);
    }

    @Test
    void thePackagesHaveNoCycle() {
        SQL.checkNoCycles();
    }
}
