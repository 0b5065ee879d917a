/** The relix command. */
module com.darkcollective.relix.cli {
    requires com.darkcollective.relix.engine;
    requires com.fasterxml.jackson.core;
    requires de.siegmar.fastcsv;
    requires info.picocli;
    requires java.logging;

    opens com.darkcollective.relix.cli to
            info.picocli;
}
