package com.darkcollective.relix.engine.scan;

import com.darkcollective.relix.engine.SourceException;
import com.darkcollective.relix.engine.connector.Connector;
import com.darkcollective.relix.engine.connector.ConnectorFactory;
import java.net.URI;
import java.net.URISyntaxException;
import java.util.LinkedHashSet;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.ServiceConfigurationError;
import java.util.ServiceLoader;
import java.util.Set;
import java.util.TreeMap;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** Finds the connector for a URL among the services. No message repeats the URL, which may hold a secret. */
public final class ConnectorFactories {
    private ConnectorFactories() {}

    public static URI location(String source, String url) {
        try {
            return new URI(url);
        } catch (URISyntaxException e) {
            throw new SourceException("source " + source + ": its URL is malformed at character " + (e.getIndex() + 1)
                    + ": " + e.getReason());
        }
    }

    public static Connector connector(URI location, @Nullable String password, ConnectorGuard guard) {
        String scheme = String.valueOf(location.getScheme()).toLowerCase(Locale.ROOT);
        Map<String, Set<ConnectorFactory>> known = factories(guard);
        Set<ConnectorFactory> found = known.getOrDefault(scheme, Set.of());
        if (found.isEmpty()) {
            throw guard.failure(
                    "a URL must be a JDBC URL, such as jdbc:postgresql://HOST/DATABASE?user=USER, or have the"
                            + " scheme of a connector; "
                            + (known.isEmpty()
                                    ? "none is installed"
                                    : "those installed have " + String.join(", ", known.keySet())));
        }
        if (found.size() > 1) {
            throw guard.failure("several connectors have the scheme " + scheme + ": "
                    + found.stream()
                            .map(factory -> factory.getClass().getName())
                            .collect(Collectors.joining(", ")));
        }
        return guard.ask(() -> found.iterator().next().connector(location, Optional.ofNullable(password)));
    }

    private static Map<String, Set<ConnectorFactory>> factories(ConnectorGuard guard) {
        Map<String, Set<ConnectorFactory>> byScheme = new TreeMap<>();
        try {
            for (ConnectorFactory factory : ServiceLoader.load(ConnectorFactory.class)) {
                guard.ask(factory::schemes)
                        .forEach(scheme -> byScheme.computeIfAbsent(scheme, any -> new LinkedHashSet<>())
                                .add(factory));
            }
        } catch (ServiceConfigurationError | LinkageError broken) {
            throw guard.failure("a connector cannot be loaded: " + broken);
        }
        return byScheme;
    }
}
