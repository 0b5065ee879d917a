package com.darkcollective.relix.cli;

import static org.assertj.core.api.Assertions.assertThat;

import org.junit.jupiter.api.Test;

class ViewsOptionTest {
    private static final String OPTION = "--use-materialized-views";
    private static final String SCRIPT = """
            CREATE TABLE t (a int, b int);
            INSERT INTO t VALUES (1, 20), (2, 22);
            CREATE MATERIALIZED VIEW by_a AS SELECT a, sum(b) AS total FROM t GROUP BY a;
            SELECT sum(b) FROM t""";

    @Test
    void aViewIsUsedOnlyOnRequestAndTheTraceNamesIt() {
        assertThat(Outcome.of("optimize", "-e", SCRIPT).out()).contains("SUM").doesNotContain("by_a");
        assertThat(Outcome.of("optimize", OPTION, "-e", SCRIPT).out())
                .contains("rolled up the materialized view by_a in place of t");
        assertThat(Outcome.of("optimize", OPTION, "--why", "--disable", "VIEW-002", "-e", SCRIPT)
                        .out())
                .contains("by_a is not used", "switched off");
    }

    @Test
    void runUsesNoViewWhoseRowsItLacks() {
        assertThat(Outcome.of("run", OPTION, "--engine", "reference", "-e", SCRIPT)
                        .out())
                .contains("42");
    }
}
