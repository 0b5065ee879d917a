package com.darkcollective.relix.conformance;

import static org.assertj.core.api.Assertions.assertThat;

import com.darkcollective.relix.analysis.SymbolTable;
import com.darkcollective.relix.analysis.reference.EvaluationException;
import com.darkcollective.relix.analysis.reference.ReferenceEvaluator;
import com.darkcollective.relix.ast.RelNode;
import com.darkcollective.relix.ast.script.Script;
import com.darkcollective.relix.ast.source.RelixException;
import com.darkcollective.relix.ast.source.SourceText;
import com.darkcollective.relix.conformance.engine.Engine;
import com.darkcollective.relix.conformance.engine.Engines;
import com.darkcollective.relix.conformance.engine.JdbcEngine;
import com.darkcollective.relix.optimizer.QueryOptimizer;
import com.darkcollective.relix.sql.InputDialect;
import com.darkcollective.relix.sql.Sql;
import com.darkcollective.relix.sql.SqlDialect;
import com.darkcollective.relix.sql.SqlWriter;
import com.darkcollective.relix.sql.UnsupportedSqlException;
import com.darkcollective.relix.sql.WrittenSql;
import com.darkcollective.relix.testkit.answer.Rows;
import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.math.BigDecimal;
import java.nio.charset.StandardCharsets;
import java.sql.PreparedStatement;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.TreeMap;
import java.util.function.Supplier;
import java.util.function.UnaryOperator;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.DynamicTest;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.TestFactory;

/**
 * An expression means what its source engine says: the reference evaluator and the SQL written for every engine give
 * that engine's value, or fail where it fails. What an engine is refused is tried again as an approximation. The
 * exceptions are listed, with their reasons, in differences.txt.
 */
class ExpressionMeaningTest {
    private static final String REFERENCE = "reference";
    private static final int ROWS = 8;
    private static final List<List<Object>> FAILURE = List.of(List.of("an error"));

    /** For each expression, the routes on which it differs, such as "sqlite" or "postgresql>reference". */
    private static final Map<String, List<String>> DIFFERENCES = lines("differences.txt")
            .collect(Collectors.toMap(ExpressionMeaningTest::expression, ExpressionMeaningTest::notes));

    private static Stream<String> expressions() {
        return lines("expressions.txt");
    }

    @TestFactory
    Stream<DynamicTest> fromDuckDb() {
        return from(InputDialect.DUCKDB);
    }

    @TestFactory
    Stream<DynamicTest> fromPostgreSql() {
        return from(InputDialect.POSTGRESQL);
    }

    /** The same parameter values give the source's rows, however the writer repeats or reorders the placeholders. */
    @TestFactory
    Stream<DynamicTest> parameters() {
        InputDialect source = InputDialect.DUCKDB;
        SymbolTable symbols = SymbolTable.of(read(source, resource("awkward.sql"), SymbolTable.empty()));
        Engines.enabled().forEach(dialect -> Engines.of(dialect).load(symbols));
        Map<String, List<Object>> given = Map.of(
                "i + CAST(? AS INTEGER) * CAST(? AS INTEGER)", List.of(2, 3),
                "i / CAST(? AS INTEGER)", List.of(2),
                "i // CAST(? AS INTEGER)", List.of(0),
                "n > CAST(? AS DECIMAL(4,2))", List.of(new BigDecimal("0.50")),
                "s < CAST(? AS VARCHAR)", List.of("a"),
                "s LIKE ?", List.of("a\\b%"),
                "greatest(i, CAST(? AS INTEGER), CAST(? AS INTEGER))", List.of(1, 4),
                "right(?, CAST(? AS INTEGER))", List.of("it's", -1),
                "i BETWEEN ? AND ?", List.of(0, 3),
                "s = ? OR i IN (?, 7)", List.of("B", -2));
        return given.entrySet().stream()
                .map(entry -> DynamicTest.dynamicTest(entry.getKey(), () -> {
                    String query = "SELECT id, " + entry.getKey() + " AS v FROM t";
                    List<Object> values = entry.getValue();
                    List<List<Object>> truth = prepared((JdbcEngine) Engines.of(SqlDialect.DUCKDB), query, values);
                    RelNode plan = plan(query, source, symbols);
                    Rows.assertSame(
                            ReferenceEvaluator.over(symbols)
                                    .withParameters(values)
                                    .evaluate(plan)
                                    .rows(),
                            truth,
                            false,
                            query);
                    for (SqlDialect target : Engines.enabled()) {
                        if (Engines.of(target) instanceof JdbcEngine engine) {
                            WrittenSql sql = Sql.writer(target)
                                    .withApproximation()
                                    .withPositionalParameters()
                                    .write(plan);
                            List<Object> placed = sql.parameters().stream()
                                    .map(number -> values.get(number - 1))
                                    .toList();
                            Rows.assertSame(prepared(engine, sql.text(), placed), truth, false, sql.text());
                        }
                    }
                }));
    }

