package com.darkcollective.relix.sql;

import static org.assertj.core.api.Assertions.assertThat;

import com.darkcollective.relix.analysis.SymbolTable;
import com.darkcollective.relix.ast.Kind;
import com.darkcollective.relix.ast.script.Script;
import com.darkcollective.relix.ast.source.SourceText;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** Every way in which SQL spells a fence or a security barrier is read as a barrier. */
class FenceTest {
    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            SELECT * FROM (SELECT a FROM t OFFSET 0) s                                       | true
            SELECT * FROM (SELECT a FROM t LIMIT ALL) s                                      | true
            SELECT * FROM (SELECT a FROM t ORDER BY b LIMIT NULL OFFSET NULL) s              | true
            WITH w AS MATERIALIZED (SELECT a FROM t) SELECT * FROM w                         | true
            WITH w AS (SELECT a FROM t), unread AS (SELECT * FROM w) SELECT * FROM w         | true
            WITH w AS NOT MATERIALIZED (SELECT a FROM t) SELECT * FROM w                     | false
            SELECT * FROM (SELECT a FROM t OFFSET 1) s                                       | false
            ALTER VIEW big SET (security_barrier); SELECT * FROM big                         | true
            """)
    void inAQuery(String query, boolean fenced) {
        assertThat(Shop.plan(query).contains(Kind.BARRIER)).isEqualTo(fenced);
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '"', textBlock = """
            ""                                            | ALTER VIEW v SET (security_barrier = true)                              | true
            ""                                            | ALTER VIEW v SET (check_option = local, security_barrier = 'on')        | true
            ""                                            | ALTER TABLE IF EXISTS public.v OWNER TO me, SET (SECURITY_BARRIER)      | true
            ""                                            | ALTER VIEW v RESET (security_barrier), SET (security_barrier)           | true
            ""                                            | ALTER VIEW v SET (security_invoker = true)                              | false
            ""                                            | CREATE OR REPLACE VIEW v WITH (security_barrier) AS SELECT a FROM t     | true
            WITH (check_option = local, security_barrier) | ALTER VIEW v RESET (check_option)                                       | true
            WITH (security_barrier)                       | ALTER VIEW v RESET (check_option, security_barrier)                     | false
            WITH (security_barrier)                       | ALTER VIEW v SET (security_invoker, security_barrier = off)             | false
            """)
    void inAViewThatAnotherReads(String options, String change, boolean fenced) {
        String script = "CREATE VIEW v " + options + " AS SELECT a FROM t; CREATE VIEW outer_v AS SELECT * FROM v; "
                + change + "; SELECT * FROM outer_v";
        assertThat(Shop.plan(script).contains(Kind.BARRIER)).isEqualTo(fenced);
    }

    @ParameterizedTest
    @CsvSource({"SELECT a FROM t, false", "SELECT a FROM t OFFSET 0, true"})
    void resetInAnotherTextTakesOnlyTheOptionsBarrier(String body, boolean fenced) {
        SqlReader reader = Sql.reader(InputDialect.POSTGRESQL);
        SymbolTable schema =
                reader.readSchema("CREATE TABLE t (a int); CREATE VIEW v WITH (security_barrier) AS " + body);
        Script script =
                reader.read(new SourceText("q.sql", "ALTER VIEW v RESET (security_barrier); SELECT * FROM v"), schema);
        assertThat(script.queries().get(0).contains(Kind.BARRIER)).isEqualTo(fenced);
    }
}
