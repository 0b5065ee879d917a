/** The optimizer. Its passes are in packages that it neither exports nor opens. */
@SuppressWarnings("module") // The module named in the qualified export is built later.
module com.darkcollective.relix.optimizer {
    requires transitive com.darkcollective.relix.analysis;

    exports com.darkcollective.relix.optimizer;
    exports com.darkcollective.relix.optimizer.distributed to
            com.darkcollective.relix.engine;
}
