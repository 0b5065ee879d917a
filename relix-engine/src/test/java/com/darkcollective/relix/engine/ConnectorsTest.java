package com.darkcollective.relix.engine;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.junit.jupiter.params.provider.Arguments.arguments;

import com.darkcollective.relix.analysis.SymbolTable;
import com.darkcollective.relix.ast.RelNode;
import com.darkcollective.relix.ast.Type;
import com.darkcollective.relix.ast.script.Table;
import com.darkcollective.relix.ast.script.TableColumn;
import com.darkcollective.relix.ast.script.TableStatistics;
import com.darkcollective.relix.engine.connector.Connector;
import com.darkcollective.relix.engine.connector.ConnectorFactory;
import com.darkcollective.relix.engine.connector.ConnectorTable;
import com.darkcollective.relix.engine.connector.Filter;
import com.darkcollective.relix.engine.connector.Pushdown;
import com.darkcollective.relix.engine.connector.RowSink;
import com.darkcollective.relix.engine.connector.Scan;
import com.darkcollective.relix.optimizer.QueryOptimizer;
import com.darkcollective.relix.sql.InputDialect;
import com.darkcollective.relix.sql.Sql;
import java.io.IOException;
import java.math.BigDecimal;
import java.net.URI;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.CancellationException;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.Semaphore;
import java.util.stream.LongStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.Arguments;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.MethodSource;

/** What a connector is asked, and what relix makes of its faults. */
class ConnectorsTest {
    /** The numbers from 1 to 1000, each with its last digit. It takes = and > exactly, < inexactly, and keys of n. */
    private static final class Numbers implements ConnectorTable {
        final List<String> scans = new CopyOnWriteArrayList<>();

        @Override
        public Table describe() {
            return Table.of("any", TableColumn.of("n", Type.INTEGER), TableColumn.of("digit", Type.STRING))
                    .withStatistics(TableStatistics.ofRows(1_000));
        }

        @Override
        public Pushdown takes(Filter filter) {
            return switch (filter.operator()) {
                case EQUAL, GREATER -> Pushdown.EXACT;
                case LESS -> Pushdown.INEXACT;
                default -> Pushdown.NONE;
            };
        }

        @Override
        public boolean takesColumns() {
            return true;
        }

        @Override
        public boolean takesLimit() {
            return true;
        }

        @Override
        public int takesKeys(String column) {
            return column.equals("n") ? 2 : 0;
        }

        @Override
        public void scan(Scan scan, RowSink rows) {
            scans.add(scan.toString());
            LongStream.rangeClosed(1, 1_000)
                    .mapToObj(n -> Map.<String, Object>of("n", n, "digit", String.valueOf(n % 10)))
                    .filter(row -> scan.filters().stream().allMatch(filter -> passes(row.get(filter.column()), filter)))
                    .forEach(row ->
                            rows.add(scan.columns().stream().map(row::get).toList()));
        }

        private static boolean passes(Object value, Filter filter) {
            return switch (filter.operator()) {
                case EQUAL -> value.equals(filter.value());
                case GREATER -> (Long) value > (Long) filter.value();
                default -> true;
            };
        }
    }

    private interface Rows {
        void to(RowSink rows) throws IOException, InterruptedException;
    }

    private static Connector giving(TableColumn column, Rows given) {
        return () -> Map.of("t", new ConnectorTable() {
            @Override
            public Table describe() {
                return Table.of("t", column);
            }

            @Override
            public void scan(Scan scan, RowSink rows) throws IOException, InterruptedException {
                given.to(rows);
            }
        });
    }

    private static Source numbers(Rows given) {
        return Source.connector("api", giving(TableColumn.of("c", Type.BIGINT), given));
    }

    private static ExecutionPlan plan(Federation federation, String sql, Object... parameters) {
        SymbolTable symbols = federation
                .symbols()
                .with(List.of(Table.of("wanted", TableColumn.of("k", Type.BIGINT))
                        .withRows(List.of(List.of(5L), List.of(6L), List.of(7L), List.of(1L << 40)))));
        RelNode query = Sql.reader(InputDialect.POSTGRESQL).readQuery(sql, symbols);
        return federation.plan(
                QueryOptimizer.standard().optimize(query, symbols).plan(), List.of(parameters));
    }

