package com.darkcollective.relix.jdbc.federation;

import java.sql.Connection;
import java.sql.DriverPropertyInfo;
import java.sql.SQLException;
import java.sql.SQLFeatureNotSupportedException;
import java.util.Properties;

/** Connects to a federation of sources. */
public final class FederationDriver {
    private FederationDriver() {}

    @SuppressWarnings("DoNotCallSuggester")
    public static Connection connect(String url, Properties info) throws SQLException {
        throw new SQLFeatureNotSupportedException("jdbc:relix:federation is not supported yet");
    }

    public static DriverPropertyInfo[] properties(String url, Properties info) {
        return new DriverPropertyInfo[0];
    }
}
