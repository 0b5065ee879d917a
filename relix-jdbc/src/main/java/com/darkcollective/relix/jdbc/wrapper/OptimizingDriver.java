package com.darkcollective.relix.jdbc.wrapper;

import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.DriverPropertyInfo;
import java.sql.SQLException;
import java.util.Properties;

/** Connects to one database through its own driver. */
public final class OptimizingDriver {
    private OptimizingDriver() {}

    public static Connection connect(String realUrl, Properties info) throws SQLException {
        return DriverManager.getConnection(realUrl, info);
    }

    public static DriverPropertyInfo[] properties(String realUrl, Properties info) throws SQLException {
        return DriverManager.getDriver(realUrl).getPropertyInfo(realUrl, info);
    }
}
