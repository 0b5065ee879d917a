package com.darkcollective.relix.engine.local;

import com.darkcollective.relix.engine.jdbc.Connector;
import com.darkcollective.relix.engine.jdbc.Database;
import com.darkcollective.relix.engine.jdbc.DuckDbVendor;
import com.darkcollective.relix.engine.jdbc.Vendor;
import java.io.File;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.SQLException;
import java.time.Duration;
import java.time.ZoneId;
import java.util.Objects;
import java.util.Properties;
import org.jspecify.annotations.Nullable;

/** The embedded DuckDB. It starts when first needed, and spills to a temporary folder of its own. */
public final class LocalEngine implements Connector {
    private final Vendor vendor = new DuckDbVendor();
    private final Database database;
    private volatile @Nullable Path folder;

    public LocalEngine(ZoneId zone) {
        this.database = new Database("duckdb", "embedded DuckDB", this, null, zone);
    }

    public Database database() {
        return database;
    }

    @Override
    public Vendor vendor() {
        return vendor;
    }

    @Override
    public Connection connect(Duration patience) throws SQLException {
        try {
            if (folder == null) {
                folder = Files.createTempDirectory("relix-spill");
            }
        } catch (IOException e) {
            throw new SQLException("cannot make a temporary folder: " + e.getMessage(), e);
        }
        Properties properties = DuckDbVendor.properties();
        properties.setProperty("temp_directory", String.valueOf(folder));
        // In DuckDB 1.5 this pass fails on the rows that it numbers for a correlated limit.
        properties.setProperty("disabled_optimizers", "top_n_window_elimination");
        return DriverManager.getConnection("jdbc:duckdb:", properties);
    }

    public void removeFiles() {
        Path spill = folder;
        folder = null;
        if (spill != null) {
            for (File file : Objects.requireNonNullElse(spill.toFile().listFiles(), new File[0])) {
                file.delete();
            }
            spill.toFile().delete();
        }
    }
}