    @Test
    void everyListedDifferenceIsTried() {
        assertThat(expressions().map(ExpressionMeaningTest::expression)).containsAll(DIFFERENCES.keySet());
    }

    private static Stream<DynamicTest> from(InputDialect source) {
        Engine origin = Engines.of(SqlDialect.valueOf(source.name()));
        SymbolTable symbols = SymbolTable.of(read(source, resource("awkward.sql"), SymbolTable.empty()));
        Engines.enabled().forEach(dialect -> Engines.of(dialect).load(symbols));
        return expressions()
                .filter(line -> notes(line).stream()
                        .allMatch(note -> !note.startsWith("only ") || note.equals("only " + lower(source))))
                .map(line -> DynamicTest.dynamicTest(expression(line), () -> check(line, source, origin, symbols)));
    }

    private static void check(String line, InputDialect source, Engine origin, SymbolTable symbols) {
        boolean aggregate = notes(line).contains("aggregate");
        String whole = "SELECT " + (aggregate ? "" : "id, ") + expression(line) + " AS v FROM t";
        // One row's error would hide the values of the others.
        List<String> queries = aggregate || !outcome(() -> origin.query(whole)).equals(FAILURE)
                ? List.of(whole)
                : IntStream.rangeClosed(1, ROWS)
                        .mapToObj(id -> whole + " WHERE id = " + id)
                        .toList();
        if (source == InputDialect.POSTGRESQL && notes(line).contains("orders text")) {
            // Relix orders by code point, as DuckDB does, unless it is told to leave that to the target.
            String sql = Sql.writer(SqlDialect.POSTGRESQL)
                    .withTargetCollation()
                    .write(plan(whole, source, symbols))
                    .text();
            Rows.assertSame(origin.query(sql), origin.query(whole), false, sql);
            return;
        }
        Map<String, String> found = new TreeMap<>();

        for (String query : queries) {
            List<List<Object>> truth = outcome(() -> origin.query(query));

            compare(query, truth, source, symbols, found);
        }
        List<String> routes = Stream.concat(
                        Stream.of(REFERENCE),
                        Engines.enabled().stream().flatMap(target -> Stream.of(lower(target), "~" + lower(target))))
                .toList();
        List<String> listed = DIFFERENCES.getOrDefault(expression(line), List.of());
        assertThat(found.keySet())
                .withFailMessage(
                        "%s from %s is listed as differing on %s, and differs on %s",
                        expression(line), source, listed, found)
                .containsExactlyInAnyOrderElementsOf(routes.stream()
                        .filter(route -> listed.contains(route) || listed.contains(lower(source) + ">" + route))
                        .toList());
    }

    private static void compare(
            String query,
            List<List<Object>> truth,
            InputDialect source,
            SymbolTable symbols,
            Map<String, String> found) {
        RelNode plan;
        try {
            plan = plan(query, source, symbols);
        } catch (RelixException refused) {
            if (!truth.equals(FAILURE)) {
                found.put("reader", refused.getMessage());
            }
            return;
        }
        note(
                REFERENCE,
                outcome(() -> ReferenceEvaluator.over(symbols).evaluate(plan).rows()),
                truth,
                query,
                found);
        for (SqlDialect target : Engines.enabled()) {
            SqlWriter writer = Sql.writer(target);
            try {
                run(writer.write(plan).text(), target, lower(target), truth, found);
            } catch (UnsupportedSqlException refused) {
                // Any engine but the one that the query was written for may lack what it needs.
                if (target.name().equals(source.name())) {
                    found.put(lower(target), refused.getMessage());
                } else if (refused.getMessage().contains("--approximate")) {
                    approximate(writer.withApproximation(), plan, target, truth, found);
                }
            }
        }
    }

