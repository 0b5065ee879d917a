/** SQL text to plans. */
module com.darkcollective.relix.sql {
    requires transitive com.darkcollective.relix.analysis;

    exports com.darkcollective.relix.sql;
}