    private static List<List<Object>> rows(Source source, String sql, Object... parameters) {
        try (Federation federation = Federation.of(source);
                Result result = plan(federation, sql, parameters).run()) {
            List<List<Object>> rows = new ArrayList<>();
            while (result.next()) {
                rows.add(result.row());
            }
            return rows;
        }
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '"', textBlock = """
            SELECT count(n) FROM t WHERE digit = '7'                | [[100]]         | [n WHERE digit = '7']
            SELECT digit FROM t WHERE 998 < n ORDER BY 1            | [[0], [9]]      | [digit WHERE n > 998]
            SELECT digit FROM t WHERE n < 2                         | [[1]]           | [n, digit WHERE n < 2]
            SELECT n FROM t WHERE n > 999.5                         | [[1000]]        | [n]
            SELECT n FROM t WHERE n > $1                            | [[1000]]        | [n WHERE n > 999]
            SELECT n + 1 FROM t WHERE n > 10 LIMIT 1 OFFSET 2       | [[14]]          | [n WHERE n > 10 LIMIT 3]
            SELECT n FROM t WHERE n < 5 LIMIT 1                     | [[1]]           | [n WHERE n < 5]
            SELECT n FROM t ORDER BY n DESC LIMIT 1                 | [[1000]]        | [n]
            SELECT count(*) FROM t                                  | [[1000]]        | [n]
            SELECT n FROM t WHERE n IN (3, 4) ORDER BY 1            | [[3], [4]]      | [n WHERE n IN (3, 4)]
            SELECT n FROM t JOIN wanted ON k = n ORDER BY 1         | [[5], [6], [7]] | [n WHERE n IN (5, 6), n WHERE n IN (7)]
            SELECT n FROM t JOIN wanted ON k = n WHERE k % 9 = 0    | []              | []
            SELECT n FROM (SELECT n FROM t LIMIT 5) f JOIN wanted ON k = n | [[5]]    | [n LIMIT 5]
            """)
    void aTableIsSentWhatItTakes(String sql, String answer, String scans) {
        Numbers table = new Numbers();
        Object[] parameters = sql.contains("$1") ? new Object[] {999} : new Object[0];
        assertThat(rows(Source.connector("api", () -> Map.of("t", table)), sql, parameters))
                .hasToString(answer);
        assertThat(table.scans).hasToString(scans);
    }

    @Test
    void aChangeOfColumnsIsNoticed() {
        List<Connector> versions = new CopyOnWriteArrayList<>();
        versions.add(giving(TableColumn.of("c", Type.BIGINT), rows -> rows.add(List.of(1L))));
        try (Federation federation =
                Federation.of(Source.connector("api", () -> versions.get(0).tables()))) {
            ExecutionPlan old = plan(federation, "SELECT * FROM t");
            versions.set(0, giving(TableColumn.of("c", Type.STRING), rows -> rows.add(List.of("one"))));

            try (Result result = plan(federation, "SELECT * FROM t").run()) {
                assertThat(result.next()).isTrue();
                assertThat(result.row()).containsExactly("one");
            }
            assertThatThrownBy(old::run).hasMessageContainingAll("source api: t", "has changed");
        }
    }

    @Test
    void aLimitEndsAScanThatTakesNone() {
        Source endless = numbers(rows -> Stream.generate(() -> List.of(1)).forEach(rows::add));
        assertThat(rows(endless, "SELECT c FROM t LIMIT 2")).hasToString("[[1], [1]]");
    }

    static Stream<Arguments> misfits() {
        return Stream.of(
                arguments(Type.BIGINT, "7", "cannot hold the String '7'; its values are of class Long"),
                arguments(Type.SMALLINT, 40_000, "cannot hold the Integer '40000'"),
                arguments(Type.decimal(4, 2), new BigDecimal("1.005"), "'1.005'"),
                arguments(Type.decimal(4, 2), new BigDecimal("100"), "'100'"),
                arguments(Type.decimal(4, 2), 0.5, "of class BigDecimal"),
                arguments(Type.REAL, 0.1, "'0.1'"),
                arguments(Type.TIMESTAMPTZ, Instant.ofEpochSecond(0, 1), "00.000000001Z"),
                arguments(Type.STRING, "\ud800", "cannot hold the String"),
                arguments(Type.padded(2), "abc", "'abc'"),
                arguments(Type.UUID, "1-2-3", "'1-2-3'"),
                arguments(Type.DATE, null, "is NOT NULL, but has a NULL"));
    }

