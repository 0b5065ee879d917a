package com.darkcollective.relix.conformance;

import static org.assertj.core.api.Assertions.assertThat;

import com.darkcollective.relix.analysis.SymbolTable;
import com.darkcollective.relix.ast.Operand;
import com.darkcollective.relix.ast.RelationName;
import com.darkcollective.relix.ast.notation.Notation;
import com.darkcollective.relix.conformance.engine.Engines;
import com.darkcollective.relix.conformance.engine.JdbcEngine;
import com.darkcollective.relix.engine.Federation;
import com.darkcollective.relix.engine.Source;
import com.darkcollective.relix.optimizer.OptimizationResult;
import com.darkcollective.relix.optimizer.QueryOptimizer;
import com.darkcollective.relix.sql.InputDialect;
import com.darkcollective.relix.sql.Sql;
import com.darkcollective.relix.sql.SqlDialect;
import com.darkcollective.relix.sql.SqlReader;
import java.util.List;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.EnabledIf;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** What is written for PostgreSQL has the plan that the query had, unless the facts show a better one. */
@EnabledIf("com.darkcollective.relix.conformance.engine.Engines#hasPostgres")
class PostgresPlansTest {
    private static final String TABLES = """
            CREATE TABLE member (id bigint PRIMARY KEY, token uuid UNIQUE, tenant int, email text, score real, doc jsonb);
            CREATE TABLE sale (id int PRIMARY KEY, member int NOT NULL, shop int, tenant int, qty int, price numeric(8, 2), at timestamp);
            CREATE TABLE shop (id int PRIMARY KEY);
            CREATE VIEW my_members WITH (security_barrier) AS SELECT * FROM member WHERE tenant = 1;
            CREATE VIEW my_sales WITH (security_barrier) AS SELECT * FROM sale WHERE tenant = 1;
            CREATE VIEW totals AS SELECT member, sum(qty) AS qty FROM sale GROUP BY member;
            """;

    private static final String INDEXES_AND_ROWS = """
            CREATE INDEX ON sale (member);
            CREATE INDEX ON sale (coalesce(price, 0));
            CREATE INDEX ON sale (date_part('doy', at));
            CREATE INDEX ON member (email);
            CREATE INDEX ON member (score);
            CREATE INDEX ON member (substring(email, 2, 4));
            CREATE INDEX ON member (((doc ->> 'n')::int));
            INSERT INTO member SELECT i, md5(i::text)::uuid, i % 2, 'm' || i, i, jsonb_build_object('n', i) FROM generate_series(1, 3000) i;
            INSERT INTO sale SELECT i, i % 3000, i % 50, i % 2, i % 9, i, TIMESTAMP '2024-01-01' + i * interval '1 day' FROM generate_series(1, 6000) i;
            INSERT INTO shop SELECT generate_series(1, 3000);
            ANALYZE;
            SET plan_cache_mode = force_generic_plan;
            """;

    private static final SqlReader READER = Sql.reader(InputDialect.POSTGRESQL);
    private static final SymbolTable DECLARED = READER.readSchema(TABLES);
    private static final QueryOptimizer OPTIMIZER = QueryOptimizer.standard()
            .withTarget(Sql.planner(SqlDialect.POSTGRESQL))
            .explaining();

    private static JdbcEngine postgres;
    private static Federation source;

    @BeforeAll
    static void load() {
        String url = Engines.postgres().newDatabase();
        postgres = Engines.newPostgres(url);
        (TABLES + INDEXES_AND_ROWS).lines().forEach(postgres::execute);
        source = Federation.of(Source.jdbc("shop", url));
    }

