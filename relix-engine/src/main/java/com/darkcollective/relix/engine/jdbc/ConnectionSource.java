package com.darkcollective.relix.engine.jdbc;

import com.darkcollective.relix.sql.DialectProfile;
import java.sql.Connection;
import java.sql.SQLException;
import java.time.Duration;
import java.util.function.BooleanSupplier;
import javax.sql.DataSource;
import org.jspecify.annotations.Nullable;

/** A way to reach one database. */
public interface ConnectionSource {
    Duration DEFAULT_TIMEOUT = Duration.ofSeconds(15);

    Vendor vendor();

    Connection connect(Duration timeout) throws SQLException;

    /** The same, but it waits for a pool only while the connection is still wanted. */
    default Connection connect(Duration timeout, BooleanSupplier wanted) throws SQLException {
        return connect(timeout);
    }

    /** Takes back a connection that it gave. */
    default void release(Connection connection) throws SQLException {
        connection.close();
    }

    /** Drops the connections that it keeps for later, and says whether it keeps any. */
    default boolean discardIdle() {
        return false;
    }

    default void close() {}

    /** Whether its connections are somebody else's, and should outlive a query that is stopped. */
    default boolean lends() {
        return false;
    }

    /** A message from the driver, with any password taken out. */
    default String redact(String message) {
        return message.replaceAll("(?i)(password\\s*=\\s*)[^&;\\s]*", "$1***");
    }

    /** Connections to a URL, of a built-in dialect or of one that is installed. */
    static ConnectionSource at(String source, String url, @Nullable String password) {
        Vendor vendor = Vendors.at(url, source);
        return vendor instanceof StandardVendor
                ? new PlainUrlConnections(vendor, url, password)
                : new UrlConnections(vendor, url, password);
    }

    /** Connections that somebody else makes, and may pool. */
    static ConnectionSource of(DialectProfile profile, DataSource dataSource) {
        Vendor vendor = Vendors.of(profile);
        return new ConnectionSource() {
            @Override
            public Vendor vendor() {
                return vendor;
            }

            @Override
            public Connection connect(Duration timeout) throws SQLException {
                return dataSource.getConnection();
            }

            @Override
            public boolean lends() {
                return true;
            }
        };
    }

    /** One connection that somebody else is using. It stays open, and so does its transaction. */
    static ConnectionSource over(DialectProfile profile, Connection inUse) {
        Vendor vendor = Vendors.of(profile);
        return new ConnectionSource() {
            @Override
            public Vendor vendor() {
                return vendor;
            }

            @Override
            public Connection connect(Duration timeout) {
                return inUse;
            }

            @Override
            public void release(Connection connection) {}
        };
    }
}
