package com.darkcollective.relix.conformance;

import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assertions.assertAll;

import com.darkcollective.relix.analysis.SymbolTable;
import com.darkcollective.relix.ast.source.SourceText;
import com.darkcollective.relix.conformance.engine.Engine;
import com.darkcollective.relix.conformance.engine.Engines;
import com.darkcollective.relix.sql.InputDialect;
import com.darkcollective.relix.sql.Sql;
import com.darkcollective.relix.sql.SqlDialect;
import com.darkcollective.relix.sql.SqlReader;
import com.darkcollective.relix.testkit.source.MySqlServer;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

/** A subquery is answered anew for outer texts that only a collation holds equal. */
class MySqlSubqueryCacheTest {
    private static final SqlReader READER = Sql.reader(InputDialect.POSTGRESQL);
    private static final SymbolTable TABLES =
            SymbolTable.of(READER.read(new SourceText("t.sql", """
            CREATE TABLE t (k INTEGER, s VARCHAR(5));
            INSERT INTO t VALUES (1, 'a'), (2, 'A'), (3, 'a '), (4, 'á');
            """), SymbolTable.empty()));

    private static final String ROWS = """
            SELECT (SELECT max(i.k) FROM t i WHERE i.s = t.s) FROM t ORDER BY k => [[1], [2], [3], [4]]
            SELECT (SELECT t.s FROM t i WHERE i.k = 1) FROM t ORDER BY k => [[a], [A], [a ], [á]]
            SELECT (SELECT max(i.k) FROM t i WHERE i.k = n) FROM (SELECT k, length(s) n FROM t) t ORDER BY k => [[1], [1], [2], [1]]
            SELECT k FROM t WHERE NOT EXISTS (SELECT FROM t i WHERE i.s <= t.s AND i.k = 1) => [[2]]
            SELECT k FROM t WHERE s NOT IN (SELECT s FROM t WHERE k < 3) ORDER BY k => [[3], [4]]
            SELECT k FROM t WHERE s > ALL (SELECT s FROM t WHERE k < 3) ORDER BY k => [[3], [4]]
            SELECT count(*) FROM (SELECT s FROM t WHERE k = 1) i FULL JOIN t ON i.s = t.s => [[4]]
            """;

    @ParameterizedTest
    @EnumSource(MySqlServer.class)
    void givesEachTextItsOwnAnswer(MySqlServer server) {
        Engine engine = Engines.mySql(server);
        engine.load(TABLES);
        assertAll(ROWS.lines().map(line -> line.split(" => ", -1)).map(parts -> () -> {
            String sql = written(parts[0]);
            assertThat(engine.query(sql)).as(sql).hasToString(parts[1]);
        }));
    }

    @Test
    void theCacheIsForgoneOnlyForText() {
        String query = "SELECT s, (SELECT max(i.s) FROM t i WHERE i.# < t.#) FROM t";
        assertThat(written(query.replace('#', 's'))).contains("subquery_cache=off");
        assertThat(written(query.replace('#', 'k'))).doesNotContain("subquery_cache");
    }

    private static String written(String query) {
        return Sql.writer(SqlDialect.MYSQL)
                .write(READER.readQuery(query, TABLES))
                .text();
    }
}
