/** A JDBC driver that optimizes the queries of a database, or runs them across sources. */
module com.darkcollective.relix.jdbc {
    requires com.darkcollective.relix.engine;
    requires transitive java.logging;
    requires transitive java.sql;

    exports com.darkcollective.relix.jdbc;

    provides java.sql.Driver with
            com.darkcollective.relix.jdbc.RelixDriver;
}
