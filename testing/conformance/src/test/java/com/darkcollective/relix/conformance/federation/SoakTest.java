package com.darkcollective.relix.conformance.federation;

import static org.assertj.core.api.Assertions.assertThat;

import com.darkcollective.relix.analysis.SymbolTable;
import com.darkcollective.relix.ast.RelNode;
import com.darkcollective.relix.conformance.engine.Engines;
import com.darkcollective.relix.engine.Federation;
import com.darkcollective.relix.engine.Limits;
import com.darkcollective.relix.engine.Query;
import com.darkcollective.relix.engine.Result;
import com.darkcollective.relix.engine.Source;
import com.darkcollective.relix.engine.SourceException;
import com.darkcollective.relix.optimizer.QueryOptimizer;
import com.darkcollective.relix.sql.InputDialect;
import com.darkcollective.relix.sql.Sql;
import com.darkcollective.relix.testkit.source.PostgresServer;
import java.io.File;
import java.io.IOException;
import java.lang.management.ManagementFactory;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Statement;
import java.time.Duration;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Random;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ConcurrentSkipListMap;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;
import java.util.concurrent.ThreadLocalRandom;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicInteger;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/**
 * Sixteen threads run mixed queries on one federation, and cancel some, while PostgreSQL is restarted if this run has it.
 * One DuckDB that holds every table is the judge. {@code -Drelix.soak.seconds=600} makes it last ten minutes.
 */
class SoakTest {
    private static final int THREADS = 16;
    private static final int SECONDS = Integer.getInteger("relix.soak.seconds", 3);
    private static final int ROUNDS = Math.max(2, SECONDS / 15);
    private static final long HEAP_SLACK = 16 << 20;

    private static final String ORDERS = """
            CREATE TABLE orders (id INT PRIMARY KEY, customer INT NOT NULL, item INT, cents INT);
            INSERT INTO orders SELECT n, n % 200, n % 50, n * 37 % 1000 FROM generate_series(1, 6000) s(n)""";
    private static final String CUSTOMERS = """
            CREATE TABLE customers (id INT PRIMARY KEY, name TEXT, region INT);
            WITH RECURSIVE s(n) AS (SELECT 0 UNION ALL SELECT n + 1 FROM s WHERE n < 219)
            INSERT INTO customers SELECT n, 'c' || n, n % 7 FROM s""";
    private static final String ITEMS =
            "CREATE TABLE items AS SELECT n::INT AS id, (n % 5)::INT AS kind FROM range(50) s(n)";
    private static final String OTHERS = """
            CREATE TABLE regions AS SELECT n AS id, 'r' || n AS title FROM range(7) s(n);
            CREATE TABLE returns AS SELECT n * 11 AS id FROM range(300) s(n)""";

    private static final List<String> QUERIES = List.of(
            "SELECT id, cents FROM orders WHERE id > ? ORDER BY id",
            "SELECT name FROM customers WHERE region = ? ORDER BY id",
            "SELECT kind, count(*) FROM items WHERE id > ? GROUP BY kind ORDER BY kind",
            "SELECT name, sum(cents) FROM orders o JOIN customers c ON c.id = customer WHERE region = ? GROUP BY name ORDER BY name",
            "SELECT o.id, kind FROM orders o JOIN returns USING (id) JOIN items i ON i.id = item WHERE kind <> ? ORDER BY 1",
            "SELECT title, count(o.id) FROM regions r JOIN customers c ON region = r.id LEFT JOIN orders o ON customer = c.id AND item = ? GROUP BY title ORDER BY title",
            "SELECT c.id FROM customers c WHERE NOT EXISTS (SELECT 1 FROM orders WHERE customer = c.id AND item > ?) ORDER BY 1",
            "SELECT count(*) FROM (SELECT id FROM orders UNION ALL SELECT id FROM customers UNION ALL SELECT id FROM items) u WHERE id > ?");

    /** What is held while no query runs. */
    private record Holdings(long heap, long connections, long threads, long openFiles, long spillFolders) {}

    @TempDir
    Path folder;

    private final Map<String, List<String>> answers = new LinkedHashMap<>();
    private final Map<String, Integer> outcomes = new ConcurrentSkipListMap<>();

