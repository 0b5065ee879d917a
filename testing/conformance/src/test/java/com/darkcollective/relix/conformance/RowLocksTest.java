package com.darkcollective.relix.conformance;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.darkcollective.relix.analysis.Binder;
import com.darkcollective.relix.analysis.SymbolTable;
import com.darkcollective.relix.ast.RelNode;
import com.darkcollective.relix.ast.RelationName;
import com.darkcollective.relix.ast.notation.Notation;
import com.darkcollective.relix.conformance.engine.Engines;
import com.darkcollective.relix.optimizer.OptimizationResult;
import com.darkcollective.relix.optimizer.QueryOptimizer;
import com.darkcollective.relix.sql.InputDialect;
import com.darkcollective.relix.sql.Sql;
import com.darkcollective.relix.sql.SqlDialect;
import com.darkcollective.relix.sql.SqlReader;
import com.darkcollective.relix.sql.UnsupportedSqlException;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.EnabledIf;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.EnumSource;
import org.junit.jupiter.params.provider.MethodSource;

/** A rewritten query locks the rows that its original locks, as a second connection finds them. */
@EnabledIf("com.darkcollective.relix.conformance.engine.Engines#hasPostgres")
class RowLocksTest {
    private static final String SCHEMA = """
            CREATE TABLE queues (id INTEGER PRIMARY KEY, name TEXT NOT NULL);
            CREATE TABLE jobs (id INTEGER PRIMARY KEY, queue INTEGER NOT NULL, rank INTEGER NOT NULL);
            CREATE VIEW named AS SELECT j.id, j.rank, q.name FROM jobs j JOIN queues q ON q.id = j.queue;
            CREATE VIEW renamed AS SELECT id AS job, name FROM named WHERE rank > 1;
            CREATE VIEW first_three AS SELECT * FROM jobs ORDER BY id LIMIT 3;
            CREATE VIEW claimed AS SELECT * FROM jobs FOR SHARE SKIP LOCKED;
            CREATE VIEW guarded WITH (security_barrier) AS SELECT * FROM jobs WHERE queue = 1;
            CREATE VIEW fenced AS SELECT * FROM jobs OFFSET 0;
            """;

    private static final SqlReader READER = Sql.reader(InputDialect.POSTGRESQL);
    private static final SymbolTable SYMBOLS = READER.readSchema(SCHEMA);

    private static Connection worker;
    private static Connection rival;
    private static Connection observer;

    @BeforeAll
    static void connect() throws SQLException {
        String url = Engines.postgres().newDatabase();
        worker = DriverManager.getConnection(url);
        rival = DriverManager.getConnection(url);
        observer = DriverManager.getConnection(url);
        try (Statement statement = worker.createStatement()) {
            statement.execute(SCHEMA + """
                    INSERT INTO queues VALUES (1, 'mail'), (2, 'print'), (3, 'idle');
                    INSERT INTO jobs VALUES (1, 1, 3), (2, 1, 1), (3, 2, 1), (4, 2, 2), (5, 1, 2), (6, 2, 0);
                    ANALYZE; SET lock_timeout = '5s'
                    """);
        }
        worker.setAutoCommit(false);
        rival.setAutoCommit(false);
    }

    @AfterEach
    void release() throws SQLException {
        worker.rollback();
        rival.rollback();
    }

    @AfterAll
    static void disconnect() throws SQLException {
        worker.close();
        rival.close();
        observer.close();
    }

