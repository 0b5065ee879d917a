package com.darkcollective.relix.conformance;

import static org.assertj.core.api.Assertions.assertThat;

import com.darkcollective.relix.analysis.SymbolTable;
import com.darkcollective.relix.ast.Kind;
import com.darkcollective.relix.ast.KindSet;
import com.darkcollective.relix.ast.RelNode;
import com.darkcollective.relix.conformance.engine.Engine;
import com.darkcollective.relix.conformance.engine.Engines;
import com.darkcollective.relix.optimizer.QueryOptimizer;
import com.darkcollective.relix.sql.InputDialect;
import com.darkcollective.relix.sql.Sql;
import com.darkcollective.relix.sql.SqlDialect;
import com.darkcollective.relix.sql.SqlReader;
import com.darkcollective.relix.testkit.answer.Rows;
import com.darkcollective.relix.testkit.source.MySqlServer;
import java.util.List;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

/** With no subquery left, every engine gives the rows that PostgreSQL gives for the text as it was written. */
class UnnestedQueriesTest {
    private static final SqlReader READER = Sql.reader(InputDialect.POSTGRESQL);
    private static final SymbolTable TABLES = READER.readSchema("""
            CREATE TABLE a (i INTEGER, j INTEGER);
            CREATE TABLE b (k INTEGER, v INTEGER);
            INSERT INTO a VALUES (1, 2), (1, 2), (2, NULL), (3, 1), (7, 0), (NULL, 1);
            INSERT INTO b VALUES (1, 1), (1, 2), (1, 5), (2, NULL), (2, 3), (3, 3), (9, 0), (NULL, 2);
            """);

    private static final List<String> QUERIES = """
            SELECT i, j IN (SELECT v FROM b WHERE k = i), j NOT IN (SELECT v FROM b WHERE k < i) FROM a ORDER BY i
            SELECT i, j < ALL (SELECT v FROM b WHERE k >= i), (i, j) IN (SELECT k, v FROM b) FROM a
            SELECT i FROM a WHERE j = 0 OR EXISTS (SELECT FROM b WHERE k = i AND v > ALL (SELECT k FROM b WHERE v < j))
            SELECT i, (SELECT max(v) FROM b WHERE k < (SELECT max(c.k) FROM b c WHERE c.v = a.i)) FROM a
            SELECT i, (SELECT sum(30 / v) FROM b WHERE k = i) FROM a ORDER BY 2
            SELECT i, k FROM a LEFT JOIN b ON i = (SELECT max(c.k) FROM b c WHERE c.v = a.j AND c.k <= b.k)
            SELECT i, v FROM a LEFT JOIN LATERAL (SELECT v FROM b WHERE k <= i ORDER BY v DESC LIMIT 2 OFFSET 1) t ON TRUE
            SELECT i, n FROM a, LATERAL (SELECT count(*) AS n FROM b WHERE k = i OR i IS NULL HAVING count(*) <> 1) t
            SELECT i, v, r FROM a, LATERAL (SELECT v, rank() OVER (ORDER BY v) AS r FROM b WHERE k > i) t
            SELECT i, v FROM a, LATERAL (SELECT v FROM b WHERE k = i UNION SELECT j EXCEPT SELECT k FROM b WHERE v = j) t
            """.lines().toList();

    @ParameterizedTest
    @EnumSource(SqlDialect.class)
    void giveTheRowsOfTheOriginal(SqlDialect dialect) {
        Engine judge = Engines.of(SqlDialect.POSTGRESQL);
        Engine engine = dialect == SqlDialect.MYSQL ? Engines.mySql(MySqlServer.MARIADB) : Engines.of(dialect);
        judge.load(TABLES);
        engine.load(TABLES);
        for (String query : QUERIES) {
            RelNode plan = QueryOptimizer.standard()
                    .optimize(READER.readQuery(query, TABLES), TABLES)
                    .plan();
            assertThat(plan.containsAny(KindSet.SUBQUERIES) || plan.contains(Kind.LATERAL_JOIN))
                    .as("%s", plan)
                    .isFalse();
            String sql = Sql.writer(dialect).write(plan).text();
            Rows.assertSame(engine.query(sql), judge.query(query), false, sql);
        }
    }
}
