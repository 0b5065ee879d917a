package com.darkcollective.relix.conformance;

import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.darkcollective.relix.analysis.SymbolTable;
import com.darkcollective.relix.ast.RelNode;
import com.darkcollective.relix.conformance.engine.Engine;
import com.darkcollective.relix.conformance.engine.Engines;
import com.darkcollective.relix.optimizer.QueryOptimizer;
import com.darkcollective.relix.sql.InputDialect;
import com.darkcollective.relix.sql.Sql;
import com.darkcollective.relix.sql.SqlDialect;
import com.darkcollective.relix.sql.SqlReader;
import com.darkcollective.relix.sql.SqlWriter;
import com.darkcollective.relix.sql.UnsupportedSqlException;
import com.darkcollective.relix.sql.WrittenSql;
import com.darkcollective.relix.testkit.answer.Rows;
import java.math.BigDecimal;
import java.util.Collections;
import java.util.List;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** A value that is wider than what its parameter meets gives PostgreSQL's answer on every engine, or is refused. */
class BoundValuesTest {
    private static final SqlReader READER = Sql.reader(InputDialect.POSTGRESQL);
    private static final SymbolTable TABLES = READER.readSchema("""
            CREATE TABLE t (qty int, big bigint, price numeric(8,2), f double precision);
            INSERT INTO t VALUES (7, 5000000001, 10.50, 1.5)""");

    @BeforeAll
    static void load() {
        Engines.enabled().forEach(dialect -> Engines.of(dialect).load(TABLES));
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            CAST(? AS integer)                | 2, 2.5, 3.5e0, 2.5e0, 3000000000 |
            CAST(? AS numeric(4,1))           | 2, 0.25, 3000000000              |
            CAST(qty * ? AS integer)          | 2, 2.5, 0.1e0                    |
            CAST(qty * ? AS numeric(4,1))     | 0.125                            |
            round(qty * ?, 1)                 | 2, 0.125                         |
            qty * ?                           | 0.25, 3000000000                 |
            big * ?                           | 2, 0.25                          |
            sum(big * ?)                      | 2, 0.25                          |
            qty > ?                           | 2, 7.5, 6.5                      |
            qty * 2 > ?                       | 2.5, 14.5                        |
            qty + 1 IN (?, 0)                 | 8.0                              |
            price + 1 > ?                     | 2.5, 2.5e0                       |
            f + 1 > ?                         | 0.5                              |
            coalesce(?, qty) > 3              | 2.5                              |
            qty % ?                           | 2, 2.0                           |
            qty / CAST(? AS integer)          | 2, 2.5                           |
            (SELECT qty FROM t LIMIT ?)       | 0, 1                             |
            qty / ?                           | 2, 2.0, 2.5, 2.5e0               | SPARK
            qty / (? + 1)                     | 1, 1.0                           | SPARK
            avg(qty * ?)                      | 2, 0.25                          | SPARK
            price + qty * ?                   | 0.125                            | SQLITE SPARK
            price / ?                         | 4, 0.35, 0.3e0                   | SQLITE SPARK
            """)
    void aBoundValueKeepsItsMeaning(String expression, String values, String refusedBy) {
        String query = "SELECT " + expression + " FROM t";
        RelNode plan = plan(query);
        for (SqlDialect dialect : Engines.enabled()) {
            SqlWriter writer = Sql.writer(dialect).withPositionalParameters();
            if (refusedBy != null && refusedBy.contains(dialect.name())) {
                assertThatThrownBy(() -> writer.write(plan)).isInstanceOf(UnsupportedSqlException.class);
                continue;
            }
            WrittenSql sql = writer.write(plan);
            for (String text : values.split(", ", -1)) {
                Object value = number(text);
                Rows.assertSame(
                        outcome(
                                dialect,
                                sql.text(),
                                Collections.nCopies(sql.parameters().size(), value)),
                        outcome(SqlDialect.POSTGRESQL, query, List.of(value)),
                        false,
                        text + " on " + dialect + " in " + sql.text());
            }
        }
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            DUCKDB | price / ? | 3.333333333e-13 | too small for 18 decimal places
            SQLITE | qty % ?   | 2.5             | malformed JSON
            """)
    void aValueThatWouldBeCutIsAnError(SqlDialect dialect, String expression, String value, String message) {
        WrittenSql sql = Sql.writer(dialect).withPositionalParameters().write(plan("SELECT " + expression + " FROM t"));
        List<Object> values = Collections.nCopies(sql.parameters().size(), number(value));
        assertThatThrownBy(() -> Engines.of(dialect).query(sql.text(), values))
                .cause()
                .hasMessageContaining(message);
    }

    /** A double has an exponent, and a decimal a point. */
    private static Object number(String text) {
        if (text.contains("e")) {
            return Double.valueOf(text);
        }
        if (text.contains(".")) {
            return new BigDecimal(text);
        }
        return text.length() < 10 ? (Object) Integer.valueOf(text) : (Object) Long.valueOf(text);
    }

    private static List<List<Object>> outcome(SqlDialect dialect, String sql, List<Object> values) {
        try {
            return Engines.of(dialect).query(sql, values);
        } catch (Engine.Failure failure) {
            return List.of(List.of("an error"));
        }
    }

    private static RelNode plan(String query) {
        return QueryOptimizer.standard()
                .optimize(READER.readQuery(query, TABLES), TABLES)
                .plan();
    }
}