    @AfterAll
    static void close() {
        source.close();
        postgres.close();
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "SELECT id, (SELECT max(price) FROM sale WHERE member = m.id) FROM member m",
                "SELECT id, (SELECT count(*) FROM sale WHERE shop = m.id) FROM member m ORDER BY id LIMIT 2",
                "SELECT * FROM (SELECT id, (SELECT count(*) FROM sale WHERE shop = m.id) AS n FROM member m) x WHERE id = 7",
                "SELECT coalesce(id, (SELECT count(*) FROM sale WHERE shop = m.id)) FROM member m WHERE id < 200",
                "SELECT CASE WHEN score < 0 THEN (SELECT count(*) FROM sale WHERE shop = m.id) END FROM member m",
                "SELECT id FROM member m WHERE score > 0 OR score > (SELECT count(*) FROM sale WHERE shop = m.id)",
                "SELECT count(*) FROM member WHERE id NOT IN (SELECT shop FROM sale)",
                "SELECT id FROM member m WHERE score < 9 OR EXISTS (SELECT FROM sale WHERE member = m.id)",
                "SELECT id FROM member m WHERE score > 0 OR EXISTS (SELECT FROM sale WHERE shop = m.tenant)",
                "SELECT id, (SELECT count(*) FROM sale WHERE shop < m.tenant) FROM member m",
                "SELECT m.id, s.id FROM member m, LATERAL (SELECT id FROM sale WHERE member = m.id ORDER BY at LIMIT 1) s",
                "SELECT m.id, s.n FROM member m, LATERAL (SELECT count(*) AS n FROM sale WHERE shop = m.tenant) s",
                "SELECT count(*) FROM member m LEFT JOIN sale s ON s.member = m.id AND s.qty > 7 WHERE s.id IS NULL",
                "SELECT s.id FROM member m, sale s WHERE s.member = m.id AND (m.id < 9 AND s.qty = 1 OR m.id > 2990 AND s.qty = 2)",
                "SELECT s.id FROM member m JOIN sale s ON s.member = m.id WHERE m.id < 900",
                "SELECT id FROM sale WHERE id = 7 UNION SELECT id FROM sale WHERE member = 9",
                "SELECT id FROM sale UNION ALL SELECT tenant FROM member LIMIT 3",
                "SELECT * FROM totals WHERE EXISTS (SELECT FROM member WHERE id = totals.member OR score = 7)",
                "SELECT * FROM totals WHERE member IN (SELECT tenant FROM member)",
                "WITH s AS NOT MATERIALIZED (SELECT * FROM sale) SELECT a.qty, b.qty FROM s a, s b WHERE a.id = 7 AND b.id = 9",
                "SELECT a.qty + b.qty FROM totals a LEFT JOIN totals b ON a.member = b.member WHERE a.member = 5",
                "SELECT m.id FROM member m LEFT JOIN sale s ON s.member = m.id WHERE s.qty > 0 AND (doc ->> 'n')::int = 5",
                "SELECT m.id FROM member m LEFT JOIN sale s ON s.id = m.tenant WHERE m.tenant = 1 AND (doc ->> 'n')::int = 5",
                "SELECT n FROM member m, LATERAL (SELECT sum(qty * 2) AS n FROM sale WHERE member = m.id) x WHERE tenant = 1 AND (doc ->> 'n')::int = 5",
                "SELECT id FROM member WHERE score = 5.5",
                "SELECT id FROM member WHERE substring(email FROM 2 FOR 4) = '77'",
                "SELECT id FROM sale WHERE coalesce(price, 0) = 77",
                "SELECT id FROM sale WHERE date_part('doy', at) = 7"
            })
    void aQueryKeepsItsPlan(String query) {
        for (SymbolTable facts : List.of(DECLARED, source.symbols())) {
            String sql = write(optimize(query, facts));

            assertThat(steps(sql, "")).as(sql).isEqualTo(steps(query, ""));
        }
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '"', textBlock = """
            SELECT email FROM my_members WHERE id = 7                                       | ""
            SELECT id FROM my_members WHERE email = $1                                      | ('m7')
            SELECT id FROM my_members WHERE token = '8f14e45f-ceea-167a-5a36-dedd4bea2543'  | ""
            SELECT id FROM my_members WHERE token = $1                                      | (NULL)
            SELECT email FROM my_members WHERE id = ANY ($1)                                | ('{7, 9}')
            SELECT email FROM my_members WHERE id = (SELECT max(id) FROM shop)              | ""
            SELECT email FROM my_members WHERE id = ANY (ARRAY(SELECT max(id) FROM shop))   | ""
            SELECT qty FROM my_members m, my_sales s WHERE s.member = m.id AND m.id = 7     | ""
            SELECT qty + 1 FROM my_members m LEFT JOIN my_sales s ON s.member = m.id WHERE m.id = 7 | ""
            SELECT id FROM member WHERE id = 7 AND id IN (SELECT member FROM my_sales)      | ""
            """)
    void aKeyIsLookedUpBehindABarrierOrARowFilter(String query, String values) {
        Operand mine = Notation.parseExpression("tenant = 1");
        SymbolTable filtered =
                DECLARED.withRowFilter(RelationName.of("member"), mine).withRowFilter(RelationName.of("sale"), mine);
        String ofTables = query.replace("my_members", "member").replace("my_sales", "sale");

        for (String sql : List.of(write(optimize(query, DECLARED)), write(optimize(ofTables, filtered)))) {
            assertThat(steps(sql, values))
                    .as(sql)
                    .anyMatch(step -> step.contains("Index"))
                    .noneMatch(step -> step.contains("Seq Scan"));
        }
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "SELECT id FROM shop",
                "SELECT max(1 / id) FROM shop",
                "SELECT max(id) FROM shop WHERE id < tenant"
            })
    void aSubqueryThatMayFailOrReadsTheRowStaysOutsideABarrier(String subquery) {
        assertThat(write(optimize("SELECT id FROM my_members WHERE id = (" + subquery + ")", DECLARED)))
                .containsSubsequence("OFFSET 0", "FROM shop");
    }

    @Test
    void whatMayNotBeAUuidStaysOutsideABarrier() {
        assertThat(write(optimize("SELECT id FROM my_members WHERE token = '7'", DECLARED)))
                .containsSubsequence("OFFSET 0", "token =");
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "SELECT id FROM member m WHERE id < 200 AND score > (SELECT avg(price) - 3000 FROM sale WHERE shop = m.id)",
                "SELECT id FROM member m WHERE id < 200 AND tenant IN (SELECT qty FROM sale WHERE shop = m.id)",
                "SELECT id FROM shop p WHERE id < 9 OR EXISTS (SELECT FROM sale WHERE shop = p.id)",
                "SELECT id, (SELECT max(qty) FROM (SELECT qty FROM sale WHERE shop = p.id ORDER BY qty LIMIT 2) s) FROM shop p WHERE id < 200",
                "WITH t AS (SELECT * FROM sale WHERE id < 300) SELECT id FROM t a WHERE price > (SELECT avg(price) FROM t WHERE shop = a.shop)"
            })
    void aSubqueryThatScansForEachRowBecomesAJoinOnceTheFactsShowIt(String query) {
        String informed = write(optimize(query, source.symbols()));

        assertThat(steps(informed, "")).as(informed).noneMatch(step -> step.contains("SubPlan"));
        assertThat(postgres.query(informed)).isNotEmpty().containsExactlyInAnyOrderElementsOf(postgres.query(query));
        assertThat(steps(write(optimize(query, DECLARED)), "")).anyMatch(step -> step.contains("SubPlan"));
    }

    @Test
    void aSchemaFileIsNoProofThatAnIndexIsMissing() {
        String query = "SELECT id, (SELECT count(*) FROM sale WHERE member = m.id) FROM member m";

        assertThat(optimize(query, DECLARED.withStatistics(source.statistics())).declined())
                .anyMatch(declined -> declined.reason().equals("it is not known which indexes sale has"));
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            SELECT (SELECT count(*) FROM sale WHERE member = m.id) FROM member m             | SUB-003  | through the index on
            SELECT (SELECT count(*) FROM sale WHERE shop = m.id) FROM member m WHERE id = 7  | SUB-003  | only a few rows
            SELECT 1 FROM member m, sale s WHERE s.qty > (SELECT count(*) FROM sale WHERE member = m.id) | SUB-003 | through the index on
            SELECT id FROM member WHERE id NOT IN (SELECT member FROM sale)                  | SUB-002  | nothing shows
            SELECT 1 FROM member m, sale s WHERE m.id = 1 AND qty = 1 OR m.id = 2 AND qty = 2 | SEL-011 | mislead
            SELECT 1 FROM member m JOIN sale s ON s.member = m.id WHERE m.id < 900           | EQ-002   | mislead
            SELECT id FROM sale UNION ALL SELECT shop FROM sale LIMIT 3                      | LIM-004  | stops reading
            SELECT email FROM member WHERE 1 = 0                                             | EMPTY-001 | collation
            """)
    void theReasonNamesTheTarget(String query, String code, String reason) {
        assertThat(optimize(query, source.symbols()).declined())
                .anyMatch(declined -> declined.code().equals(code)
                        && declined.reason().startsWith("PostgreSQL ")
                        && declined.reason().contains(reason));
    }

    /** Written as JOINs, the first eight tables would be joined before the one that has the key. */
    @Test
    void aLongListOfTablesIsSearchedWhole() {
        String query = "SELECT s0.qty FROM sale s0"
                + IntStream.range(1, 10).mapToObj(i -> ", sale s" + i).collect(Collectors.joining())
                + " WHERE s9.id = 7"
                + IntStream.range(1, 10)
                        .mapToObj(i -> " AND s%d.id = s%d.member".formatted(i - 1, i))
                        .collect(Collectors.joining());
        OptimizationResult result = optimize(query, DECLARED);

        assertThat(steps(write(result), "")).isEqualTo(steps(query, ""));
        assertThat(Sql.writer(SqlDialect.POSTGRESQL).write(result.plan()).text())
                .doesNotContain("JOIN");
    }

    private static OptimizationResult optimize(String query, SymbolTable symbols) {
        return OPTIMIZER.optimize(READER.readQuery(query, symbols), symbols);
    }

    private static String write(OptimizationResult result) {
        return Sql.writer(SqlDialect.POSTGRESQL)
                .withTargetCollation()
                .withTableNames(name -> new RelationName(null, name.name()))
                .writeBack(result.plan(), result.original())
                .text();
    }

    /** The operators of a statement's plan, with their tables and indexes but no aliases. */
    private static List<String> steps(String sql, String values) {
        postgres.execute("DEALLOCATE ALL");
        postgres.execute("PREPARE planned AS " + sql);
        return postgres.query("EXPLAIN EXECUTE planned " + values).stream()
                .map(row -> row.get(0).toString())
                .filter(line -> line.contains("SubPlan") || (line.contains("cost=") && !line.contains("Subquery Scan")))
                .map(line -> line.replaceAll("( on \\w+).*|\\s*\\(cost.*|Filter:.*(SubPlan).*", "$1$2")
                        .replace("->", "")
                        .strip())
                .toList();
    }
}
