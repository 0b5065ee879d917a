package com.darkcollective.relix.conformance;

import static org.assertj.core.api.Assertions.assertThat;

import com.darkcollective.relix.analysis.SymbolTable;
import com.darkcollective.relix.ast.RelNode;
import com.darkcollective.relix.ast.internal.literal.LiteralText;
import com.darkcollective.relix.ast.script.Script;
import com.darkcollective.relix.ast.source.SourceText;
import com.darkcollective.relix.conformance.engine.Engine;
import com.darkcollective.relix.conformance.engine.Engines;
import com.darkcollective.relix.conformance.engine.JdbcEngine;
import com.darkcollective.relix.optimizer.QueryOptimizer;
import com.darkcollective.relix.sql.InputDialect;
import com.darkcollective.relix.sql.Sql;
import com.darkcollective.relix.sql.SqlDialect;
import com.darkcollective.relix.sql.UnsupportedSqlException;
import com.darkcollective.relix.testkit.answer.Rows;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.List;
import java.util.function.BiConsumer;
import java.util.stream.Stream;
import org.junit.jupiter.api.DynamicTest;
import org.junit.jupiter.api.TestFactory;

/** Whatever a name or a string holds, it reaches each engine as it was written, and never as SQL. */
class QuotingTest {
    private static final List<String> TEXTS = List.of(
            "it's",
            "''",
            "say \"hi\"",
            "\"",
            "back`tick",
            "[bracket]",
            "back\\slash",
            "ends in \\",
            "\\'",
            "\\n",
            "\\u0041",
            "select",
            "order",
            "null",
            "true",
            "user",
            "current_date",
            "rowid",
            "count",
            "MixedCase",
            "UPPER",
            "two words",
            " padded ",
            "a.b",
            "1st",
            "*",
            "line\nbreak",
            "return\r\n",
            "tab\t",
            "-- comment",
            "/* comment",
            "*/",
            "a;b",
            "'); SELECT ('",
            "${x}",
            "$1",
            "$$",
            "?",
            ":name",
            "{0}",
            "{fn now()}",
            "%s",
            "100%_",
            "Größe",
            "日本語",
            "😀",
            Character.toString(0x202E) + "reversed",
            "\033[31m");

    @TestFactory
    Stream<DynamicTest> names() {
        return onEachEngine((text, dialect) -> {
            String script = """
                    CREATE TABLE %1$s (k INTEGER, %1$s INTEGER);
                    INSERT INTO %1$s VALUES (1, 10), (2, 20), (3, 20);
                    SELECT %1$s.%1$s AS %1$s, o.n
                    FROM %1$s JOIN (SELECT %1$s, count(*) AS n FROM %1$s GROUP BY %1$s) AS o ON o.%1$s = %1$s.%1$s
                    WHERE k < 3 ORDER BY %1$s DESC;
                    """.formatted(name(text));
            String sql = check(script, dialect, text, List.of(List.of(20, 2), List.of(10, 1)));
            if (sql != null && Engines.of(dialect) instanceof JdbcEngine engine) {
                assertThat(firstLabel(engine, sql)).isEqualTo(text);
            }
        });
    }

    @TestFactory
    Stream<DynamicTest> aliases() {
        return onEachEngine((text, dialect) -> check("""
                CREATE TABLE t (k INTEGER);
                INSERT INTO t VALUES (1), (2);
                WITH %1$s (%1$s) AS (SELECT k + 1 FROM t)
                SELECT %1$s.%1$s, v.%1$s AS w FROM %1$s, %1$s AS o, (VALUES (7)) AS v (%1$s)
                WHERE %1$s.%1$s > o.%1$s;
                """.formatted(name(text)), dialect, text, List.of(List.of(3, 7))));
    }

    @TestFactory
    Stream<DynamicTest> strings() {
        return onEachEngine((text, dialect) -> {
            String pattern = text.replaceAll("[!%_]", "!$0");
            String script = """
                    CREATE TABLE t (k INTEGER, s VARCHAR);
                    INSERT INTO t VALUES (1, %1$s), (2, 'other');
                    SELECT %1$s AS constant, length(%1$s) AS size, s || %1$s AS twice, k FROM t
                    WHERE s = %1$s AND s LIKE %2$s ESCAPE '!' AND s IN (%1$s, 'absent');
                    """.formatted(string(text), string(pattern));
            assertThat(check(
                            script,
                            dialect,
                            text,
                            List.of(List.of(text, text.codePointCount(0, text.length()), text + text, 1))))
                    .isNotNull();
        });
    }

    private static Stream<DynamicTest> onEachEngine(BiConsumer<String, SqlDialect> test) {
        return Engines.enabled().stream()
                .flatMap(dialect -> TEXTS.stream()
                        .map(text -> DynamicTest.dynamicTest(
                                dialect + " " + LiteralText.excerpt(text), () -> test.accept(text, dialect))));
    }

    /** Runs a script's query, and gives its SQL. Null for the names that an engine cannot be given. */
    private static String check(String text, SqlDialect dialect, String awkward, List<List<Object>> expected) {
        Script script = Sql.reader(InputDialect.POSTGRESQL).read(new SourceText("test.sql", text), SymbolTable.empty());
        SymbolTable symbols = SymbolTable.of(script);
        RelNode plan = QueryOptimizer.standard()
                .optimize(script.queries().get(0), symbols)
                .plan();
        String sql;
        try {
            sql = Sql.writer(dialect).write(plan).text();
        } catch (UnsupportedSqlException refused) {
            assertThat(dialect + " " + awkward)
                    .isIn(
                            "SPARK ${x}",
                            "SQLITE true",
                            "MYSQL  padded ",
                            "MYSQL return\r\n",
                            "MYSQL tab\t",
                            "MYSQL 😀",
                            "MYSQL \033[31m");
            return null;
        }
        Engine engine = Engines.of(dialect);
        engine.load(symbols);
        Rows.assertSame(engine.query(sql), expected, true, sql);
        return sql;
    }

    private static String firstLabel(JdbcEngine engine, String sql) {
        try (Statement statement = engine.connection().createStatement();
                ResultSet result = statement.executeQuery(sql)) {
            return result.getMetaData().getColumnLabel(1);
        } catch (SQLException e) {
            throw new AssertionError(sql, e);
        }
    }

    private static String name(String text) {
        return '"' + text.replace("\"", "\"\"") + '"';
    }

    private static String string(String text) {
        return "'" + text.replace("'", "''") + "'";
    }
}