    static Stream<String> queries() {
        return """
                SELECT id FROM jobs WHERE queue = 1 FOR UPDATE
                SELECT id FROM jobs ORDER BY rank, id LIMIT 2 FOR NO KEY UPDATE
                SELECT id FROM jobs ORDER BY id FOR SHARE NOWAIT LIMIT 1 OFFSET 2
                SELECT 10 / rank FROM jobs WHERE rank > 0 AND 10 / rank > 4 ORDER BY id LIMIT 1 FOR UPDATE
                SELECT id FROM jobs ORDER BY id + 0 * random() LIMIT 1 FOR UPDATE
                SELECT rank FROM jobs ORDER BY rank OFFSET 1 FETCH FIRST 1 ROW WITH TIES FOR KEY SHARE
                SELECT j.id FROM jobs j JOIN queues q ON q.id = j.queue WHERE j.rank = 3 FOR UPDATE
                SELECT j.id FROM jobs j, queues q WHERE q.id = j.queue AND q.id = 2 FOR UPDATE OF q
                SELECT j.id FROM jobs j JOIN queues q ON q.id = j.queue WHERE rank = 2 FOR SHARE FOR UPDATE OF j NOWAIT
                SELECT a.id FROM jobs a JOIN jobs b ON b.id = a.id + 1 WHERE a.rank = 1 FOR UPDATE OF b FOR KEY SHARE OF a
                SELECT j.id FROM jobs j JOIN queues q ON q.id = j.queue AND 6 / q.id > 3 WHERE j.rank + 1 > 2 FOR UPDATE OF j
                SELECT j.id FROM jobs j LEFT JOIN queues q ON q.id = j.queue FOR UPDATE OF j
                SELECT j.id FROM jobs j LEFT JOIN queues q ON q.id = j.queue WHERE q.name = 'mail' FOR UPDATE
                SELECT q.id FROM queues q LEFT JOIN jobs j ON q.id = j.queue WHERE j.id IS NULL FOR UPDATE OF q
                SELECT id FROM queues q WHERE EXISTS (SELECT 1 FROM jobs WHERE queue = q.id) FOR UPDATE
                SELECT id FROM queues q WHERE (SELECT count(*) FROM jobs WHERE queue = q.id) = 0 FOR UPDATE
                SELECT id FROM queues q WHERE EXISTS (SELECT 1 FROM jobs WHERE queue = q.id FOR UPDATE)
                SELECT id FROM queues q WHERE NOT EXISTS (SELECT 1 FROM jobs WHERE queue = q.id FOR UPDATE)
                SELECT id FROM queues WHERE id IN (SELECT queue FROM jobs ORDER BY id DESC LIMIT 1 FOR UPDATE)
                SELECT (SELECT id FROM jobs WHERE queue = q.id ORDER BY id LIMIT 1 FOR UPDATE) FROM queues q
                SELECT j.id FROM queues q, LATERAL (SELECT id FROM jobs WHERE queue = q.id ORDER BY rank LIMIT 1 FOR UPDATE) j
                SELECT j.id FROM queues q, LATERAL (SELECT id FROM jobs WHERE queue = q.id FOR UPDATE) j WHERE q.name = 'mail'
                SELECT j.id FROM queues q, LATERAL (SELECT id FROM jobs WHERE queue = q.id) j WHERE q.name = 'mail' FOR UPDATE OF j
                SELECT q.id FROM queues q LEFT JOIN (SELECT id FROM jobs FOR UPDATE) j ON j.id = q.id
                SELECT count(*) FROM (SELECT id FROM jobs ORDER BY rank FOR UPDATE) j
                SELECT id FROM (SELECT * FROM jobs FOR UPDATE) j WHERE rank = 1
                SELECT id FROM (SELECT * FROM jobs WHERE rank > 0 FOR UPDATE) j WHERE 4 / rank = 2
                SELECT id FROM (SELECT * FROM jobs FOR UPDATE OFFSET 0) j WHERE rank = 1
                SELECT id FROM (SELECT * FROM jobs ORDER BY rank, id FOR UPDATE) j LIMIT 1
                SELECT id FROM (SELECT * FROM jobs FOR UPDATE) j ORDER BY rank LIMIT 1
                SELECT id FROM (SELECT * FROM jobs ORDER BY id LIMIT 3) j WHERE rank = 1 FOR UPDATE
                SELECT id FROM (SELECT * FROM jobs OFFSET 0) j WHERE rank = 1 FOR UPDATE
                SELECT id FROM (SELECT * FROM jobs ORDER BY id) j ORDER BY rank LIMIT 1 FOR UPDATE
                SELECT id FROM (SELECT id, rank + 1 AS next FROM jobs) j ORDER BY next LIMIT 1 FOR UPDATE
                SELECT j.id FROM (SELECT * FROM jobs WHERE rank = 3 FOR SHARE) j JOIN queues q ON q.id = j.queue FOR UPDATE
                SELECT j.id FROM (SELECT * FROM jobs WHERE rank = 3 FOR SHARE) j JOIN queues q ON q.id = j.queue FOR UPDATE OF q
                SELECT q.id FROM queues q JOIN (SELECT queue, count(*) FROM jobs GROUP BY queue) n ON n.queue = q.id FOR UPDATE OF q
                WITH j AS (SELECT * FROM jobs FOR UPDATE) SELECT id FROM j WHERE rank = 1
                WITH j AS (SELECT * FROM jobs ORDER BY id FOR UPDATE) SELECT id FROM j LIMIT 1
                WITH j AS (SELECT * FROM jobs WHERE rank = 3) SELECT j.id FROM j JOIN queues q ON q.id = j.queue FOR UPDATE
                WITH j AS (SELECT * FROM jobs FOR UPDATE) SELECT id FROM queues WHERE id = 1 FOR SHARE
                SELECT id FROM named WHERE rank = 3 FOR UPDATE
                SELECT job FROM renamed ORDER BY job DESC LIMIT 1 FOR UPDATE
                SELECT n.id FROM named n JOIN jobs j ON j.id = n.id + 1 WHERE n.rank = 3 FOR UPDATE OF n
                SELECT id FROM first_three WHERE rank = 3 FOR UPDATE
                SELECT id FROM claimed WHERE rank = 3
                WITH c AS (SELECT * FROM claimed) SELECT id FROM c WHERE rank = 3
                SELECT id FROM guarded WHERE id = 2 FOR UPDATE
                SELECT q.id FROM queues q JOIN named n ON n.id = q.id WHERE 6 / q.id > 1 ORDER BY n.rank, n.id LIMIT 1 FOR UPDATE OF n
                SELECT j.id FROM (SELECT id, queue, rank * 2 AS r FROM jobs WHERE 7 / id > 0) j JOIN queues q ON q.id = j.queue AND r + 1 > q.id ORDER BY j.id LIMIT 1 FOR UPDATE OF j
                SELECT j.id FROM jobs j JOIN queues q USING (id), LATERAL (SELECT 6 / q.id AS k) l WHERE k < 6 ORDER BY k LIMIT 1 FOR UPDATE OF j
                SELECT id, (SELECT max(id) FROM queues WHERE id = queue) AS m FROM jobs ORDER BY m, id LIMIT 1 FOR UPDATE
                SELECT id FROM (SELECT id, random() AS r FROM jobs) j WHERE r < 2 ORDER BY id LIMIT 1 FOR UPDATE
                SELECT id FROM jobs WHERE random() < 2 ORDER BY id LIMIT 1 FOR UPDATE
                SELECT j.id FROM jobs j JOIN queues q ON q.id = j.queue WHERE j.rank * 1.0 < random() + 9 ORDER BY j.id LIMIT 1 FOR UPDATE
                SELECT j FROM jobs j, unnest(ARRAY[1, 2]) AS u WHERE j.id = u ORDER BY j.ctid LIMIT 1 FOR UPDATE
                SELECT id FROM fenced WHERE id = 2 FOR UPDATE
                SELECT id FROM ONLY jobs TABLESAMPLE bernoulli (60) REPEATABLE (2) FOR UPDATE
                """.lines();
    }

