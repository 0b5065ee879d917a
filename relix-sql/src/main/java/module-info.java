/** SQL text to plans, and plans to SQL text. */
@SuppressWarnings("module") // The module named in the qualified export is built later.
module com.darkcollective.relix.sql {
    requires transitive com.darkcollective.relix.analysis;

    exports com.darkcollective.relix.sql;
    exports com.darkcollective.relix.sql.dialect to
            com.darkcollective.relix.engine,
            com.darkcollective.relix.jdbc;
    exports com.darkcollective.relix.sql.decimal to
            com.darkcollective.relix.engine;
}
