package com.darkcollective.relix.conformance;

import static org.assertj.core.api.Assertions.assertThat;

import com.darkcollective.relix.analysis.SymbolTable;
import com.darkcollective.relix.ast.RelationName;
import com.darkcollective.relix.conformance.engine.Engines;
import com.darkcollective.relix.conformance.engine.JdbcEngine;
import com.darkcollective.relix.engine.Federation;
import com.darkcollective.relix.engine.Source;
import com.darkcollective.relix.optimizer.OptimizationResult;
import com.darkcollective.relix.optimizer.QueryOptimizer;
import com.darkcollective.relix.sql.InputDialect;
import com.darkcollective.relix.sql.Sql;
import com.darkcollective.relix.sql.SqlDialect;
import java.sql.ResultSet;
import java.sql.ResultSetMetaData;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.condition.EnabledIf;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** Where rows are grouped early, PostgreSQL gives the values, the scales and the types that it gave for the original. */
@EnabledIf("com.darkcollective.relix.conformance.engine.Engines#hasPostgres")
class EarlyGroupingTest {
    private static final String TABLES = """
            CREATE TABLE shop (id int PRIMARY KEY, city varchar(20), staff int, rent numeric(8, 2));
            CREATE TABLE tag (shop int, tag text);
            CREATE TABLE day (id int PRIMARY KEY, weekday int);
            CREATE TABLE sale (id int PRIMARY KEY, shop int, day int, qty int, price numeric(8, 2), free numeric, score float8, note varchar(9), paid boolean);
            CREATE TABLE refund (shop int, qty smallint);
            INSERT INTO shop SELECT i, 'c' || i % 4, nullif(i % 5, 0), i * 1.25 FROM generate_series(1, 24) i;
            INSERT INTO tag SELECT i % 20, 't' || i % 3 FROM generate_series(1, 50) i;
            INSERT INTO day SELECT i, i % 7 FROM generate_series(0, 20) i;
            INSERT INTO sale SELECT i, nullif(i % 21, 0), i % 20, CASE WHEN i % 21 <> 3 THEN 2147483647 - i END, i / 7.0, round(i % 2, i % 3), i / 3.0, 'n' || i % 9, i % 50 > 0 FROM generate_series(1, 4000) i;
            INSERT INTO refund SELECT i % 22, i % 5 FROM generate_series(1, 1500) i;
            ANALYZE;
            """;

    private static final QueryOptimizer OPTIMIZER = QueryOptimizer.standard()
            .withTarget(Sql.planner(SqlDialect.POSTGRESQL))
            .explaining();

    private static JdbcEngine postgres;
    private static Federation source;

    @BeforeAll
    static void load() {
        String url = Engines.postgres().newDatabase();
        postgres = Engines.newPostgres(url);
        TABLES.lines().forEach(postgres::execute);
        source = Federation.of(Source.jdbc("shop", url));
    }

