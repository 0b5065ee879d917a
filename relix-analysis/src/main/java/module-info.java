/** Binding, the analyses that rules rest on, and the reference evaluator. */
@SuppressWarnings("module") // The modules named in the qualified exports are built later.
module com.darkcollective.relix.analysis {
    requires transitive com.darkcollective.relix.ast;

    exports com.darkcollective.relix.analysis;
    exports com.darkcollective.relix.analysis.check;
    exports com.darkcollective.relix.analysis.function;
    exports com.darkcollective.relix.analysis.reference;
    exports com.darkcollective.relix.analysis.routine;
    exports com.darkcollective.relix.analysis.columns to
            com.darkcollective.relix.optimizer,
            com.darkcollective.relix.sql,
            com.darkcollective.relix.engine,
            com.darkcollective.relix.cli;
    exports com.darkcollective.relix.analysis.function.builtin to
            com.darkcollective.relix.optimizer,
            com.darkcollective.relix.sql,
            com.darkcollective.relix.engine,
            com.darkcollective.relix.jdbc;
    exports com.darkcollective.relix.analysis.coercion to
            com.darkcollective.relix.optimizer,
            com.darkcollective.relix.sql,
            com.darkcollective.relix.engine;
    exports com.darkcollective.relix.analysis.estimate to
            com.darkcollective.relix.engine;
    exports com.darkcollective.relix.analysis.property to
            com.darkcollective.relix.optimizer,
            com.darkcollective.relix.engine;
    exports com.darkcollective.relix.analysis.value to
            com.darkcollective.relix.engine,
            com.darkcollective.relix.sql;
    exports com.darkcollective.relix.analysis.catalog to
            com.darkcollective.relix.sql,
            com.darkcollective.relix.engine;
    exports com.darkcollective.relix.analysis.typing to
            com.darkcollective.relix.optimizer,
            com.darkcollective.relix.sql,
            com.darkcollective.relix.engine;
}
