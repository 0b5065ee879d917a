package com.darkcollective.relix.jdbc;

import com.darkcollective.relix.jdbc.federation.FederationDriver;
import com.darkcollective.relix.jdbc.internal.Product;
import com.darkcollective.relix.jdbc.wrapper.OptimizingDriver;
import java.sql.Connection;
import java.sql.Driver;
import java.sql.DriverManager;
import java.sql.DriverPropertyInfo;
import java.sql.SQLException;
import java.util.Properties;
import java.util.ServiceConfigurationError;
import java.util.ServiceLoader;
import java.util.SortedMap;
import java.util.logging.Level;
import java.util.logging.Logger;
import org.jspecify.annotations.Nullable;

/**
 * The JDBC driver. {@link DriverManager} finds it on the class path or the module path.
 *
 * <ul>
 *   <li>A database's own URL with {@code relix:} put in, such as {@code jdbc:relix:postgresql://host/shop}, is the same
 *       database with its queries optimized. Its own driver must be there too.
 *   <li>{@code jdbc:relix:federation} runs read-only queries across the sources that the properties name, and
 *       {@code jdbc:relix:federation:FILE} across those that the file names.
 * </ul>
 */
public final class RelixDriver implements Driver {
    private static final String PREFIX = "jdbc:relix:";
    private static final String FEDERATION = PREFIX + "federation";

    private static volatile boolean neighboursAreRegistered;

    static {
        try {
            DriverManager.registerDriver(new RelixDriver());
        } catch (SQLException e) {
            throw new ExceptionInInitializerError(e);
        }
    }

    /** For {@link java.util.ServiceLoader}, and for tools that are given a driver's class by name. */
    public RelixDriver() {}

    /**
     * How many executions have gone each way, on all connections but a federation's. The keys are {@code rewritten},
     * {@code asWritten} and {@code refused}, with {@code rewritten.RULE} and {@code asWritten.REASON} for the causes.
     */
    public static SortedMap<String, Long> counters() {
        return OptimizingDriver.counters();
    }

    @Override
    public boolean acceptsURL(@Nullable String url) throws SQLException {
        if (url == null) {
            throw new SQLException("the URL is null", "08001");
        }
        return url.startsWith(PREFIX);
    }

    @Override
    public @Nullable Connection connect(String url, @Nullable Properties info) throws SQLException {
        if (!acceptsURL(url)) {
            return null;
        }
        registerNeighbours();
        return url.startsWith(FEDERATION)
                ? FederationDriver.connect(url, orEmpty(info))
                : OptimizingDriver.connect(realUrl(url), orEmpty(info));
    }

    @Override
    public DriverPropertyInfo[] getPropertyInfo(String url, @Nullable Properties info) throws SQLException {
        if (!acceptsURL(url)) {
            return new DriverPropertyInfo[0];
        }
        registerNeighbours();
        return url.startsWith(FEDERATION)
                ? FederationDriver.properties(url, orEmpty(info))
                : OptimizingDriver.properties(realUrl(url), orEmpty(info));
    }

    @Override
    public int getMajorVersion() {
        return Product.MAJOR_VERSION;
    }

    @Override
    public int getMinorVersion() {
        return Product.MINOR_VERSION;
    }

    @Override
    public boolean jdbcCompliant() {
        return false;
    }

    @Override
    public Logger getParentLogger() {
        return Logger.getLogger(RelixDriver.class.getPackageName());
    }

    /**
     * {@link DriverManager} looks for drivers once, and not in the class loader that a SQL client or a server makes for
     * a driver's jars. A driver registers itself when it is loaded.
     */
    private static void registerNeighbours() {
        if (neighboursAreRegistered) {
            return;
        }
        try {
            ServiceLoader.load(Driver.class, RelixDriver.class.getClassLoader()).forEach(loaded -> {});
        } catch (ServiceConfigurationError broken) {
            // As for DriverManager, a broken driver does not stop those that work.
            Logger.getLogger(RelixDriver.class.getPackageName()).log(Level.FINE, "cannot load a JDBC driver", broken);
        }
        neighboursAreRegistered = true;
    }

    private static String realUrl(String url) {
        return "jdbc:" + url.substring(PREFIX.length());
    }

    private static Properties orEmpty(@Nullable Properties info) {
        return info == null ? new Properties() : info;
    }
}