    @ParameterizedTest
    @MethodSource("misfits")
    void aValueThatDoesNotFitIsAnErrorEvenIfTheConnectorCatchesIt(Type type, Object value, String problem) {
        Connector careless = giving(TableColumn.notNull("c", type), rows -> {
            try {
                rows.add(Collections.singletonList(value));
            } catch (RuntimeException ignored) {
                // It goes on as if all were well.
            }
        });
        assertThatThrownBy(() -> rows(Source.connector("api", careless), "SELECT c FROM t"))
                .isInstanceOf(SourceException.class)
                .hasMessageContainingAll("source api: in table t, column c", problem);
    }

    @Test
    void aRowOfTheWrongWidthIsAnError() {
        assertThatThrownBy(() -> rows(numbers(rows -> rows.add(List.of(1, 2))), "SELECT c FROM t"))
                .hasMessageContaining("source api: in table t, a row has 2 values");
    }

    @Test
    void aScanThatBreaksOffGivesNoAnswer() {
        Source broken = numbers(rows -> {
            LongStream.range(0, 5_000).forEach(n -> rows.add(List.of(n)));
            throw new IOException("page 6 is gone");
        });
        assertThatThrownBy(() -> rows(broken, "SELECT c FROM t"))
                .isInstanceOf(SourceException.class)
                .hasMessage("source api: page 6 is gone");
    }

    @Test
    void aCancelledQueryEndsThoughItsConnectorIgnoresInterrupts() throws InterruptedException {
        CountDownLatch scanning = new CountDownLatch(1);
        Semaphore stuck = new Semaphore(0);
        CompletableFuture<RuntimeException> told = new CompletableFuture<>();
        Source deaf = numbers(rows -> {
            scanning.countDown();
            stuck.acquireUninterruptibly();
            try {
                rows.add(List.of(1));
                told.complete(null);
            } catch (CancellationException e) {
                told.complete(Thread.interrupted() ? e : null);
            }
        });
        try (Federation federation = Federation.of(deaf)) {
            CompletableFuture<Result> query = CompletableFuture.supplyAsync(plan(federation, "SELECT c FROM t")::run);
            scanning.await();
            federation.cancel();
            assertThatThrownBy(query::join).hasMessageContaining("source api: cancelled");
        } finally {
            stuck.release();
        }
        assertThat(told.join()).isInstanceOf(CancellationException.class);
    }

    @Test
    void aSourceThatNeverAnswersTimesOut() {
        Source silent = Source.connector("api", () -> {
            new CountDownLatch(1).await();
            return Map.of();
        });
        assertThatThrownBy(() -> rows(silent.withTimeout(Duration.ofMillis(1)), "SELECT c FROM t"))
                .hasMessageContaining("source api: timed out");
        Source stalled = numbers(rows -> new CountDownLatch(1).await());
        assertThatThrownBy(() -> rows(stalled.withTimeout(Duration.ofMillis(300)), "SELECT c FROM t"))
                .hasMessageContaining("source api: timed out after 0.3 s");
    }

    /** Listed in META-INF/services. */
    public static final class Indiscreet implements ConnectorFactory {
        @Override
        public Set<String> schemes() {
            return Set.of("indiscreet");
        }

        @Override
        public Connector connector(URI location, Optional<String> given) {
            String password = given.orElseThrow();
            return giving(TableColumn.of("c", Type.BIGINT), rows -> {
                throw new IllegalStateException(
                        location + " " + location.getUserInfo() + " " + password, new IOException(password));
            });
        }
    }

    @Test
    void theSecretsOfALocationAreMasked() {
        Source source = Source.at("api", "indiscreet://ann:hush%201@desk/x?api_key=hush2&page=3", "hush3");
        assertThatThrownBy(() -> rows(source, "SELECT c FROM t"))
                .hasNoCause()
                .hasMessageEndingWith("indiscreet://ann:***@desk/x?api_key=***&page=3 ann:*** ***");
    }

    @ParameterizedTest
    @CsvSource({"other://ann:hush@desk, those installed have indiscreet", "indiscreet://ann:hush up@desk, malformed"})
    void aUrlThatNothingTakesIsNotRepeated(String url, String problem) {
        assertThatThrownBy(() -> Source.at("api", url))
                .isInstanceOf(SourceException.class)
                .hasMessageContainingAll("source api", problem)
                .hasMessageNotContaining("hush");
    }
}
