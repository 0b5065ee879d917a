package com.darkcollective.relix.jdbc.federation;

import com.darkcollective.relix.engine.Federation;
import com.darkcollective.relix.jdbc.federation.config.Configuration;
import java.sql.Connection;
import java.sql.DatabaseMetaData;
import java.sql.PreparedStatement;
import java.sql.ResultSet;
import java.sql.SQLClientInfoException;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.HashMap;
import java.util.Map;
import java.util.Properties;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.Executor;
import java.util.concurrent.atomic.AtomicBoolean;
import org.jspecify.annotations.Nullable;

/** A {@link Connection}. It writes nothing and each query has its own snapshots, so there is nothing to commit. */
final class FederatedConnection extends JdbcObject<Connection> {
    private final String url;
    private final Configuration configuration;
    private final SharedFederation shared;
    private final Set<FederatedStatement<?>> statements = ConcurrentHashMap.newKeySet();
    private final AtomicBoolean closed = new AtomicBoolean();
    private volatile boolean autoCommit = true;

    FederatedConnection(String url, Configuration configuration, SharedFederation shared) {
        super(Connection.class);
        this.url = url;
        this.configuration = configuration;
        this.shared = shared;
    }

    String url() {
        return url;
    }

    Configuration configuration() {
        return configuration;
    }

    Federation federation() {
        return shared.federation();
    }

    void forget(FederatedStatement<?> statement) {
        statements.remove(statement);
    }

    private <S extends Statement> S keep(FederatedStatement<S> statement) {
        statements.add(statement);
        return statement.facade();
    }

    public Statement createStatement() {
        return keep(new FederatedStatement<>(Statement.class, this));
    }

    public Statement createStatement(int type, int concurrency) throws SQLException {
        requirePlainCursor(type, concurrency);
        return createStatement();
    }

    public Statement createStatement(int type, int concurrency, int holdability) throws SQLException {
        setHoldability(holdability);
        return createStatement(type, concurrency);
    }

    public PreparedStatement prepareStatement(String sql) throws SQLException {
        return keep(new FederatedPreparedStatement(this, new PreparedQuery(this, sql)));
    }

    public PreparedStatement prepareStatement(String sql, int generatedKeys) throws SQLException {
        FederatedStatement.requireNoKeys(generatedKeys);
        return prepareStatement(sql);
    }

    public PreparedStatement prepareStatement(String sql, int type, int concurrency) throws SQLException {
        requirePlainCursor(type, concurrency);
        return prepareStatement(sql);
    }

    public PreparedStatement prepareStatement(String sql, int type, int concurrency, int holdability)
            throws SQLException {
        setHoldability(holdability);
        return prepareStatement(sql, type, concurrency);
    }

    private static void requirePlainCursor(int type, int concurrency) throws SQLException {
        if (type != ResultSet.TYPE_FORWARD_ONLY || concurrency != ResultSet.CONCUR_READ_ONLY) {
            throw Faults.unsupported("a scrollable or updatable result set");
        }
    }

    public String nativeSQL(String sql) {
        return sql;
    }

    public DatabaseMetaData getMetaData() {
        return new FederationMetaData(this).facade();
    }

    public boolean getAutoCommit() {
        return autoCommit;
    }

    public void setAutoCommit(boolean on) {
        autoCommit = on;
    }

    public void commit() {}

    public void rollback() {}

    public int getTransactionIsolation() {
        return Connection.TRANSACTION_NONE;
    }

    /** No query sees what is uncommitted, but a later one may see more than an earlier one did. */
    public void setTransactionIsolation(int level) throws SQLException {
        if (level > Connection.TRANSACTION_READ_COMMITTED) {
            throw Faults.unsupported("isolation above READ COMMITTED");
        }
    }

    public boolean isReadOnly() {
        return true;
    }

    /** It is a hint, which pools give unasked. */
    public void setReadOnly(boolean on) {}

    public int getHoldability() {
        return ResultSet.HOLD_CURSORS_OVER_COMMIT;
    }

    public void setHoldability(int holdability) throws SQLException {
        if (holdability != getHoldability()) {
            throw Faults.unsupported("closing cursors at a commit");
        }
    }

    public @Nullable String getCatalog() {
        return null;
    }

    public @Nullable String getSchema() {
        return null;
    }

    public Map<String, Class<?>> getTypeMap() {
        return new HashMap<>();
    }

    public Properties getClientInfo() {
        return new Properties();
    }

    public @Nullable String getClientInfo(String name) {
        return null;
    }

    @SuppressWarnings("DoNotCallSuggester") // The interface allows no other refusal.
    public void setClientInfo(String name, @Nullable String value) throws SQLClientInfoException {
        throw new SQLClientInfoException("a federation keeps no client information", "0A000", Map.of());
    }

    public void setClientInfo(Properties all) throws SQLClientInfoException {
        for (String name : all.stringPropertyNames()) {
            setClientInfo(name, all.getProperty(name));
        }
    }

    /** A source that is down fails only the queries that need it, and another connection would fare no better. */
    public boolean isValid(int seconds) throws SQLException {
        Faults.requireNotNegative(seconds, "a timeout");
        return !isClosed();
    }

    @Override
    public boolean isWrapperFor(Class<?> wanted) {
        return wanted == Federation.class || super.isWrapperFor(wanted);
    }

    @Override
    public <W> W unwrap(Class<W> wanted) throws SQLException {
        return wanted == Federation.class ? wanted.cast(federation()) : super.unwrap(wanted);
    }

    @Override
    public boolean isClosed() {
        return closed.get();
    }

    public void abort(Executor executor) {
        close();
    }

    public void close() {
        if (!closed.getAndSet(true)) {
            statements.forEach(FederatedStatement::close);
            shared.release();
        }
    }
}
