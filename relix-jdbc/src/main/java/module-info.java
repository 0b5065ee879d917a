/** A JDBC driver that optimizes the queries of a database, or runs them across sources. */
module com.darkcollective.relix.jdbc {
    requires com.darkcollective.relix.engine;
    requires com.github.benmanes.caffeine;
    requires static org.postgresql.jdbc;
    requires transitive java.logging;
    requires transitive java.sql;
    requires static transitive org.jspecify;

    exports com.darkcollective.relix.jdbc;

    uses java.sql.Driver;

    provides java.sql.Driver with
            com.darkcollective.relix.jdbc.RelixDriver;
}
