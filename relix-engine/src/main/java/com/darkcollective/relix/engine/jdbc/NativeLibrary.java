package com.darkcollective.relix.engine.jdbc;

import java.io.File;
import java.io.IOException;
import java.sql.Connection;
import java.sql.SQLException;
import java.util.Objects;

/** The drivers of DuckDB and SQLite unpack a library into the temporary folder when they first connect. */
final class NativeLibrary {
    private NativeLibrary() {}

    /** Connects. A library that cannot be unpacked or loaded is a fault like any other, and no part of it stays. */
    static Connection loading(Link.Work<Connection> connecting) throws SQLException {
        long started = System.currentTimeMillis();
        try {
            return connecting.run();
        } catch (LinkageError e) {
            Throwable cause = firstCause(e);
            if (cause instanceof IOException) {
                removePartsSince(started);
            }
            throw unloadable(cause instanceof NoClassDefFoundError ? "" : " (" + cause.getMessage() + ")");
        } catch (SQLException e) {
            throw firstCause(e).getClass().getName().equals("org.sqlite.NativeLibraryNotFoundException")
                    ? unloadable("")
                    : e;
        }
    }

    private static SQLException unloadable(String why) {
        return new SQLException("cannot load its library through the temporary folder " + folder() + why
                + ", which must be writable, have 100 MB free and let programs run;"
                + " choose another, as with JAVA_OPTS=-Djava.io.tmpdir=FOLDER");
    }

    /** DuckDB's driver removes its copy only if that is complete. File times may be as coarse as two seconds. */
    private static void removePartsSince(long started) {
        File[] parts = folder().listFiles(
                        file -> file.getName().startsWith("libduckdb_java") && file.lastModified() >= started - 2_000);
        for (File part : Objects.requireNonNullElse(parts, new File[0])) {
            part.delete();
        }
    }

    private static File folder() {
        return new File(System.getProperty("java.io.tmpdir"));
    }

    private static Throwable firstCause(Throwable fault) {
        return fault.getCause() == null ? fault : firstCause(fault.getCause());
    }
}
