package com.darkcollective.relix.conformance;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.darkcollective.relix.analysis.SymbolTable;
import com.darkcollective.relix.analysis.reference.ReferenceEvaluator;
import com.darkcollective.relix.ast.source.SourceText;
import com.darkcollective.relix.conformance.engine.Engine;
import com.darkcollective.relix.conformance.engine.Engines;
import com.darkcollective.relix.sql.InputDialect;
import com.darkcollective.relix.sql.Sql;
import com.darkcollective.relix.sql.SqlDialect;
import com.darkcollective.relix.sql.SqlReader;
import com.darkcollective.relix.sql.UnsupportedSqlException;
import com.darkcollective.relix.testkit.answer.Rows;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** The writer restates the outer joins that DuckDB cannot run. */
class DuckDbLimitsTest {
    private static final SqlReader READER = Sql.reader(InputDialect.DUCKDB);
    private static final SymbolTable TABLES =
            SymbolTable.of(READER.read(new SourceText("tables", """
            CREATE TABLE x (a INTEGER);
            CREATE TABLE y (b INTEGER);
            CREATE TABLE z (c INTEGER);
            INSERT INTO x VALUES (1), (2);
            INSERT INTO y VALUES (1), (3);
            INSERT INTO z VALUES (1);
            """), SymbolTable.empty()));

    private final Engine duckDb = Engines.of(SqlDialect.DUCKDB);

    @BeforeEach
    void load() {
        duckDb.load(TABLES);
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "SELECT * FROM x WHERE EXISTS (SELECT 1 FROM y LEFT JOIN z ON b = a)",
                "SELECT * FROM x WHERE EXISTS (SELECT 1 FROM y LEFT JOIN z ON b = c AND c = a)",
                "SELECT * FROM x, LATERAL (SELECT b FROM y RIGHT JOIN z ON b = c AND c = a) AS w",
                "SELECT * FROM x WHERE EXISTS (SELECT 1 FROM y FULL JOIN (SELECT * FROM z WHERE c = a) AS w ON b = c)",
                "SELECT * FROM x FULL JOIN y ON a = b AND a IN (SELECT c FROM z)",
                "SELECT * FROM x FULL JOIN y ON a + b > (SELECT MAX(c) FROM z)"
            })
    void whatDuckDbLacksIsRestated(String query) {
        assertThatThrownBy(() -> duckDb.query(query)).hasMessageContaining("Not implemented");
        Rows.assertSame(
                duckDb.query(written(query)),
                ReferenceEvaluator.over(TABLES)
                        .evaluate(READER.readQuery(query, TABLES))
                        .rows(),
                false,
                query);
    }

    @Test
    void aVolatileConditionIsNotTestedTwice() {
        assertThatThrownBy(() -> written("SELECT * FROM x FULL JOIN y ON random() < 0.5 AND a IN (SELECT c FROM z)"))
                .isInstanceOf(UnsupportedSqlException.class)
                .hasMessageContaining("FULL JOIN");
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "SELECT * FROM x WHERE EXISTS (SELECT 1 FROM y LEFT JOIN (SELECT * FROM z WHERE c = a) AS w ON b = c)",
                "SELECT * FROM x WHERE EXISTS (SELECT 1 FROM y FULL JOIN z ON b = c WHERE b = a)",
                "SELECT * FROM x FULL JOIN y ON a + (SELECT MAX(c) FROM z) = b"
            })
    void whatDuckDbRunsIsWritten(String query) {
        assertThat(duckDb.query(written(query))).isNotEmpty().containsExactlyInAnyOrderElementsOf(duckDb.query(query));
    }

    private static String written(String query) {
        return Sql.writer(SqlDialect.DUCKDB)
                .write(READER.readQuery(query, TABLES))
                .text();
    }
}
