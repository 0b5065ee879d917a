/** A JDBC driver that optimizes the queries of a database, or runs them across sources. */
module com.darkcollective.relix.jdbc {
    requires com.darkcollective.relix.engine;
    requires transitive java.sql;
}
