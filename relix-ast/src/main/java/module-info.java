/** The tree of a query, and the algebra notation that spells it. */
@SuppressWarnings("module") // The modules named in the qualified export are built later.
module com.darkcollective.relix.ast {
    requires static transitive org.jspecify;

    exports com.darkcollective.relix.ast;
    exports com.darkcollective.relix.ast.build;
    exports com.darkcollective.relix.ast.notation;
    exports com.darkcollective.relix.ast.operand;
    exports com.darkcollective.relix.ast.predicate;
    exports com.darkcollective.relix.ast.relation;
    exports com.darkcollective.relix.ast.script;
    exports com.darkcollective.relix.ast.source;
    exports com.darkcollective.relix.ast.notation.print to
            com.darkcollective.relix.cli;
    exports com.darkcollective.relix.ast.internal to
            com.darkcollective.relix.analysis,
            com.darkcollective.relix.optimizer,
            com.darkcollective.relix.sql,
            com.darkcollective.relix.engine,
            com.darkcollective.relix.jdbc,
            com.darkcollective.relix.cli;
    exports com.darkcollective.relix.ast.internal.literal to
            com.darkcollective.relix.analysis,
            com.darkcollective.relix.optimizer,
            com.darkcollective.relix.sql,
            com.darkcollective.relix.engine,
            com.darkcollective.relix.jdbc,
            com.darkcollective.relix.cli;
    exports com.darkcollective.relix.ast.notation.syntax to
            com.darkcollective.relix.optimizer;
}
