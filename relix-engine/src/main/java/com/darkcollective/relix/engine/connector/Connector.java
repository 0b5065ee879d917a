package com.darkcollective.relix.engine.connector;

import java.io.IOException;
import java.util.Map;

/**
 * A source of tables. relix calls it and its tables from several threads at once, and interrupts a call that it has
 * given up on. Whatever they throw fails the query, with a message that names the source.
 */
@FunctionalInterface
public interface Connector {
    /** Its tables, by name. This is asked when a query first needs the source, and should describe none of them yet. */
    Map<String, ConnectorTable> tables() throws IOException, InterruptedException;
}
