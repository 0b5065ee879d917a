package com.darkcollective.relix.conformance.federation;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.catchThrowable;

import com.darkcollective.relix.conformance.engine.Engines;
import com.darkcollective.relix.engine.ExecutionPlan;
import com.darkcollective.relix.engine.Federation;
import com.darkcollective.relix.engine.Result;
import com.darkcollective.relix.engine.Source;
import com.darkcollective.relix.engine.SourceException;
import com.darkcollective.relix.testkit.source.PostgresServer;
import java.io.IOException;
import java.io.PrintWriter;
import java.io.StringWriter;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.net.ServerSocket;
import java.net.Socket;
import java.nio.file.Path;
import java.time.Duration;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.Future;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicLong;
import org.junit.jupiter.api.Assumptions;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** A source that fails gives an error with its name, and never a part of the answer or a password. */
@Timeout(value = 2, unit = TimeUnit.MINUTES, threadMode = Timeout.ThreadMode.SEPARATE_THREAD) // Only against a hang.
class FaultsTest {
    private static final String PASSWORD = "opensesame42";
    private static final String ENDLESS = "CREATE VIEW events AS SELECT generate_series(1, 2000000000) AS id";
    private static final String ASLEEP = "CREATE VIEW events AS SELECT 1 AS id FROM pg_sleep(600)";
    private static final String WHOLE = "SELECT id FROM events";
    private static final String JOINED = "SELECT id, label FROM events LEFT JOIN labels USING (id)";

    @TempDir
    Path folder;

    @Test
    void aServerThatStopsInMidFetchIsNamed() {
        Assumptions.assumeTrue(Engines.hasPostgres(), "POSTGRESQL runs only under -Pengines");
        PostgresServer server = PostgresServer.start();
        try (Postgres postgres = new Postgres(server);
                Federation federation = postgres.after(ENDLESS, labels());
                Federation other = Federation.of(postgres.source());
                Result streaming = Run.plan(other, WHOLE).run()) {
            assertThat(streaming.next()).isTrue();
            ExecutionPlan join = Run.plan(federation, JOINED);
            AtomicLong fetched = new AtomicLong();

            assertNamesTheSource(catchThrowable(() -> drain(join.run((source, rows) -> {
                if (source.equals(Postgres.NAME) && rows > 0) {
                    fetched.set(rows);
                    server.close();
                }
            }))));
            assertThat(fetched).as("rows fetched before the end").hasPositiveValue();
            assertNamesTheSource(catchThrowable(() -> drain(streaming)));
        } finally {
            server.close();
        }
    }

    @ParameterizedTest
    @ValueSource(strings = {WHOLE, JOINED})
    void aSlowStatementTimesOutAndEnds(String query) throws InterruptedException {
        try (Postgres postgres = new Postgres();
                Federation federation = Federation.of(postgres.source().withTimeout(Duration.ofSeconds(2)), labels())) {
            postgres.owner().execute(ASLEEP);
            ExecutionPlan plan = Run.plan(federation, query);

            assertNamesTheSource(catchThrowable(() -> Run.of(plan)));
            awaitSleepers(postgres, 0);
        }
    }

    @ParameterizedTest
    @ValueSource(strings = {WHOLE, JOINED})
    void cancellingEndsTheStatementOnTheServer(String query) throws Exception {
        try (Postgres postgres = new Postgres();
                Federation federation = postgres.after(ASLEEP, labels())) {
            ExecutionPlan plan = Run.plan(federation, query);
            Future<Throwable> failure = CompletableFuture.supplyAsync(() -> catchThrowable(() -> Run.of(plan)));
            awaitSleepers(postgres, 1);

            federation.cancel();

            assertThat(failure.get()).isInstanceOf(SourceException.class);
            awaitSleepers(postgres, 0);
        }
    }

    /** After its first rows, the driver no longer counts a statement as running. */
    @Test
    void cancellingEndsAStatementThatStallsInMidFetch() throws Exception {
        try (Postgres postgres = new Postgres();
                Federation federation = postgres.after("""
                CREATE VIEW events AS SELECT id FROM (SELECT generate_series(1, 200000) AS id) AS ids
                WHERE CASE WHEN id < 200000 THEN true ELSE pg_sleep(600) IS NULL END
                """, labels())) {
            ExecutionPlan plan = Run.plan(federation, JOINED);
            Future<Throwable> failure = CompletableFuture.supplyAsync(() -> catchThrowable(() -> Run.of(plan)));
            awaitSleepers(postgres, 1);

            federation.cancel();

            assertThat(failure.get()).isInstanceOf(SourceException.class);
            awaitSleepers(postgres, 0);
        }
    }

