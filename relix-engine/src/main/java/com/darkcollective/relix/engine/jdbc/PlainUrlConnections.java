package com.darkcollective.relix.engine.jdbc;

import com.darkcollective.relix.engine.catalog.Redaction;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.SQLException;
import java.time.Duration;
import java.util.Properties;
import org.jspecify.annotations.Nullable;

/** Opens the URL of a user's dialect. Its syntax is the driver's own, so it is handed on as it is, and never shown. */
final class PlainUrlConnections implements ConnectionSource {
    private final Vendor vendor;
    private final String url;
    private final @Nullable String password;
    private final Redaction redaction;

    PlainUrlConnections(Vendor vendor, String url, @Nullable String password) {
        this.vendor = vendor;
        this.url = url;
        this.password = password;
        this.redaction = Redaction.of(url, password);
    }

    @Override
    public Vendor vendor() {
        return vendor;
    }

    @Override
    public Connection connect(Duration timeout) throws SQLException {
        Properties properties = new Properties();
        if (password != null) {
            properties.setProperty("password", password);
        }
        Connection connection = DriverManager.getConnection(url, properties);
        try {
            connection.setReadOnly(true);
        } catch (SQLException fixedOnceOpen) {
            // JDBC makes it only a hint, and relix sends nothing but queries.
        }
        return connection;
    }

    @Override
    public String redact(String message) {
        return redaction.apply(ConnectionSource.super.redact(message.replace(url, "its URL")));
    }
}
