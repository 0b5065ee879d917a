package com.darkcollective.relix.conformance.tpc;

import com.darkcollective.relix.analysis.SymbolTable;
import com.darkcollective.relix.ast.RelNode;
import com.darkcollective.relix.ast.Type;
import com.darkcollective.relix.ast.script.Declaration;
import com.darkcollective.relix.ast.script.Script;
import com.darkcollective.relix.ast.script.Table;
import com.darkcollective.relix.ast.source.SourceText;
import com.darkcollective.relix.conformance.engine.Approximation;
import com.darkcollective.relix.conformance.engine.Engine;
import com.darkcollective.relix.conformance.engine.Engines;
import com.darkcollective.relix.conformance.engine.JdbcEngine;
import com.darkcollective.relix.optimizer.QueryOptimizer;
import com.darkcollective.relix.sql.InputDialect;
import com.darkcollective.relix.sql.Sql;
import com.darkcollective.relix.sql.SqlDialect;
import com.darkcollective.relix.sql.SqlReader;
import com.darkcollective.relix.testkit.answer.Rows;
import com.darkcollective.relix.testkit.source.MySqlServer;
import com.darkcollective.relix.testkit.source.SpreadTpch;
import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.math.BigDecimal;
import java.math.RoundingMode;
import java.nio.charset.StandardCharsets;
import java.util.List;
import java.util.Set;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.DynamicTest;
import org.junit.jupiter.api.TestFactory;

/** The TPC-H queries that come with its generator give, once rewritten, the answers that come with it, on every engine. */
class TpchAnswersTest {
    private static final SqlReader READER = Sql.reader(InputDialect.POSTGRESQL);
    private static final SymbolTable TABLES = TpchData.fill(
            SymbolTable.of(READER.read(new SourceText("schema", SpreadTpch.schema()), SymbolTable.empty())));

    /** The published averages of the first query are rounded to two places. */
    private static final Set<Integer> AVERAGES_OF_Q1 = Set.of(6, 7, 8);

    @TestFactory
    Stream<DynamicTest> onDuckDb() {
        return queriesOn(SqlDialect.DUCKDB);
    }

    @TestFactory
    Stream<DynamicTest> onSqlite() {
        return queriesOn(SqlDialect.SQLITE);
    }

    @TestFactory
    Stream<DynamicTest> onPostgreSql() {
        return queriesOn(SqlDialect.POSTGRESQL);
    }

    @TestFactory
    Stream<DynamicTest> onSpark() {
        return queriesOn(SqlDialect.SPARK);
    }

    @TestFactory
    Stream<DynamicTest> onMySql() {
        return queriesOn(Engines.mySql(MySqlServer.MYSQL));
    }

    @TestFactory
    Stream<DynamicTest> onMariaDb() {
        return queriesOn(Engines.mySql(MySqlServer.MARIADB));
    }

    private static Stream<DynamicTest> queriesOn(SqlDialect dialect) {
        return queriesOn(Engines.of(dialect));
    }

    private static Stream<DynamicTest> queriesOn(Engine engine) {
        SqlDialect dialect = engine.dialect();
        engine.load(TABLES);
        if (dialect != SqlDialect.DUCKDB && dialect != SqlDialect.SPARK) {
            indexKeys((JdbcEngine) engine);
        }
        return IntStream.rangeClosed(1, 22)
                .mapToObj(number -> DynamicTest.dynamicTest("q" + number, () -> check(number, engine)));
    }

    /** These engines run a correlated subquery once for each row. */
    private static void indexKeys(JdbcEngine engine) {
        for (Declaration declaration : TABLES.declarations()) {
            Table table = (Table) declaration;
            table.columns().stream()
                    .map(column -> column.name().text())
                    .filter(column -> column.endsWith("key"))
                    .forEach(column -> engine.execute("CREATE INDEX by_%s ON %s (%s)"
                            .formatted(column, table.name().name().text(), column)));
            engine.execute((engine.dialect() == SqlDialect.MYSQL ? "ANALYZE TABLE " : "ANALYZE ")
                    + table.name().name().text());
        }
    }

    private static void check(int number, Engine engine) {
        String stem = "/io/trino/tpch/queries/q" + number;
        Script script = READER.read(resource(stem + ".sql"), TABLES);
        RelNode plan = QueryOptimizer.standard()
                .optimize(script.queries().get(0), TABLES.with(script.declarations()))
                .plan();
        String sql = engine.dialect() == SqlDialect.MYSQL
                ? Sql.writer(SqlDialect.MYSQL).write(plan).text()
                : Approximation.whereRefused(engine.dialect(), plan);
        List<List<Object>> rows = engine.query(sql);
        Rows.assertSame(
                number == 1
                        ? rows.stream()
                                .map(TpchAnswersTest::withRoundedAverages)
                                .toList()
                        : rows,
                published(resource(stem + ".result"), plan),
                true,
                "q" + number + ":\n" + sql);
    }

    private static List<Object> withRoundedAverages(List<Object> row) {
        return IntStream.range(0, row.size())
                .mapToObj(i -> AVERAGES_OF_Q1.contains(i)
                        ? new BigDecimal(row.get(i).toString()).setScale(2, RoundingMode.HALF_UP)
                        : row.get(i))
                .toList();
    }

    /** After a line of settings, each line is a row. Some end in the delimiter. */
    private static List<List<Object>> published(SourceText answer, RelNode plan) {
        return answer.text()
                .lines()
                .skip(1)
                .map(line -> line.replaceFirst("\\|$", "").split("\\|", -1))
                .map(cells -> IntStream.range(0, cells.length)
                        .mapToObj(i -> value(cells[i], plan.heading().get(i).type()))
                        .toList())
                .toList();
    }

    private static Object value(String cell, Type type) {
        return cell.equals("null") ? null : type.isNumeric() ? new BigDecimal(cell) : cell;
    }

    private static SourceText resource(String name) {
        try (InputStream in = TpchAnswersTest.class.getResourceAsStream(name)) {
            return new SourceText(name, new String(in.readAllBytes(), StandardCharsets.UTF_8));
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }
}
