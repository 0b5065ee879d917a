package com.darkcollective.relix.conformance.driver;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.catchThrowableOfType;

import com.zaxxer.hikari.HikariDataSource;
import java.sql.Connection;
import java.sql.PreparedStatement;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.Callable;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;
import java.util.stream.IntStream;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.postgresql.PGConnection;

/** HikariCP, told nothing but the URL. */
class HikariTest {
    private static final String ABOVE_AVERAGE =
            "SELECT count(*) FROM sale s WHERE id > ? AND amount > (SELECT avg(amount) FROM sale o WHERE o.shop = s.shop)";

    private static BothWays<HikariDataSource> pools;

    @BeforeAll
    static void open() {
        pools = BothWays.open(Sales::pool);
    }

    @AfterAll
    static void close() throws Exception {
        BothWays.close(pools);
    }

    @Test
    void moreThreadsThanConnectionsShareOneRewrite() throws Exception {
        assertThat(pools.<List<Integer>>sameRewritten(pool -> {
                    List<Callable<Integer>> tasks = IntStream.range(0, 12)
                            .<Callable<Integer>>mapToObj(i -> () -> {
                                try (Connection connection = pool.getConnection()) {
                                    connection.setAutoCommit(i % 2 == 0);
                                    return aboveAverage(connection, 20 * i);
                                }
                            })
                            .toList();
                    ExecutorService threads = Executors.newFixedThreadPool(2 * Sales.CONNECTIONS);
                    try {
                        List<Integer> counts = new ArrayList<>();
                        for (Future<Integer> count : threads.invokeAll(tasks)) {
                            counts.add(count.get());
                        }
                        return counts;
                    } finally {
                        threads.shutdown();
                    }
                }))
                .hasSize(12)
                .doesNotHaveDuplicates();
    }

    @Test
    void aConnectionIsResetWhenItComesBack() throws Exception {
        assertThat(pools.<List<Object>>sameRewritten(pool -> {
                    int backend;
                    try (Connection connection = pool.getConnection()) {
                        backend = backend(connection);
                        connection.setAutoCommit(false);
                        connection.setReadOnly(true);
                        connection.setTransactionIsolation(Connection.TRANSACTION_SERIALIZABLE);
                        aboveAverage(connection, 0);
                    }
                    try (Connection connection = pool.getConnection()) {
                        aboveAverage(connection, 0);
                        return List.of(
                                backend(connection) == backend,
                                connection.getAutoCommit(),
                                value(connection, "SHOW transaction_isolation"),
                                value(connection, "SHOW transaction_read_only"),
                                value(connection, "SHOW application_name"),
                                value(
                                        connection,
                                        "SELECT count(*) FROM pg_locks WHERE relation = 'sale'::regclass AND pid = pg_backend_pid()"));
                    }
                }))
                .containsExactly(true, true, "read committed", "off", "till", "0");
    }

    @Test
    void aConnectionThatTheServerEndedIsReplaced() throws Exception {
        assertThat(pools.<List<Object>>sameRewritten(pool -> {
                    String state;
                    try (Connection ended = pool.getConnection();
                            Connection other = pool.getConnection()) {
                        aboveAverage(ended, 0);
                        value(other, "SELECT pg_terminate_backend(" + backend(ended) + ", 10000)");
                        state = catchThrowableOfType(SQLException.class, () -> aboveAverage(ended, 0))
                                .getSQLState();
                    }
                    try (Connection connection = pool.getConnection()) {
                        return List.of(state, aboveAverage(connection, 0));
                    }
                }))
                .startsWith("57P01");
    }

    @Test
    void aRewriteThatWaitsForALockTimesOut() throws Exception {
        assertThat(pools.<String>sameRewritten(pool -> {
                    try (Connection holder = pool.getConnection();
                            Connection waiter = pool.getConnection();
                            Statement lock = holder.createStatement();
                            PreparedStatement query = waiter.prepareStatement(ABOVE_AVERAGE)) {
                        aboveAverage(waiter, 0);
                        holder.setAutoCommit(false);
                        lock.execute("SET LOCAL idle_in_transaction_session_timeout = '20s'; LOCK sale");
                        query.setInt(1, 0);
                        query.setQueryTimeout(1);
                        return catchThrowableOfType(SQLException.class, query::executeQuery)
                                .getSQLState();
                    }
                }))
                .isEqualTo("57014");
    }

    private static int aboveAverage(Connection connection, int after) throws SQLException {
        try (PreparedStatement query = connection.prepareStatement(ABOVE_AVERAGE)) {
            query.setInt(1, after);
            ResultSet rows = query.executeQuery();
            rows.next();
            return rows.getInt(1);
        }
    }

    private static int backend(Connection connection) throws SQLException {
        return connection.unwrap(PGConnection.class).getBackendPID();
    }

    private static String value(Connection connection, String sql) throws SQLException {
        try (Statement statement = connection.createStatement();
                ResultSet rows = statement.executeQuery(sql)) {
            rows.next();
            return rows.getString(1);
        }
    }
}
