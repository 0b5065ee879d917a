package com.darkcollective.relix.conformance;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.darkcollective.relix.analysis.SymbolTable;
import com.darkcollective.relix.analysis.reference.ReferenceEvaluator;
import com.darkcollective.relix.ast.Kind;
import com.darkcollective.relix.ast.RelNode;
import com.darkcollective.relix.conformance.engine.Engine;
import com.darkcollective.relix.conformance.engine.Engines;
import com.darkcollective.relix.optimizer.QueryOptimizer;
import com.darkcollective.relix.sql.InputDialect;
import com.darkcollective.relix.sql.Sql;
import com.darkcollective.relix.sql.SqlDialect;
import com.darkcollective.relix.sql.SqlReader;
import com.darkcollective.relix.sql.WrittenSql;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

/** DISTINCT ON, WITH TIES and computed limits choose the same rows everywhere, and rules pass them only where they may. */
class ChosenRowsTest {
    private static final SqlReader READER = Sql.reader(InputDialect.POSTGRESQL);

    private static final SymbolTable SYMBOLS = READER.readSchema("""
            CREATE TABLE parcels (id INTEGER PRIMARY KEY, quota INTEGER);
            CREATE TABLE scans (id INTEGER PRIMARY KEY, parcel INTEGER, step INTEGER, state VARCHAR(9));
            INSERT INTO parcels VALUES (1, 1), (2, 0), (3, NULL);
            INSERT INTO scans VALUES (1, 1, 1, 'held'), (2, 1, 2, 'sent'), (3, 2, 1, 'held'), (4, 3, 1, 'sent'),
              (5, 3, 2, 'held'), (6, 3, NULL, NULL), (7, NULL, 1, 'lost'), (8, NULL, 3, 'held');
            CREATE VIEW latest AS SELECT DISTINCT ON (parcel) * FROM scans ORDER BY parcel, step DESC;
            """);

    private static final List<String> QUERIES = """
            SELECT id FROM latest ORDER BY id
            SELECT id FROM latest WHERE state = 'held' ORDER BY id
            SELECT DISTINCT ON (state, parcel % 2) id FROM scans ORDER BY parcel % 2 DESC, state, id DESC LIMIT 5
            SELECT DISTINCT ON (k) id, 1 AS k FROM scans ORDER BY k, id DESC
            SELECT DISTINCT ON (parcel) id FROM (SELECT * FROM scans ORDER BY parcel, id DESC) s ORDER BY parcel
            SELECT (SELECT DISTINCT ON (parcel) id FROM scans WHERE parcel = p.id ORDER BY parcel, step) FROM parcels p ORDER BY p.id
            SELECT step FROM scans ORDER BY step FETCH FIRST 2 ROWS WITH TIES
            SELECT step FROM scans ORDER BY step OFFSET 3 FETCH FIRST 2 ROWS WITH TIES
            SELECT step FROM scans ORDER BY step OFFSET 1 FETCH FIRST 0 ROWS WITH TIES
            SELECT id FROM (SELECT id FROM scans ORDER BY step FETCH FIRST 1 ROW WITH TIES) s WHERE id > 1 ORDER BY id
            SELECT id FROM scans ORDER BY id DESC LIMIT (SELECT count(*) FROM parcels) OFFSET (SELECT max(quota) FROM parcels)
            SELECT id FROM scans ORDER BY id LIMIT (SELECT quota FROM parcels WHERE id = 3) OFFSET 5.5
            SELECT id FROM scans ORDER BY id DESC LIMIT CASE WHEN random() < 2 THEN 2 END
            SELECT (SELECT sum(id) FROM (SELECT id FROM scans ORDER BY id DESC LIMIT p.quota) s) FROM parcels p ORDER BY id
            """.lines().toList();

    static List<SqlDialect> dialects() {
        return Engines.enabled();
    }

    @ParameterizedTest
    @MethodSource("dialects")
    void everyEngineGivesPostgreSqlsRows(SqlDialect dialect) {
        Engine postgres = Engines.of(SqlDialect.POSTGRESQL);
        Engine engine = Engines.of(dialect);
        postgres.load(SYMBOLS);
        engine.load(SYMBOLS);
        for (String sql : QUERIES) {
            List<List<Object>> expected = postgres.query(
                    "WITH latest AS (SELECT DISTINCT ON (parcel) * FROM scans ORDER BY parcel, step DESC) " + sql);
            RelNode plan = optimized(sql);
            assertThat(ReferenceEvaluator.over(SYMBOLS).evaluate(plan).rows().toString())
                    .as(sql)
                    .isEqualTo(expected.toString());
            String written = Sql.writer(dialect).write(plan).text();
            assertThat(engine.query(written).toString()).as(written).isEqualTo(expected.toString());
        }
    }