    /** Odd while the server is restarting. */
    private final AtomicInteger restarts = new AtomicInteger();

    @Test
    void manyThreadsGetRightAnswersAndLeaveNothingBehind() throws Exception {
        try (PostgresServer server = Engines.hasPostgres() ? PostgresServer.start() : null) {
            List<Source> sources = sources(server);
            Holdings before = holdings(server);
            ExecutorService threads = Executors.newFixedThreadPool(THREADS);
            try (Federation federation = Federation.of(sources)) {
                SymbolTable symbols = federation.symbols();
                Holdings warm = null;
                for (int round = 0; round < ROUNDS; round++) {
                    round(threads, federation, symbols, server);
                    Holdings now = holdings(server);
                    warm = warm == null ? now : warm;
                    if (SECONDS >= 60) {
                        System.out.println(outcomes + " " + now);
                    }
                    assertThat(now.heap()).isLessThan(warm.heap() + HEAP_SLACK);
                    assertThat(now.connections()).isLessThanOrEqualTo(32);
                    assertThat(now.threads()).isLessThanOrEqualTo(3); // The pool's own.
                    assertThat(now.openFiles()).isZero();
                    assertThat(now.spillFolders()).isLessThanOrEqualTo(before.spillFolders() + 1);
                }
                for (String sql : QUERIES) {
                    String one = sql.replace("?", "1");
                    assertThat(rows(query(federation, symbols, one, Limits.none())))
                            .isEqualTo(answers.get(one));
                }
            } finally {
                threads.shutdownNow();
            }
            Holdings after = holdings(server);
            assertThat(List.of(after.connections(), after.threads(), after.openFiles()))
                    .containsOnly(0L);
            assertThat(after.spillFolders()).isLessThanOrEqualTo(before.spillFolders());
            assertThat(outcomes).containsKeys("right", "CANCELLED");
        }
    }

    private void round(ExecutorService threads, Federation federation, SymbolTable symbols, PostgresServer server)
            throws Exception {
        long millis = SECONDS * 1000L / ROUNDS;
        long end = System.nanoTime() + millis * 1_000_000;
        AtomicInteger turns = new AtomicInteger();
        List<Future<?>> workers = new ArrayList<>();
        for (int i = 0; i < THREADS; i++) {
            workers.add(threads.submit(() -> {
                do {
                    runOne(federation, symbols, turns.getAndIncrement());
                } while (System.nanoTime() < end);
            }));
        }
        if (server != null && !outcomes.isEmpty()) {
            Thread.sleep(millis / 3);
            restarts.incrementAndGet();
            server.restart();
            restarts.incrementAndGet();
        }
        for (Future<?> worker : workers) {
            worker.get();
        }
    }

    /** A query may fail only for what was done to it, or to a source that it was reading. */
    private void runOne(Federation federation, SymbolTable symbols, int turn) {
        Random random = ThreadLocalRandom.current();
        String sql = QUERIES.get(random.nextInt(QUERIES.size())).replace("?", String.valueOf(random.nextInt(7)));
        boolean cancels = turn % 5 == 0;
        boolean hurries = turn % 11 == 1;
        int restartsBefore = restarts.get();
        try {
            Query query = query(
                    federation,
                    symbols,
                    sql,
                    hurries ? Limits.none().withTime(Duration.ofMillis(1 + random.nextInt(500))) : Limits.none());
            if (cancels) {
                CompletableFuture.delayedExecutor(turn % 2 * random.nextLong(500), TimeUnit.MILLISECONDS)
                        .execute(query::cancel);
            }
            assertThat(rows(query)).as(sql).isEqualTo(answers.get(sql));
            outcomes.merge("right", 1, Integer::sum);
        } catch (SourceException failure) {
            boolean expected = switch (failure.reason()) {
                case CANCELLED -> cancels;
                case TIMED_OUT -> hurries;
                case FAULT ->
                    (restartsBefore % 2 == 1 || restarts.get() != restartsBefore)
                            && failure.problem().startsWith("source warehouse: ");
                default -> false;
            };
            if (!expected) {
                throw failure;
            }
            outcomes.merge(failure.reason().name(), 1, Integer::sum);
        }
    }

