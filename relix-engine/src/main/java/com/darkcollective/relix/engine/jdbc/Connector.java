package com.darkcollective.relix.engine.jdbc;

import com.darkcollective.relix.sql.DialectProfile;
import java.sql.Connection;
import java.sql.SQLException;
import java.time.Duration;
import java.util.function.BooleanSupplier;
import javax.sql.DataSource;
import org.jspecify.annotations.Nullable;

/** A way to reach one database. */
public interface Connector {
    Duration DEFAULT_PATIENCE = Duration.ofSeconds(15);

    Vendor vendor();

    Connection connect(Duration patience) throws SQLException;

    /** The same, but it waits for a pool only while the connection is still wanted. */
    default Connection connect(Duration patience, BooleanSupplier wanted) throws SQLException {
        return connect(patience);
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
    static Connector at(String source, String url, @Nullable String password) {
        Vendor vendor = Vendors.at(url, source);
        return vendor instanceof StandardVendor
                ? new PlainUrlConnector(vendor, url, password)
                : new UrlConnector(vendor, url, password);
    }

    /** Connections that somebody else makes, and may pool. */
    static Connector of(DialectProfile profile, DataSource dataSource) {
        Vendor vendor = Vendors.of(profile);
        return new Connector() {
            @Override
            public Vendor vendor() {
                return vendor;
            }

            @Override
            public Connection connect(Duration patience) throws SQLException {
                return dataSource.getConnection();
            }

            @Override
            public boolean lends() {
                return true;
            }
        };
    }

    /** One connection that somebody else is using. It stays open, and so does its transaction. */
    static Connector over(DialectProfile profile, Connection inUse) {
        Vendor vendor = Vendors.of(profile);
        return new Connector() {
            @Override
            public Vendor vendor() {
                return vendor;
            }

            @Override
            public Connection connect(Duration patience) {
                return inUse;
            }

            @Override
            public void release(Connection connection) {}
        };
    }
}