    @Test
    void duckDbSortsByAnyKeysBeforeItChooses() {
        Engine engine = Engines.of(SqlDialect.DUCKDB);
        engine.load(SYMBOLS);
        String sql = "SELECT DISTINCT ON (parcel) id FROM scans ORDER BY step DESC, id";
        RelNode plan = Sql.reader(InputDialect.DUCKDB).readQuery(sql, SYMBOLS);
        assertThat(engine.query(Sql.writer(SqlDialect.DUCKDB).write(plan).text()))
                .isEqualTo(engine.query(sql));
        assertThatThrownBy(() -> optimized(sql)).hasMessageContaining("must start with the keys of DISTINCT ON");
    }

    @Test
    void onlyAFilterOnTheKeysPassesDistinctOn() {
        assertThat(optimized("SELECT step FROM latest WHERE parcel > 1 AND step = 2")
                        .toString())
                .containsSubsequence(
                        "σ scans.step = 2", "δ ON scans.parcel", "σ scans.parcel > 1", "scans[parcel, step]");
        assertThat(optimized("SELECT step FROM latest WHERE parcel = 1 AND step = 2")
                        .toString())
                .containsSubsequence("σ scans.step = 2", "λ 1 (τ scans.step DESC", "σ scans.parcel = 1");
    }

    @Test
    void theKeysOfDistinctOnAreAKey() {
        assertThat(optimized("SELECT DISTINCT parcel, state FROM latest").contains(Kind.DISTINCT))
                .isFalse();
        assertThat(optimized("SELECT p.id FROM parcels p LEFT JOIN latest l ON l.parcel = p.id")
                        .contains(Kind.DISTINCT_ON))
                .isFalse();
    }

    @Test
    void parametersAreBoundWhereverTheyStand() {
        Engine engine = Engines.of(SqlDialect.POSTGRESQL);
        engine.load(SYMBOLS);
        Map.of(
                        "SELECT id FROM scans ORDER BY id LIMIT $1 - 1 OFFSET $1 * 2", "[[5]]",
                        "SELECT step FROM scans ORDER BY step OFFSET $1 FETCH FIRST $1 ROWS WITH TIES", "[[1], [1]]",
                        "SELECT DISTINCT ON (id % $1) id FROM scans ORDER BY id % $1, id", "[[2], [1]]",
                        "SELECT count(*) FROM scans TABLESAMPLE system ($1 * 50) REPEATABLE ($1)", "[[8]]")
                .forEach((sql, rows) -> {
                    WrittenSql written = Sql.writer(SqlDialect.POSTGRESQL)
                            .withPositionalParameters()
                            .write(optimized(sql));
                    assertThat(engine.query(
                                            written.text(),
                                            Collections.nCopies(
                                                    written.parameters().size(), 2L))
                                    .toString())
                            .as(written.text())
                            .isEqualTo(rows);
                });
    }

    @Test
    void whatChangesRowsIsRefusedByName() {
        Map.of(
                        "INSERT INTO parcels VALUES (4, 4)", "INSERT",
                        "INSERT INTO parcels SELECT 4, 4 RETURNING id", "INSERT",
                        "UPDATE parcels SET quota = 1", "UPDATE",
                        "DELETE FROM parcels", "DELETE",
                        "MERGE INTO parcels USING scans ON true WHEN MATCHED THEN DELETE", "MERGE",
                        "WITH gone AS (DELETE FROM parcels RETURNING id) TABLE gone", "DELETE",
                        "WITH one AS (SELECT 1) UPDATE parcels SET quota = 1", "UPDATE",
                        "SELECT id INTO copied FROM parcels", "SELECT INTO")
                .forEach((sql, name) ->
                        assertThatThrownBy(() -> optimized(sql)).hasMessageContainingAll(name, "not supported"));
    }

    private static RelNode optimized(String sql) {
        return QueryOptimizer.standard()
                .optimize(READER.readQuery(sql, SYMBOLS), SYMBOLS)
                .plan();
    }
}