    private static void approximate(
            SqlWriter writer, RelNode plan, SqlDialect target, List<List<Object>> truth, Map<String, String> found) {
        try {
            List<List<Object>> near = target == SqlDialect.SQLITE ? withoutNaN(truth) : truth;
            run(writer.write(plan).text(), target, "~" + lower(target), near, found);
        } catch (UnsupportedSqlException lacking) {
            assertThat(lacking).hasMessageNotContaining("--approximate");
        }
    }

    private static void run(
            String sql, SqlDialect target, String route, List<List<Object>> truth, Map<String, String> found) {
        note(route, outcome(() -> Engines.of(target).query(sql)), truth, sql, found);
    }

    private static void note(
            String route, List<List<Object>> rows, List<List<Object>> truth, String sql, Map<String, String> found) {
        if (!Rows.same(rows, truth, false)) {
            found.putIfAbsent(
                    route,
                    "\n  gives " + unmatched(rows, truth) + " for " + unmatched(truth, rows) + " in "
                            + sql.replaceAll("\\s+", " ") + "\n");
        }
    }

    private static List<List<Object>> unmatched(List<List<Object>> rows, List<List<Object>> others) {
        return rows.stream()
                .filter(row -> others.stream().noneMatch(other -> Rows.same(List.of(row), List.of(other), true)))
                .limit(3)
                .toList();
    }

    private static List<List<Object>> outcome(Supplier<List<List<Object>>> query) {
        try {
            return mapped(query.get(), value -> value instanceof Float real ? (Object) real.doubleValue() : value);
        } catch (Engine.Failure | EvaluationException failure) {
            return FAILURE;
        }
    }

    private static Script read(InputDialect source, String sql, SymbolTable symbols) {
        return Sql.reader(source).read(new SourceText("test.sql", sql), symbols);
    }

    private static String lower(Enum<?> dialect) {
        return dialect.name().toLowerCase(Locale.ROOT);
    }

    private static String expression(String line) {
        return line.split(" -- ", -1)[0];
    }

    private static List<String> notes(String line) {
        return line.contains(" -- ") ? List.of(line.split(" -- ", -1)[1].split(", ", -1)) : List.of();
    }

    private static Stream<String> lines(String name) {
        return resource(name).lines().filter(line -> !line.isBlank() && !line.startsWith("#"));
    }

    private static String resource(String name) {
        try (InputStream in = ExpressionMeaningTest.class.getResourceAsStream("/meaning/" + name)) {
            return new String(in.readAllBytes(), StandardCharsets.UTF_8);
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    private static RelNode plan(String query, InputDialect source, SymbolTable symbols) {
        return QueryOptimizer.standard()
                .optimize(read(source, query, symbols).queries().get(0), symbols)
                .plan();
    }

    /** SQLite has no NaN, and gives NULL in its place. */
    private static List<List<Object>> withoutNaN(List<List<Object>> rows) {
        return mapped(rows, value -> value instanceof Double number && number.isNaN() ? null : value);
    }

    private static List<List<Object>> mapped(List<List<Object>> rows, UnaryOperator<Object> change) {
        return rows.stream().map(row -> row.stream().map(change).toList()).toList();
    }

    private static List<List<Object>> prepared(JdbcEngine engine, String sql, List<Object> values) throws SQLException {
        try (PreparedStatement statement = engine.connection().prepareStatement(sql)) {
            for (int i = 0; i < values.size(); i++) {
                statement.setObject(i + 1, values.get(i));
            }
            List<List<Object>> rows = new ArrayList<>();
            try (ResultSet result = statement.executeQuery()) {
                while (result.next()) {
                    rows.add(Arrays.asList(result.getObject(1), result.getObject(2)));
                }
            }
            return rows;
        }
    }
}
