package com.darkcollective.relix.engine.connector;

import java.net.URI;
import java.util.Optional;
import java.util.Set;

/** Makes the connector for a location. A service, found by {@link java.util.ServiceLoader}. */
public interface ConnectorFactory {
    /** The schemes of its locations, in lower case: {@code tracker} for {@code tracker://host/path}. */
    Set<String> schemes();

    /**
     * A connector, which should not reach its source until it is asked for its tables. The password, and the location's
     * user information and secret parameters, are masked in whatever it or its tables throw.
     *
     * @param password one that was given apart from the location
     */
    Connector connector(URI location, Optional<String> password);
}
