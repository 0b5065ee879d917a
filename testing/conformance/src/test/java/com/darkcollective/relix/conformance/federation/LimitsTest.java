package com.darkcollective.relix.conformance.federation;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.catchThrowableOfType;

import com.darkcollective.relix.engine.ExecutionPlan;
import com.darkcollective.relix.engine.Federation;
import com.darkcollective.relix.engine.Limits;
import com.darkcollective.relix.engine.Query;
import com.darkcollective.relix.engine.Result;
import com.darkcollective.relix.engine.SourceException;
import com.darkcollective.relix.engine.SourceException.Reason;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Each query has its own limits and its own cancellation. */
class LimitsTest {
    private static final String FIVE = "SELECT a FROM t ORDER BY a";

    @TempDir
    Path folder;

    private Federation federation() {
        return Federation.of(Postgres.sqliteBeside(
                folder, "CREATE TABLE t (a INT)", "INSERT INTO t VALUES (1), (2), (3), (4), (5)"));
    }

    private static int count(Result result) {
        int rows = 0;
        while (result.next()) {
            rows++;
        }
        return rows;
    }

    private static void assertFails(Query query, Reason reason, String message) {
        SourceException failure = catchThrowableOfType(SourceException.class, () -> count(query.run()));
        assertThat(failure).hasMessageEndingWith(message);
        assertThat(failure.reason()).isEqualTo(reason);
    }

    @Test
    void oneQueryIsCancelledAndAnotherOfTheSamePlanGoesOn() {
        try (Federation federation = federation()) {
            ExecutionPlan plan = Run.plan(federation, FIVE);
            Query doomed = plan.query(Limits.none());
            Result first = doomed.run();
            Result second = plan.run();
            assertThat(first.next()).isTrue();

            doomed.cancel();

            assertThatThrownBy(first::next).hasMessage("source lite: cancelled");
            assertThat(count(second)).isEqualTo(5);
            assertThatThrownBy(doomed::run).isInstanceOf(IllegalStateException.class);
        }
    }

    @Test
    void aQueryCanBeCancelledBeforeItStarts() {
        try (Federation federation = federation()) {
            Query query = Run.plan(federation, FIVE).query(Limits.none());
            query.cancel();
            assertFails(query, Reason.CANCELLED, "cancelled");
        }
    }

    @Test
    void rowsAreLimitedWhetherOrNotTheQueryIsSentWhole() {
        try (Federation federation = federation()) {
            for (String sql : List.of(FIVE, "SELECT a / 7.0 FROM t")) {
                ExecutionPlan plan = Run.plan(federation, sql);
                assertThat(count(plan.query(Limits.none().withFetchedRows(5)).run()))
                        .isEqualTo(5);
                assertFails(
                        plan.query(Limits.none().withFetchedRows(4)),
                        Reason.OVER_LIMIT,
                        "source lite: the query passed its limit of 4 rows fetched");
            }
        }
    }

    @Test
    void theDeadlineEndsWhatWouldNeverEnd() {
        try (Federation federation = federation()) {
            for (String start : List.of("SELECT a FROM t", "SELECT 1")) {
                ExecutionPlan endless = Run.plan(
                        federation,
                        "WITH RECURSIVE r(a) AS (" + start + " UNION ALL SELECT a FROM r) SELECT count(*) FROM r");
                assertFails(
                        endless.query(Limits.none().withTime(Duration.ofMillis(200))),
                        Reason.TIMED_OUT,
                        ": passed the time limit of 0.2 s");
            }
        }
    }

    @Test
    void whatPassesTheMemorySpillsUpToItsOwnLimit() {
        try (Federation federation = Federation.of()) {
            ExecutionPlan plan = Run.plan(
                    federation,
                    "WITH k AS (SELECT n::BIGINT FROM generate_series(1, 1000) s(n)) SELECT a.n, b.n, a.n + b.n, a.n - b.n FROM k a, k b");
            Limits small = Limits.none().withMemoryBytes(20_000_000);
            try (Result result = plan.query(small).run()) {
                assertThat(result.next()).isTrue();
            }
            assertFails(
                    plan.query(small.withSpillBytes(1_000_000)),
                    Reason.OVER_LIMIT,
                    "the query passed its limit of 1000000 bytes of spill space");
            assertFails(
                    plan.query(Limits.none().withMemoryBytes(100_000)),
                    Reason.OVER_LIMIT,
                    "the query passed its limit of 100000 bytes of memory");
        }
    }
}
