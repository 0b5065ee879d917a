package com.darkcollective.relix.jdbc.federation;

import java.sql.Connection;
import java.sql.PreparedStatement;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Statement;
import org.jspecify.annotations.Nullable;

/** A {@link Statement}. It is for one thread, except that any may cancel or close it. */
class FederatedStatement<S extends Statement> extends JdbcObject<S> {
    private final FederatedConnection connection;
    private volatile @Nullable QueryRun execution;
    private volatile @Nullable FederatedResultSet result;
    private volatile boolean closed;
    private int timeout;
    private long maxRows;
    private int fetchSize;
    private boolean poolable;
    private boolean closesOnCompletion;

    FederatedStatement(Class<S> type, FederatedConnection connection) {
        super(type);
        this.connection = connection;
        this.poolable = type == PreparedStatement.class;
    }

    static void requireNoKeys(int generatedKeys) throws SQLException {
        if (generatedKeys != Statement.NO_GENERATED_KEYS) {
            throw Faults.unsupported("returning generated keys");
        }
    }

    final ResultSet run(PreparedQuery query, Parameters parameters) throws SQLException {
        dropResult();
        QueryRun started = new QueryRun(connection.configuration().limits(), timeout);
        execution = started;
        if (closed) {
            started.cancel();
        }
        FederatedResultSet rows = new FederatedResultSet(
                started.start(query, parameters),
                this,
                connection.configuration().zone(),
                maxRows);
        result = rows;
        return rows.facade();
    }

    private void dropResult() {
        FederatedResultSet last = result;
        result = null;
        if (last != null) {
            last.close();
        }
    }

    final void noteClosed(FederatedResultSet rows) {
        if (closesOnCompletion && rows.equals(result)) {
            close();
        }
    }

    public ResultSet executeQuery(String sql) throws SQLException {
        dropResult();
        return run(new PreparedQuery(connection, sql), new Parameters());
    }

    public boolean execute(String sql) throws SQLException {
        executeQuery(sql);
        return true;
    }

    public boolean execute(String sql, int generatedKeys) throws SQLException {
        requireNoKeys(generatedKeys);
        return execute(sql);
    }

    public @Nullable ResultSet getResultSet() {
        FederatedResultSet rows = result;
        return rows == null ? null : rows.facade();
    }

    public int getUpdateCount() {
        return -1;
    }

    public long getLargeUpdateCount() {
        return -1;
    }

    public boolean getMoreResults() {
        dropResult();
        return false;
    }

    public boolean getMoreResults(int current) throws SQLException {
        if (current == Statement.KEEP_CURRENT_RESULT) {
            throw Faults.unsupported("keeping several results open");
        }
        return getMoreResults();
    }

    public void cancel() {
        QueryRun running = execution;
        if (running != null) {
            running.cancel();
        }
    }

    public int getQueryTimeout() {
        return timeout;
    }

    public void setQueryTimeout(int seconds) throws SQLException {
        Faults.requireNotNegative(seconds, "a timeout");
        timeout = seconds;
    }

    public int getMaxRows() {
        return (int) Math.min(maxRows, Integer.MAX_VALUE);
    }

    public long getLargeMaxRows() {
        return maxRows;
    }

    public void setMaxRows(int most) throws SQLException {
        setLargeMaxRows(most);
    }

    public void setLargeMaxRows(long most) throws SQLException {
        Faults.requireNotNegative(most, "a number of rows");
        maxRows = most;
    }

    public int getMaxFieldSize() {
        return 0;
    }

    public void setMaxFieldSize(int bytes) throws SQLException {
        if (bytes != 0) {
            throw Faults.unsupported("cutting values short");
        }
    }

    public int getFetchSize() {
        return fetchSize;
    }

    /** A hint. Rows are always streamed. */
    public void setFetchSize(int rows) throws SQLException {
        Faults.requireNotNegative(rows, "a fetch size");
        fetchSize = rows;
    }

    public int getFetchDirection() {
        return ResultSet.FETCH_FORWARD;
    }

    public void setFetchDirection(int direction) throws SQLException {
        FederatedResultSet.requireForward(direction);
    }

    /** No escape is read either way. */
    public void setEscapeProcessing(boolean on) {}

    public int getResultSetType() {
        return ResultSet.TYPE_FORWARD_ONLY;
    }

    public int getResultSetConcurrency() {
        return ResultSet.CONCUR_READ_ONLY;
    }

    public int getResultSetHoldability() {
        return connection.getHoldability();
    }

    public boolean isPoolable() {
        return poolable;
    }

    public void setPoolable(boolean on) {
        poolable = on;
    }

    public void closeOnCompletion() {
        closesOnCompletion = true;
    }

    public boolean isCloseOnCompletion() {
        return closesOnCompletion;
    }

    public Connection getConnection() {
        return connection.facade();
    }

    @Override
    public boolean isClosed() {
        return closed || connection.isClosed();
    }

    public void close() {
        closed = true;
        cancel();
        dropResult();
        connection.forget(this);
    }
}
