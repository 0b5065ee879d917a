/** The optimizer. Its passes are in packages that it neither exports nor opens. */
module com.darkcollective.relix.optimizer {
    requires transitive com.darkcollective.relix.analysis;

    exports com.darkcollective.relix.optimizer;
}
