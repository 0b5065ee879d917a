package com.darkcollective.relix.jdbc.wrapper;

import com.darkcollective.relix.jdbc.rewrite.Rewriter;
import java.sql.Connection;
import java.sql.Driver;
import java.sql.DriverManager;
import java.sql.DriverPropertyInfo;
import java.sql.SQLException;
import java.sql.SQLNonTransientConnectionException;
import java.util.ArrayList;
import java.util.List;
import java.util.Properties;
import java.util.SortedMap;

/** Connects through a database's own driver, and wraps the connection. Its URLs are that driver's. */
public final class OptimizingDriver {
    private OptimizingDriver() {}

    public static Connection connect(String realUrl, Properties info) throws SQLException {
        UrlOptions options = UrlOptions.of(realUrl, info);
        Connection real = driver(options.url()).connect(options.url(), options.properties());
        if (real == null) {
            throw noDriver(options.url());
        }
        try {
            return wrap(real, options, Router.of(Rewriter.of(real, options.url(), options.rewriting())));
        } catch (SQLException | RuntimeException e) {
            real.close();
            throw e;
        }
    }

    static Connection wrap(Connection real, UrlOptions options, Router router) {
        SqlShape shape = options.isFor("postgresql") || options.isFor("duckdb") ? SqlShape.STANDARD : SqlShape.LENIENT;
        ResultDescriber describer =
                new ResultDescriber(real, router.filtersRows(), options.driverHas("preferQueryMode", "simple"));
        return new WrappedConnection(real, router, describer, new ExecutionLog(shape)).proxy;
    }

    /** The real driver's, and then relix's. */
    public static DriverPropertyInfo[] properties(String realUrl, Properties info) throws SQLException {
        UrlOptions options = UrlOptions.of(realUrl, info);
        List<DriverPropertyInfo> all =
                new ArrayList<>(List.of(driver(options.url()).getPropertyInfo(options.url(), options.properties())));
        DriverPropertyInfo filter =
                new DriverPropertyInfo(UrlOptions.ROW_FILTER, info.getProperty(UrlOptions.ROW_FILTER));
        filter.description = "The rows that queries may see, as: table WHERE condition";
        all.add(filter);
        return all.toArray(DriverPropertyInfo[]::new);
    }

    /** How many executions went each way, on all connections. */
    public static SortedMap<String, Long> counters() {
        return ExecutionLog.counters();
    }

    private static Driver driver(String url) throws SQLException {
        try {
            return DriverManager.getDriver(url);
        } catch (SQLException none) {
            throw noDriver(url);
        }
    }

    /** Shows only the URL's start, since the rest may hold a password. */
    private static SQLException noDriver(String url) {
        return new SQLNonTransientConnectionException(
                "no driver takes this " + url.replaceFirst("(?s)^(jdbc:\\w*).*", "$1")
                        + " URL; check it, and put the database's own driver on the class path",
                "08001");
    }
}