    @ParameterizedTest
    @MethodSource("queries")
    void theSameRowsAreLocked(String sql) throws SQLException {
        List<String> expected = effects(sql);
        assertThat(expected).anyMatch(line -> line.contains(" blocks "));
        for (SymbolTable symbols : List.of(SYMBOLS, SYMBOLS.withViewsKept())) {
            OptimizationResult result = optimized(sql, symbols);
            String written = writtenBack(result);
            assertThat(effects(written)).as(written).isEqualTo(expected);
            String guarded =
                    Sql.writer(SqlDialect.POSTGRESQL).write(result.plan()).text();
            assertThat(effects(guarded)).as(guarded).isEqualTo(expected);
            RelNode reread = Binder.bind(Notation.parseRelation(result.plan().toString()), symbols)
                    .plan();
            assertThat(reread).isEqualTo(result.plan());
        }
    }

    @Test
    void twoWorkersTakeDifferentJobs() throws SQLException {
        String next = writtenBack(optimized(
                "SELECT id FROM named WHERE name = 'mail' ORDER BY id LIMIT 1 FOR SHARE OF named SKIP LOCKED",
                SYMBOLS));
        String claim = writtenBack(
                optimized("SELECT id FROM jobs WHERE queue = 1 ORDER BY id LIMIT 1 FOR UPDATE SKIP LOCKED", SYMBOLS));
        assertThat(rows(rival, claim)).containsExactly("1");
        assertThat(rows(worker, claim)).containsExactly("2");
        assertThat(rows(observer, next)).containsExactly("5");
        String impatient =
                writtenBack(optimized("SELECT id FROM jobs FOR SHARE SKIP LOCKED FOR KEY SHARE NOWAIT", SYMBOLS));
        assertThatThrownBy(() -> rows(observer, impatient)).hasMessageContaining("could not obtain lock");
    }

