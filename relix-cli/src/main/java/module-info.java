/** The relix command. */
module com.darkcollective.relix.cli {
    requires com.darkcollective.relix.optimizer;
    requires com.darkcollective.relix.sql;
    requires com.fasterxml.jackson.core;
    requires info.picocli;

    opens com.darkcollective.relix.cli to
            info.picocli;
}
