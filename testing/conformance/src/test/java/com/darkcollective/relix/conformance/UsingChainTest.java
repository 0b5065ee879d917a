package com.darkcollective.relix.conformance;

import static org.assertj.core.api.Assertions.assertThat;

import com.darkcollective.relix.analysis.SymbolTable;
import com.darkcollective.relix.optimizer.QueryOptimizer;
import com.darkcollective.relix.sql.InputDialect;
import com.darkcollective.relix.sql.Sql;
import com.darkcollective.relix.sql.SqlDialect;
import com.darkcollective.relix.sql.SqlReader;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

/** A chain of {@code FULL JOIN … USING} is written in SQL that grows in step with it. */
class UsingChainTest {
    @Test
    void tenTimesTheJoinsTakeAboutTenTimesTheText() {
        assertThat(written(200).length()).isLessThan(12 * written(20).length());
    }

    @Test
    void joinsOnAColumnThatADerivedTableRenames() {
        SqlReader reader = Sql.reader(InputDialect.POSTGRESQL);
        String key = "k".repeat(60);
        SymbolTable symbols = reader.readSchema("CREATE TABLE t (" + key + " int, b int)");
        String query = """
                SELECT * FROM t FULL JOIN (SELECT * FROM t WHERE b > 0) AS a USING (KEY)
                FULL JOIN t AS b USING (KEY) FULL JOIN t AS c USING (KEY)""".replace("KEY", key);
        String written = Sql.writer(SqlDialect.POSTGRESQL)
                .write(QueryOptimizer.standard()
                        .optimize(reader.readQuery(query, symbols), symbols)
                        .plan())
                .text();

        assertThat(reader.readQuery(written, symbols).heading()).hasSize(5);
    }

    private static String written(int joins) {
        SqlReader reader = Sql.reader(InputDialect.POSTGRESQL);
        SymbolTable symbols = reader.readSchema("CREATE TABLE t (a int, b int)");
        String query = IntStream.range(0, joins)
                .mapToObj(i -> " FULL JOIN t AS t" + i + " USING (a)")
                .collect(Collectors.joining("", "SELECT * FROM t", ""));
        return Sql.writer(SqlDialect.POSTGRESQL)
                .write(QueryOptimizer.standard()
                        .optimize(reader.readQuery(query, symbols), symbols)
                        .plan())
                .text();
    }
}
