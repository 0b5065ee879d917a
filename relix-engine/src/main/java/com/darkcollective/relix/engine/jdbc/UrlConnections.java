package com.darkcollective.relix.engine.jdbc;

import static com.darkcollective.relix.engine.catalog.Redaction.decoded;

import com.darkcollective.relix.engine.catalog.Redaction;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.SQLException;
import java.time.Duration;
import java.util.List;
import java.util.Locale;
import java.util.Properties;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** Opens a JDBC URL read-only. Passwords are taken out of the URL, which drivers repeat in their errors and logs. */
final class UrlConnections implements ConnectionSource {
    private static final Pattern PASSWORD = Pattern.compile("(?i)(?<=[?&;])(\\w*password)=([^&]*)&?");

    /** What does not begin as a list of hosts and a slash begins with a user, up to the last at sign. */
    private static final Pattern USER_INFO = Pattern.compile(
            "(?<=^jdbc:(?:postgresql|mysql|mariadb)://)(?!\\[|(?:,?[\\w.-]*+(?::\\d+)?)++/)([^:]*)(?::(.*))?@");

    private final Vendor vendor;
    private final String url;
    private final Properties credentials = new Properties();

    UrlConnections(Vendor vendor, String url, @Nullable String password) {
        this.vendor = vendor;
        if (password != null && vendor.logsIn()) {
            credentials.setProperty("password", password);
        }
        String bare = PASSWORD.matcher(url).replaceAll(found -> {
            // MariaDB's URLs are not percent-encoded.
            String secret = url.startsWith("jdbc:mariadb:") ? found.group(2) : decoded(found.group(2));
            credentials.setProperty(found.group(1).toLowerCase(Locale.ROOT), secret);
            return "";
        });
        this.url = USER_INFO
                .matcher(bare)
                .replaceFirst(found -> {
                    credentials.setProperty("user", decoded(found.group(1).replace("+", "%2B")));
                    if (found.group(2) != null) {
                        credentials.setProperty(
                                "password", decoded(found.group(2).replace("+", "%2B")));
                    }
                    return "";
                })
                .replaceFirst("[?&;]$", "");
    }

    @Override
    public Vendor vendor() {
        return vendor;
    }

    @Override
    public Connection connect(Duration timeout) throws SQLException {
        Properties properties = vendor.readOnly(url, timeout);
        if (vendor.logsIn()) {
            properties.putAll(credentials);
        }
        return DriverManager.getConnection(vendor.forDriver(url), properties);
    }

    @Override
    public String redact(String message) {
        List<String> secrets = credentials.stringPropertyNames().stream()
                .filter(key -> !key.equals("user"))
                .map(credentials::getProperty)
                .toList();
        return new Redaction(secrets).apply(ConnectionSource.super.redact(message));
    }
}