    @Test
    void aRefusedConnectionIsNamed() throws IOException {
        try (Socket deaf = new Socket()) {
            deaf.bind(new InetSocketAddress(InetAddress.getLoopbackAddress(), 0));
            assertFailsWithoutThePassword(urlOf(deaf.getLocalPort()));
        }
    }

    @Test
    void aServerThatNeverAnswersIsNamed() throws IOException {
        try (ServerSocket silent = new ServerSocket(0, 8, InetAddress.getLoopbackAddress())) {
            assertFailsWithoutThePassword(Source.jdbc(Postgres.NAME, urlOf(silent.getLocalPort()), PASSWORD)
                    .withTimeout(Duration.ofSeconds(1)));
        }
    }

    @Test
    void onlyTheRightPasswordOpensTheDatabase() {
        try (Postgres postgres = new Postgres()) {
            postgres.owner().execute("""
                    CREATE ROLE reader LOGIN PASSWORD 'the right one';
                    CREATE VIEW events AS SELECT 7 AS id;
                    GRANT SELECT ON events TO reader
                    """);
            String url = postgres.url().replace("user=relix", "user=reader");

            assertFailsWithoutThePassword(url);
            try (Federation federation = Federation.of(Source.jdbc(Postgres.NAME, url, "the right one"))) {
                assertThat(Run.of(federation, WHOLE).values()).containsExactly(7L);
            }
        }
    }

    @Test
    void aViewCannotWriteOnTheReadersBehalf() {
        try (Postgres postgres = new Postgres();
                Federation federation = postgres.after("""
                CREATE TABLE visits (id integer);
                CREATE FUNCTION visit() RETURNS integer LANGUAGE sql AS 'INSERT INTO visits VALUES (1) RETURNING id';
                CREATE VIEW events AS SELECT visit() AS id
                """)) {
            assertThatThrownBy(() -> Run.of(federation, WHOLE))
                    .isInstanceOf(SourceException.class)
                    .hasMessageContainingAll(Postgres.NAME, "read-only");
            assertThat(Run.of(federation, "SELECT count(*) FROM visits").values())
                    .containsExactly(0L);
        }
    }

    private Source labels() {
        return Postgres.sqliteBeside(
                folder, "CREATE TABLE labels (id INTEGER, label TEXT)", "INSERT INTO labels VALUES (1, 'one')");
    }

    private static String urlOf(int port) {
        return "jdbc:postgresql://" + InetAddress.getLoopbackAddress().getHostAddress() + ":" + port
                + "/shop?user=reader";
    }

    private static void drain(Result result) {
        try (result) {
            while (result.next()) {
                assertThat(result.row()).isNotEmpty();
            }
        }
    }

    private static void awaitSleepers(Postgres postgres, int count) throws InterruptedException {
        String sleepers =
                "SELECT 1 FROM pg_stat_activity WHERE datname = current_database() AND wait_event = 'PgSleep'";
        while (postgres.owner().query(sleepers).size() != count) {
            Thread.sleep(20);
        }
    }

    private static void assertFailsWithoutThePassword(String url) {
        assertFailsWithoutThePassword(Source.jdbc(Postgres.NAME, url + "&password=" + PASSWORD));
        assertFailsWithoutThePassword(Source.jdbc(Postgres.NAME, url, PASSWORD));
    }

    private static void assertFailsWithoutThePassword(Source source) {
        try (Federation federation = Federation.of(source)) {
            Throwable failure = catchThrowable(() -> Run.of(federation, WHOLE));
            assertNamesTheSource(failure);
            StringWriter trace = new StringWriter();
            failure.printStackTrace(new PrintWriter(trace, true));
            assertThat(trace + " " + source).doesNotContain(PASSWORD);
        }
    }

    private static void assertNamesTheSource(Throwable failure) {
        assertThat(failure).isInstanceOf(SourceException.class).hasMessageContaining(Postgres.NAME);
    }
}
