package com.darkcollective.relix.engine;

import com.darkcollective.relix.engine.catalog.Redaction;
import com.darkcollective.relix.engine.catalog.Store;
import com.darkcollective.relix.engine.connector.Connector;
import com.darkcollective.relix.engine.connector.ConnectorFactory;
import com.darkcollective.relix.engine.files.FileStore;
import com.darkcollective.relix.engine.jdbc.ConnectionSource;
import com.darkcollective.relix.engine.jdbc.Database;
import com.darkcollective.relix.engine.jdbc.Pool;
import com.darkcollective.relix.engine.scan.ConnectorFactories;
import com.darkcollective.relix.engine.scan.ConnectorGuard;
import com.darkcollective.relix.engine.scan.ConnectorStore;
import com.darkcollective.relix.sql.DialectProfile;
import com.darkcollective.relix.sql.SqlDialect;
import com.darkcollective.relix.sql.dialect.BuiltInProfile;
import java.net.URI;
import java.nio.file.Path;
import java.time.Duration;
import java.util.function.Supplier;
import javax.sql.DataSource;
import org.jspecify.annotations.Nullable;

/** A named database, file, folder or connector. It is only ever read. Immutable. */
public final class Source {
    private interface Opener {
        Store open(@Nullable Duration timeout, Database duckDb);
    }

    private final String name;
    private final Opener opener;
    private final @Nullable Duration timeout;

    private Source(String name, Opener opener, @Nullable Duration timeout) {
        this.name = name;
        this.opener = opener;
        this.timeout = timeout;
    }

    /**
     * A PostgreSQL, MySQL, MariaDB, DuckDB or SQLite database. A connection is borrowed for each query, and to describe a table.
     *
     * @throws IllegalArgumentException for any other dialect
     */
    public static Source database(String name, SqlDialect dialect, DataSource dataSource) {
        return database(name, BuiltInProfile.of(dialect), dataSource);
    }

    /**
     * A database whose SQL a profile describes. Its tables are those that JDBC lists. It is sent what the profile
     * lists, and the rest of a query is computed here.
     *
     * @throws IllegalArgumentException if the profile has the name of a built-in one
     */
    public static Source database(String name, DialectProfile profile, DataSource dataSource) {
        ConnectionSource lender = ConnectionSource.of(profile, dataSource);
        return of(name, () -> lender);
    }

    /**
     * The database at a JDBC URL, whose driver must be on the class path. Each federation pools its connections to a server.
     *
     * @throws SourceException unless the URL is that of a built-in dialect, or of a {@link com.darkcollective.relix.engine.connector.JdbcDialect}
     */
    public static Source jdbc(String name, String url) {
        return jdbc(name, url, null);
    }

    /** The database at a JDBC URL, with a password to use unless the URL holds one. */
    public static Source jdbc(String name, String url, @Nullable String password) {
        ConnectionSource direct = ConnectionSource.at(name, url, password);
        return of(name, () -> Pool.around(name, direct));
    }

    private static Source of(String name, Supplier<ConnectionSource> connections) {
        return new Source(
                name,
                (timeout, duckDb) -> new Database(name, "source " + name, connections.get(), timeout, duckDb.zone()),
                null);
    }

    /** The tables of a connector. */
    public static Source connector(String name, Connector connector) {
        return connector(name, connector, Redaction.NONE);
    }

    private static Source connector(String name, Connector connector, Redaction redaction) {
        return new Source(
                name,
                (timeout, duckDb) -> new ConnectorStore(connector, new ConnectorGuard(name, timeout, redaction)),
                null);
    }

    /**
     * What is at a URL: the database of a JDBC URL, or the connector that a {@link ConnectorFactory} makes for its scheme.
     *
     * @throws SourceException if nothing on the class path or the module path answers to it
     */
    public static Source at(String name, String url) {
        return at(name, url, null);
    }

    /** What is at a URL, with a password or a token for it. */
    public static Source at(String name, String url, @Nullable String password) {
        if (url.regionMatches(true, 0, "jdbc:", 0, "jdbc:".length())) {
            return jdbc(name, url, password);
        }
        URI location = ConnectorFactories.location(name, url);
        Redaction redaction = Redaction.of(url, password);
        return connector(
                name,
                ConnectorFactories.connector(location, password, new ConnectorGuard(name, null, redaction)),
                redaction);
    }

    /** A CSV or Parquet file, which is the table {@code name}; or a folder of them, each a table named after its file. */
    public static Source files(String name, Path fileOrFolder) {
        return files(name, fileOrFolder, CsvOptions.detect());
    }

    /** A file or a folder, with options for its CSV files. */
    public static Source files(String name, Path fileOrFolder, CsvOptions options) {
        return new Source(name, (timeout, duckDb) -> new FileStore(name, fileOrFolder, options, duckDb), null);
    }

    /**
     * This source, with a limit on connecting and on each statement, up to its last row. Without one, connecting may
     * take 15 seconds and a statement any time.
     */
    public Source withTimeout(Duration limit) {
        if (limit.isNegative() || limit.isZero()) {
            throw new IllegalArgumentException("a timeout must be positive, not " + limit);
        }
        return new Source(name, opener, limit);
    }

    public String name() {
        return name;
    }

    Store open(Database duckDb) {
        return opener.open(timeout, duckDb);
    }

    @Override
    public String toString() {
        return name;
    }
}
