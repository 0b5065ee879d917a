package com.darkcollective.relix.engine.connector;

import java.net.URI;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** Makes the connector for a location. A service, found by {@link java.util.ServiceLoader}. */
public interface ConnectorFactory {
    /** The schemes of its locations, in lower case: {@code tracker} for {@code tracker://host/path}. */
    Set<String> schemes();

    /**
     * A connector, which should not reach its source until it is asked for its tables. The password, and the location's
     * user information and secret parameters, are masked in whatever it or its tables throw.
     *
     * @param password one that was given apart from the location, or null
     */
    Connector connector(URI location, @Nullable String password);
}
