/** Runs one plan across databases and files. */
@SuppressWarnings("module") // The modules named in the qualified exports are built later.
module com.darkcollective.relix.engine {
    requires transitive com.darkcollective.relix.optimizer;
    requires transitive com.darkcollective.relix.sql;
    requires transitive java.sql;
    requires com.fasterxml.jackson.core;
    requires com.github.benmanes.caffeine;
    requires com.zaxxer.hikari;
    requires de.siegmar.fastcsv;
    requires static duckdb.jdbc;
    requires static org.mariadb.jdbc;
    requires static org.postgresql.jdbc;

    exports com.darkcollective.relix.engine;
    exports com.darkcollective.relix.engine.connector;
    exports com.darkcollective.relix.engine.catalog to
            com.darkcollective.relix.jdbc;
    exports com.darkcollective.relix.engine.jdbc to
            com.darkcollective.relix.jdbc;
    exports com.darkcollective.relix.engine.settings to
            com.darkcollective.relix.jdbc,
            com.darkcollective.relix.cli;

    uses com.darkcollective.relix.engine.connector.ConnectorFactory;
    uses com.darkcollective.relix.engine.connector.JdbcDialect;
}
