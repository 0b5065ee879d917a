package com.darkcollective.relix.conformance.federation;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.darkcollective.relix.engine.ExecutionPlan;
import com.darkcollective.relix.engine.Federation;
import com.darkcollective.relix.engine.Source;
import java.util.List;
import org.junit.jupiter.api.Test;

/** Pieces that do not wait for each other's keys are fetched at the same time, on connections that are kept. */
class FetchesAtOnceTest {
    private static final String BOTH = "SELECT n FROM warehouse.v UNION ALL SELECT n FROM twin.w";

    /** Returns once the other has been called. Each holds its lock until the query ends. */
    private static final String MEETING = """
            CREATE FUNCTION meet(mine int, theirs int) RETURNS int LANGUAGE plpgsql AS $$ BEGIN
              PERFORM pg_advisory_xact_lock(mine);
              FOR i IN 1..2000 LOOP
                IF EXISTS (SELECT FROM pg_locks WHERE locktype = 'advisory' AND objid = theirs) THEN RETURN mine; END IF;
                PERFORM pg_sleep(0.01);
              END LOOP;
              RAISE 'fetched alone';
            END $$;""";

    @Test
    void twoSourcesAreReadAtOnce() {
        try (Postgres postgres = new Postgres();
                Federation federation = postgres.after(
                        MEETING
                                + "CREATE VIEW v AS SELECT meet(7101, 7102) AS n; CREATE VIEW w AS SELECT meet(7102, 7101) AS n",
                        Source.jdbc("twin", postgres.url()))) {
            assertThat(Run.of(federation, BOTH).values()).containsExactlyInAnyOrder(7101L, 7102L);
        }
    }

    @Test
    void theSourceThatFailsIsNamedAndNotTheOneThatIsStoppedForIt() {
        try (Postgres postgres = new Postgres();
                Federation federation = postgres.after(
                        MEETING
                                + "CREATE VIEW v AS SELECT meet(7103, 1) AS n; CREATE VIEW w AS SELECT 1 / (meet(7104, 7103) - 7104) AS n",
                        Source.jdbc("twin", postgres.url()))) {
            ExecutionPlan plan = Run.plan(federation, BOTH);
            assertThatThrownBy(plan::run)
                    .hasMessageStartingWith("source twin: ")
                    .hasMessageContaining("division by zero");
        }
    }

    @Test
    void aConnectionServesOneQueryAfterAnother() {
        try (Postgres postgres = new Postgres();
                Federation federation = postgres.after("CREATE VIEW me AS SELECT pg_backend_pid() AS pid")) {
            ExecutionPlan plan = Run.plan(federation, "SELECT pid FROM me");
            List<Object> first = Run.of(plan).values();
            assertThat(Run.of(plan).values()).isEqualTo(first);
        }
    }
}