    @AfterAll
    static void close() {
        source.close();
        postgres.close();
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '"', textBlock = """
            AGG-001 | SELECT city, sum(qty), count(*), count(qty), avg(qty), avg(price), sum(free), avg(free), min(note), bool_and(paid) FROM sale s JOIN shop h ON h.id = s.shop GROUP BY city
            AGG-001 | SELECT tag, sum(price), count(DISTINCT day) FROM sale s, tag t WHERE t.shop = s.shop GROUP BY tag HAVING count(*) > 9
            AGG-001 | SELECT city, sum(staff), avg(rent), count(staff), max(rent), sum(DISTINCT staff) FROM sale s JOIN shop h ON h.id = s.shop GROUP BY city
            AGG-001 | SELECT count(*), sum(qty) FILTER (WHERE paid), count(*) FILTER (WHERE staff > 9) FROM sale s JOIN shop h ON h.id = s.shop
            AGG-001 | SELECT city, grouping(city), count(*), avg(price) FROM sale s JOIN shop h ON h.id = s.shop GROUP BY ROLLUP (city)
            AGG-001 | SELECT h.id, count(*), count(qty), sum(qty), sum(staff), avg(price) FROM shop h LEFT JOIN sale s ON h.id = s.shop GROUP BY h.id
            AGG-001 | SELECT city, sum(coalesce(day, 5)) FROM shop h LEFT JOIN sale s ON h.id = s.shop GROUP BY city
            AGG-001 | SELECT city, weekday, sum(price) FROM (SELECT * FROM sale s LEFT JOIN shop h ON h.id = s.shop LEFT JOIN day d ON d.id = s.day) wide GROUP BY city, weekday
            AGG-001 | SELECT city, sum(CASE WHEN staff = 1 THEN price ELSE 0 END), avg(CASE WHEN staff > 2 THEN qty END), count(CASE WHEN staff = 9 THEN 1 END) FROM sale s JOIN shop h ON h.id = s.shop GROUP BY city
            AGG-002 | SELECT h.id, h.city, count(DISTINCT note), avg(qty) FROM sale s JOIN shop h ON h.id = s.shop GROUP BY h.id
            AGG-003 | SELECT city, kind, count(*), avg(qty) FROM (SELECT city, qty, 's' AS kind FROM sale s JOIN shop h ON h.id = s.shop UNION ALL SELECT city, qty, 'r' FROM refund r JOIN shop h ON h.id = r.shop) u GROUP BY city, kind
            AGG-004 | SELECT shop, sum(n), sum(q), max(m), min(day) FROM (SELECT shop, day, count(*) n, sum(qty) q, max(note) m FROM sale GROUP BY shop, day) g GROUP BY shop
            AGG-004 | SELECT shop, sum(n) AS a, sum(n) AS b FROM (SELECT shop, day, count(*) n FROM sale GROUP BY shop, day) g GROUP BY shop
            AGG-005 | SELECT id, count(*), count(qty), sum(qty), avg(qty), avg(price), min(price), max(note), sum(price) FILTER (WHERE paid) FROM sale WHERE id < 60 GROUP BY id
            """)
    void theAnswerIsTheSame(String code, String query) throws SQLException {
        OptimizationResult result = optimize(query);
        String sql = Sql.writer(SqlDialect.POSTGRESQL)
                .withTargetCollation()
                .withTableNames(name -> new RelationName(null, name.name()))
                .writeBack(result.plan(), result.original())
                .text();
        assertThat(result.trace())
                .as("%s", result.declined())
                .anyMatch(firing -> firing.toString().contains(code));
        assertThat(answer(sql)).as(sql).containsExactlyInAnyOrderElementsOf(answer(query));
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '"', textBlock = """
            cannot be computed exactly | SELECT city, sum(day / 3::float8) FROM sale s JOIN shop h ON h.id = s.shop GROUP BY city
            fold 4 rows into one       | SELECT city, sum(qty * 2) FROM sale s JOIN shop h ON h.id = s.shop GROUP BY city
            fold 4 rows into one       | SELECT city, count(DISTINCT s.id) FROM sale s JOIN shop h ON h.id = s.shop GROUP BY city
            can distinguish values     | SELECT city, count(DISTINCT free::text) FROM sale s JOIN shop h ON h.id = s.shop GROUP BY city
            drop many of the rows      | SELECT city, sum(qty) FROM sale s JOIN shop h ON h.id = s.shop WHERE staff = 1 GROUP BY city
            a filtered input           | SELECT city, sum(qty) FROM sale s JOIN shop h ON h.id = s.shop WHERE rent > 2 GROUP BY city
            through an index           | SELECT h.id, sum(qty) FROM sale s JOIN shop h ON h.id = s.shop AND s.id > 0 GROUP BY h.id ORDER BY h.id LIMIT 1
            could not estimate         | SELECT * FROM day JOIN (SELECT staff, sum(qty) FROM (SELECT shop, qty FROM sale UNION ALL SELECT * FROM refund) u JOIN shop h ON h.id = u.shop GROUP BY staff) g ON staff = day.id
            go on below a join         | SELECT shop, sum(qty) FROM (SELECT shop, qty FROM sale UNION ALL SELECT * FROM refund) u GROUP BY shop
            cannot be computed exactly | SELECT count(DISTINCT shop) FROM (SELECT shop FROM sale UNION ALL SELECT shop FROM refund) u
            """)
    void theGroupingStaysAndSaysWhy(String reason, String query) {
        OptimizationResult result = optimize(query);
        assertThat(result.trace()).noneMatch(firing -> firing.toString().contains("AGG-"));
        assertThat(result.declined()).anyMatch(declined -> declined.toString().contains(reason));
    }

    @ParameterizedTest
    @CsvSource({"DUCKDB, sum, true", "DUCKDB, avg, false", "SPARK, sum, false", "SQLITE, sum, false"})
    void otherTargetsGroupEarlyOnlyWhereTheyGain(SqlDialect target, String function, boolean fires) {
        SymbolTable symbols = source.symbols();
        String query = "SELECT city, " + function + "(qty) FROM sale s JOIN shop h ON h.id = s.shop GROUP BY city";
        OptimizationResult result = QueryOptimizer.standard()
                .withTarget(Sql.planner(target))
                .optimize(Sql.reader(InputDialect.POSTGRESQL).readQuery(query, symbols), symbols);
        assertThat(result.trace().stream().anyMatch(firing -> firing.code().equals("AGG-001")))
                .isEqualTo(fires);
    }

    private static OptimizationResult optimize(String query) {
        SymbolTable symbols = source.symbols();
        return OPTIMIZER.optimize(Sql.reader(InputDialect.POSTGRESQL).readQuery(query, symbols), symbols);
    }

    /** Each row, with the name, the type and the text of each value. */
    private static List<String> answer(String sql) throws SQLException {
        List<String> rows = new ArrayList<>();
        try (Statement statement = postgres.connection().createStatement();
                ResultSet result = statement.executeQuery(sql)) {
            ResultSetMetaData heading = result.getMetaData();
            while (result.next()) {
                StringBuilder row = new StringBuilder();
                for (int i = 1; i <= heading.getColumnCount(); i++) {
                    row.append("%s %s(%d) %s; "
                            .formatted(
                                    heading.getColumnLabel(i),
                                    heading.getColumnTypeName(i),
                                    heading.getPrecision(i),
                                    result.getString(i)));
                }
                rows.add(row.toString());
            }
        }
        return rows;
    }
}
