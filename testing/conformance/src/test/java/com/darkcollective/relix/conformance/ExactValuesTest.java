package com.darkcollective.relix.conformance;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.darkcollective.relix.analysis.SymbolTable;
import com.darkcollective.relix.ast.RelNode;
import com.darkcollective.relix.ast.script.Script;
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
import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.math.BigDecimal;
import java.nio.charset.StandardCharsets;
import java.util.Locale;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.DynamicTest;
import org.junit.jupiter.api.TestFactory;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** Each dialect gives PostgreSQL's value to the last digit, or is refused until it may approximate. */
class ExactValuesTest {
    private static final SymbolTable TABLES = SymbolTable.of(read(resource("exact.sql"), SymbolTable.empty()));

    @BeforeAll
    static void load() {
        Engines.enabled().forEach(dialect -> Engines.of(dialect).load(TABLES));
        setZone("America/New_York");
    }

    @AfterAll
    static void restore() {
        setZone("UTC");
    }

    private static void setZone(String zone) {
        for (SqlDialect dialect : Engines.enabled()) {
            if (dialect == SqlDialect.SPARK) {
                Engines.of(dialect).query("SET TIME ZONE '" + zone + "'");
            } else if (dialect != SqlDialect.SQLITE) {
                ((JdbcEngine) Engines.of(dialect)).execute("SET TimeZone = '" + zone + "'");
            }
        }
    }

    @TestFactory
    Stream<DynamicTest> values() {
        return resource("exact.txt")
                .lines()
                .filter(line -> line.startsWith("SELECT"))
                .flatMap(line -> Engines.enabled().stream()
                        .filter(dialect ->
                                !line.contains("not " + dialect.name().toLowerCase(Locale.ROOT)))
                        .map(dialect -> DynamicTest.dynamicTest(dialect + ": " + line, () -> check(line, dialect))));
    }

    private static void check(String line, SqlDialect dialect) {
        String[] parts = line.split(" => | -- ", -1);
        RelNode plan = plan(parts[0], TABLES);
        SqlWriter writer = Sql.writer(dialect);
        if (dialect == SqlDialect.POSTGRESQL) {
            assertValue(dialect, parts[0], parts[1]);
        }
        if (parts.length > 2 && parts[2].contains(dialect.name().toLowerCase(Locale.ROOT))) {
            assertThatThrownBy(() -> writer.write(plan))
                    .isInstanceOf(UnsupportedSqlException.class)
                    .hasMessageContaining("--approximate");
            assertThat(Engines.of(dialect)
                            .query(writer.withApproximation().write(plan).text()))
                    .hasSize(1);
        } else {
            assertValue(dialect, writer.write(plan).text(), parts[1]);
        }
    }

    private static void assertValue(SqlDialect dialect, String sql, String expected) {
        if (expected.equals("error")) {
            assertThatThrownBy(() -> Engines.of(dialect).query(sql), sql.replace("%", "%%"))
                    .isInstanceOf(Engine.Failure.class);
            return;
        }
        Object value = Engines.of(dialect).query(sql).get(0).get(0);
        if (expected.endsWith("…")) {
            assertThat(value.toString()).as(sql).startsWith(expected.replace("…", ""));
        } else if (value instanceof Number) {
            assertThat(new BigDecimal(value.toString())).as(sql).isEqualByComparingTo(expected);
        } else {
            assertThat(value).as(sql).isEqualTo(expected);
        }
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '"', textBlock = """
                    SQLITE | SELECT sum(span) FROM t                       | INTERVAL
                    SQLITE | SELECT id FROM t ORDER BY span                | INTERVAL
                    SQLITE | SELECT id FROM t ORDER BY level               | urgency
                    SPARK  | SELECT max(level) FROM t                      | urgency
                    SQLITE | SELECT DISTINCT nick FROM t                   | citext
                    SQLITE | SELECT id FROM t WHERE word IN ('a', 'b')     | any_case
                    SQLITE | SELECT CAST('NaN' AS double precision)        | NaN
                    SQLITE | SELECT id FROM t WHERE day < '0044-03-15 BC'  | its years run from 1 to 9999
                    SQLITE | SELECT ln(random())                           | volatile
                    SPARK  | SELECT sum(random()) FROM t                   | volatile
                    DUCKDB | SELECT string_agg(name, name) FROM t          | constant separator
                    """)
    void whatADialectLacksIsRefusedByName(SqlDialect dialect, String query, String named) {
        SymbolTable symbols = SymbolTable.of(read(
                "CREATE TABLE t (id int, span interval, level urgency, nick citext, word text COLLATE any_case, day date, name text)",
                SymbolTable.empty()));
        RelNode plan = plan(query, symbols);

        assertThatThrownBy(() -> Sql.writer(dialect).write(plan))
                .isInstanceOf(UnsupportedSqlException.class)
                .hasMessageContaining(named);
        assertThat(Sql.writer(dialect)
                        .write(plan("SELECT * FROM t WHERE span IS NULL", symbols))
                        .text())
                .contains("nick");
    }

    private static RelNode plan(String query, SymbolTable symbols) {
        return QueryOptimizer.standard()
                .optimize(read(query, symbols).queries().get(0), symbols)
                .plan();
    }

    private static Script read(String sql, SymbolTable symbols) {
        return Sql.reader(InputDialect.POSTGRESQL).read(new SourceText("test.sql", sql), symbols);
    }

    private static String resource(String name) {
        try (InputStream in = ExactValuesTest.class.getResourceAsStream("/meaning/" + name)) {
            return new String(in.readAllBytes(), StandardCharsets.UTF_8);
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }
}
