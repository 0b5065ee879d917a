package com.darkcollective.relix.release.artifacts;

import java.net.URL;
import java.net.URLClassLoader;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.Driver;
import java.sql.DriverManager;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.Properties;

/** A program that knows only JDBC. It takes a URL, a query and properties, and prints the first column or the error. */
final class SqlClient {
    private SqlClient() {}

    public static void main(String[] arguments) throws Exception {
        Properties properties = new Properties();
        for (int i = 2; i < arguments.length; i += 2) {
            properties.setProperty(arguments[i], arguments[i + 1]);
        }
        try (Connection connection = driver(arguments[0]).connect(arguments[0], properties);
                Statement statement = connection.createStatement();
                ResultSet rows = statement.executeQuery(arguments[1])) {
            while (rows.next()) {
                System.out.println(rows.getString(1));
            }
        } catch (SQLException e) {
            System.out.println(e.getMessage());
            System.exit(1);
        }
    }

    /** Given a jar, it does as a SQL client does: it loads the driver by name, after DriverManager has looked around. */
    private static Driver driver(String url) throws Exception {
        String jar = System.getProperty("jar");
        if (jar == null) {
            return DriverManager.getDriver(url);
        }
        DriverManager.getDrivers();
        return new URLClassLoader(new URL[] {Path.of(jar).toUri().toURL()})
                .loadClass("com.darkcollective.relix.jdbc.RelixDriver")
                .asSubclass(Driver.class)
                .getConstructor()
                .newInstance();
    }
}