    private static Query query(Federation federation, SymbolTable symbols, String sql, Limits limits) {
        RelNode read = Sql.reader(InputDialect.POSTGRESQL).readQuery(sql, symbols);
        return federation
                .plan(QueryOptimizer.standard().optimize(read, symbols).plan())
                .query(limits);
    }

    private static List<String> rows(Query query) {
        List<String> rows = new ArrayList<>();
        try (Result result = query.run()) {
            while (result.next()) {
                rows.add(result.row().toString());
            }
        }
        return rows;
    }

    private List<Source> sources(PostgresServer server) throws SQLException {
        Path regions = folder.resolve("regions.csv");
        Path returns = folder.resolve("returns.parquet");
        try (Connection judge = DriverManager.getConnection("jdbc:duckdb:");
                Statement statement = judge.createStatement()) {
            statement.execute(String.join(
                    "; ",
                    ORDERS,
                    CUSTOMERS,
                    ITEMS,
                    OTHERS,
                    "COPY regions TO '" + regions + "'",
                    "COPY returns TO '" + returns + "'"));
            for (int i = 0; i < QUERIES.size() * 7; i++) {
                String sql = QUERIES.get(i / 7).replace("?", String.valueOf(i % 7));
                answers.put(sql, rows(statement.executeQuery(sql)));
            }
        }
        return List.of(
                filled(
                        "warehouse",
                        server == null ? "jdbc:duckdb:" + folder.resolve("orders.duckdb") : server.url(),
                        ORDERS),
                filled("crm", "jdbc:sqlite:" + folder.resolve("crm.sqlite"), CUSTOMERS),
                filled("stock", "jdbc:duckdb:" + folder.resolve("stock.duckdb"), ITEMS),
                Source.files("regions", regions),
                Source.files("returns", returns));
    }

    private static Source filled(String name, String url, String script) throws SQLException {
        try (Connection owner = DriverManager.getConnection(url);
                Statement statement = owner.createStatement()) {
            for (String sql : script.split(";", -1)) {
                statement.execute(sql);
            }
        }
        return Source.jdbc(name, url);
    }

    private static List<String> rows(ResultSet result) throws SQLException {
        List<String> rows = new ArrayList<>();
        while (result.next()) {
            List<String> row = new ArrayList<>();
            for (int i = 1; i <= result.getMetaData().getColumnCount(); i++) {
                row.add(result.getString(i));
            }
            rows.add(row.toString());
        }
        return rows;
    }

    private Holdings holdings(PostgresServer server) throws Exception {
        System.gc();
        Thread.sleep(100); // A server's process, like a thread, ends a moment after it is let go.
        long threads = Thread.getAllStackTraces().keySet().stream()
                .filter(thread -> thread.getName().matches("relix-(fetch|warehouse).*"))
                .count();
        return new Holdings(
                ManagementFactory.getMemoryMXBean().getHeapMemoryUsage().getUsed(),
                server == null ? 0 : connections(server),
                threads,
                openFiles(),
                new File(System.getProperty("java.io.tmpdir"))
                        .list((parent, name) -> name.startsWith(
                                "relix-spill-" + ProcessHandle.current().pid() + "-"))
                        .length);
    }

    /** None may be in a transaction. */
    private static long connections(PostgresServer server) throws SQLException {
        try (Connection owner = DriverManager.getConnection(server.url());
                Statement statement = owner.createStatement()) {
            List<String> states =
                    rows(statement.executeQuery("SELECT state FROM pg_stat_activity WHERE application_name = 'relix'"));
            assertThat(states).allMatch("[idle]"::equals);
            return states.size();
        }
    }

    /** The sources' files and spill files that this process has open, where the system lists them. */
    private long openFiles() throws IOException {
        long open = 0;
        for (File descriptor : Objects.requireNonNullElse(new File("/proc/self/fd").listFiles(), new File[0])) {
            String target = descriptor.getCanonicalPath();
            open += target.startsWith(folder.toRealPath().toString()) || target.contains("relix-spill") ? 1 : 0;
        }
        return open;
    }
}
