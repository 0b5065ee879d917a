package com.darkcollective.relix.sql;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIllegalArgumentException;

import com.darkcollective.relix.analysis.Binder;
import com.darkcollective.relix.analysis.SymbolTable;
import com.darkcollective.relix.ast.RelNode;
import com.darkcollective.relix.ast.RelationName;
import com.darkcollective.relix.ast.Trees;
import com.darkcollective.relix.ast.notation.Notation;
import org.junit.jupiter.api.Test;

class SqlWriterTest {
    private static final SqlReader READER = Sql.reader(InputDialect.POSTGRESQL);
    private static final SqlWriter WRITER = Sql.writer(SqlDialect.POSTGRESQL);
    private static final SymbolTable SYMBOLS = READER.readSchema("CREATE TABLE t (a int); CREATE TABLE s.t (a int)");

    @Test
    void writesTablesUnderTheTargetsNames() {
        RelNode plan = READER.readQuery("WITH w AS (SELECT a FROM t) SELECT x.a FROM w x, w y, t z", SYMBOLS);

        assertThat(WRITER.withTableNames(name -> RelationName.of("shard", "t_1"))
                        .write(plan)
                        .text())
                .contains("FROM shard.t_1", "shard.t_1 AS z");
        assertThat(WRITER.withTableNames(name -> RelationName.of("w"))
                        .write(plan)
                        .text())
                .as("the WITH query must not hide the table")
                .doesNotContain("WITH w AS")
                .contains("w AS z");
    }

    @Test
    void refusesAPartOfAPlanThatReadsTheRest() {
        RelNode plan = READER.readQuery("SELECT 1 FROM t o WHERE EXISTS (SELECT 1 FROM t WHERE a > o.a)", SYMBOLS);
        RelNode correlated = Trees.operators(plan).stream()
                .filter(part -> !part.freeColumns().isEmpty())
                .findFirst()
                .orElseThrow();

        assertThatIllegalArgumentException()
                .isThrownBy(() -> WRITER.write(correlated))
                .withMessage("the plan reads o.a, which it does not define");
    }

    @Test
    void aRowFilterDoesNotSendAScanToATableOfTheSameName() {
        SymbolTable guarded = SYMBOLS.withRowFilter(RelationName.of("t"), Notation.parseExpression("a > 0"));
        RelNode plan = Binder.bind(READER.readQuery("SELECT a FROM s.t", guarded), guarded)
                .plan();

        assertThat(WRITER.write(plan).text()).contains("FROM s.t");
    }
}
