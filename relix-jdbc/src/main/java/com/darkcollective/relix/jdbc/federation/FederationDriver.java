package com.darkcollective.relix.jdbc.federation;

import com.darkcollective.relix.jdbc.federation.config.Configuration;
import java.sql.Connection;
import java.sql.DriverPropertyInfo;
import java.sql.SQLException;
import java.util.Properties;

/** Answers to {@code jdbc:relix:federation} and {@code jdbc:relix:federation:FILE}. */
public final class FederationDriver {
    private FederationDriver() {}

    public static Connection connect(String url, Properties info) throws SQLException {
        try {
            Class.forName("org.duckdb.DuckDBDriver", false, FederationDriver.class.getClassLoader());
        } catch (ClassNotFoundException absent) {
            throw new SQLException("a federation needs org.duckdb:duckdb_jdbc on the class path", "08001", absent);
        }
        Configuration configuration = Configuration.of(url, info);
        return new FederatedConnection(url, configuration, SharedFederation.acquire(configuration)).facade();
    }

    public static DriverPropertyInfo[] properties(String url, Properties info) {
        return Configuration.OPTIONS.entrySet().stream()
                .map(option -> {
                    DriverPropertyInfo property =
                            new DriverPropertyInfo(option.getKey(), info.getProperty(option.getKey()));
                    property.description = option.getValue();
                    return property;
                })
                .toArray(DriverPropertyInfo[]::new);
    }
}
