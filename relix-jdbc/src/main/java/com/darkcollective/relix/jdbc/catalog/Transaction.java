package com.darkcollective.relix.jdbc.catalog;

import java.sql.Connection;
import java.sql.PreparedStatement;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.List;
import org.postgresql.core.BaseConnection;
import org.postgresql.core.TransactionState;
import org.postgresql.jdbc.AutoSave;

/** The application's transaction, if it has one. A savepoint keeps from it whatever relix does. */
public final class Transaction implements AutoCloseable {
    private static final String ENTER = "SAVEPOINT relix_check; ";

    /** Compiling a look-up would take far longer than running it. The setting ends with the look-up. */
    private static final String NO_JIT = "SELECT set_config('jit', 'off', true); ";

    private static final String LEAVE = "ROLLBACK TO SAVEPOINT relix_check; RELEASE SAVEPOINT relix_check";

    private static final String INVALID_TEXT = "22P02";

    private final Connection connection;
    private final BaseConnection driver;
    private final AutoSave autosave;
    private boolean isMarked;

    /** Until it is closed, the driver makes no savepoints of its own: to release one would release relix's too. */
    public Transaction(Connection connection) throws SQLException {
        this.connection = connection;
        this.driver = connection.unwrap(BaseConnection.class);
        this.autosave = driver.getAutosave();
        driver.setAutosave(AutoSave.NEVER);
    }

    /** Whether an error has left it good for nothing but to be rolled back. */
    public boolean isAborted() {
        return driver.getTransactionState() == TransactionState.FAILED;
    }

    private boolean exists() throws SQLException {
        return !connection.getAutoCommit() || driver.getTransactionState() != TransactionState.IDLE;
    }

    /** Reads the rows of a query in one round trip. It keeps no lock, and its failure aborts nothing. */
    <T> T lookUp(String query, List<Object> values, Rows<T> reader) throws SQLException {
        boolean nested = exists() && !isAborted();
        String sql = nested ? ENTER + NO_JIT + query + "; " + LEAVE : NO_JIT + query;
        try (PreparedStatement statement = connection.prepareStatement(sql)) {
            for (int i = 0; i < values.size(); i++) {
                statement.setObject(i + 1, values.get(i));
            }
            statement.setFetchSize(0);
            statement.execute();
            statement.getMoreResults();
            if (nested) {
                statement.getMoreResults();
            }
            return reader.read(statement.getResultSet());
        } catch (SQLException e) {
            if (nested && isAborted()) {
                run(LEAVE);
            }
            throw e;
        }
    }

    interface Rows<T> {
        T read(ResultSet rows) throws SQLException;
    }

    /** Starts work that will be either kept, undone, or abandoned. */
    public void mark() throws SQLException {
        isMarked = exists();
        ifMarked("SAVEPOINT relix_run");
    }

    /** Its cursor and its locks become the transaction's. */
    public void keep() throws SQLException {
        ifMarked("RELEASE SAVEPOINT relix_run");
    }

    public void undo() throws SQLException {
        ifMarked("ROLLBACK TO SAVEPOINT relix_run; RELEASE SAVEPOINT relix_run");
    }

    /** Leaves things as the driver would after an error: aborted, unless it was asked to save the transaction. */
    public void abandon() throws SQLException {
        if (autosave == AutoSave.ALWAYS || !isAborted()) {
            undo();
        }
    }

    /** Does to an open transaction what a statement's error does, where the server's own was undone or never raised. */
    public static void abort(Connection connection, SQLException cause) {
        try {
            if (connection.unwrap(BaseConnection.class).getTransactionState() == TransactionState.OPEN) {
                try (Statement statement = connection.createStatement()) {
                    statement.execute("SELECT 'relix: the query failed'::int");
                }
            }
        } catch (SQLException e) {
            if (!INVALID_TEXT.equals(e.getSQLState())) {
                cause.addSuppressed(e);
            }
        }
    }

    private void ifMarked(String sql) throws SQLException {
        if (isMarked && !connection.isClosed()) {
            run(sql);
        }
    }

    void run(String sql) throws SQLException {
        try (Statement statement = connection.createStatement()) {
            statement.execute(sql);
        }
    }

    @Override
    public void close() {
        driver.setAutosave(autosave);
    }
}