    @Test
    void aRowFilterHidesRowsFromTheLock() throws SQLException {
        SymbolTable filtered = SYMBOLS.withRowFilter(RelationName.of("jobs"), Notation.parseExpression("queue = 2"));
        assertThat(effects(writtenBack(optimized(
                        "SELECT id FROM ONLY jobs TABLESAMPLE system (100) WHERE rank = 1 FOR UPDATE", filtered))))
                .isEqualTo(effects("SELECT id FROM jobs WHERE id = 3 FOR UPDATE"));
    }

    @ParameterizedTest
    @EnumSource(names = {"DUCKDB", "SQLITE", "SPARK"})
    void otherDialectsRefuse(SqlDialect dialect) {
        Map.of(
                        "jobs FOR SHARE NOWAIT",
                        "FOR SHARE NOWAIT",
                        "ONLY jobs",
                        "ONLY",
                        "jobs TABLESAMPLE system (1)",
                        "TABLESAMPLE")
                .forEach((from, name) -> assertThatThrownBy(() -> Sql.writer(dialect)
                                .write(optimized("SELECT id FROM " + from, SYMBOLS)
                                        .plan()))
                        .isInstanceOf(UnsupportedSqlException.class)
                        .hasMessageContaining(name));
    }

    @ParameterizedTest
    @CsvSource(delimiter = '#', textBlock = """
            SELECT DISTINCT rank FROM jobs FOR UPDATE # with DISTINCT
            SELECT * FROM (SELECT max(id) FROM jobs) m FOR UPDATE # or an aggregate
            SELECT id FROM jobs UNION SELECT id FROM queues FOR UPDATE # a set operation
            SELECT id FROM jobs j FOR UPDATE OF jobs # jobs is no table
            WITH w AS (SELECT 1) SELECT * FROM w FOR UPDATE OF w # w is no table
            """)
    void whatPostgreSqlCannotLockIsRefused(String sql, String problem) {
        assertThatThrownBy(() -> rows(observer, sql)).isInstanceOf(SQLException.class);
        assertThatThrownBy(() -> optimized(sql, SYMBOLS)).hasMessageContaining(problem);
    }

    private static OptimizationResult optimized(String sql, SymbolTable symbols) {
        return QueryOptimizer.standard().optimize(READER.readQuery(sql, symbols), symbols);
    }

    private static String writtenBack(OptimizationResult result) {
        return Sql.writer(SqlDialect.POSTGRESQL)
                .withTargetCollation()
                .writeBack(result.plan(), result.original())
                .text();
    }

    /** The rows of a query, and then each lock that it keeps another connection from taking. */
    private static List<String> effects(String sql) throws SQLException {
        List<String> effects = rows(worker, sql);
        for (String table : List.of("jobs", "queues")) {
            for (String strength : List.of("KEY SHARE", "SHARE", "NO KEY UPDATE", "UPDATE")) {
                rows(
                                observer,
                                "SELECT id FROM %1$s EXCEPT SELECT * FROM (SELECT id FROM %1$s FOR %2$s SKIP LOCKED) AS free"
                                        .formatted(table, strength))
                        .forEach(id -> effects.add(table + " " + id + " blocks " + strength));
            }
        }
        worker.rollback();
        return effects;
    }

    private static List<String> rows(Connection connection, String sql) throws SQLException {
        List<String> rows = new ArrayList<>();
        try (Statement statement = connection.createStatement();
                ResultSet result = statement.executeQuery(sql)) {
            while (result.next()) {
                rows.add(String.valueOf(result.getString(1)));
            }
        }
        Collections.sort(rows);
        return rows;
    }
}
